// The first game, and what the page tells someone who does not know the rules.

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const { test } = require("node:test");
const { DESKTOP, NEBUTA, NEEDS_SERVER, TWO_PEOPLE, phone, setUp, startServer } = require("./harness.cjs");

const visit = setUp();
const WHOLE_SIDE = "person 3 person 3 person 3";

test("a first visit plays a whole side of haneto3v3, with the goal and the score in sight", async (t) => {
  for (const options of [phone(390, 720), DESKTOP]) {
    for (const colorScheme of ["light", "dark"]) {
      const user = await visit(t, "", { ...options, colorScheme });
      await user.expectText("#variant", "Haneto, 3 v 3");
      assert.equal(await user.seats(), WHOLE_SIDE);
      await user.expectText("#goal", /^Goal: fill the golden centre/);
      await user.expectText("#scores", "Bright (you) 0Shadow 0");
      await user.assertInViewport("#goal", "#scores", ".spots", "#undo", "#resign", "#about summary", "#show-puzzles");
      await user.screenshot(`first-${options.viewport.width}-${colorScheme}`);
      await user.click("c1", "c2");
      await user.expectText("#prompt-title", "Your turn: Blue bright");
      await user.click("b1");
      await user.expectText("#notice", "Not that piece's turn: it is Black bright's, and Blue bright is to move.");
      await user.assertUncovered("#new-game", "#undo");
      await user.page.close();
    }
  }
});

test("--variant chooses the first game, and seats a person as without it", NEEDS_SERVER, async (t) => {
  for (const [variant, title, seats] of [
    ["haneto", "Haneto", "person 3"],
    ["haneto3v3", "Haneto, 3 v 3", WHOLE_SIDE],
  ]) {
    const server = await startServer("--port", "0", "--variant", variant);
    t.after(() => server.stop());
    const user = await visit(t, "", { address: server.address });
    await user.expectText("#variant", title);
    assert.equal(await user.seats(), seats);
    await user.page.close();
  }
});

test("a link with no seats gives a person the whole side too", async (t) => {
  const user = await visit(t, "#variant=haneto3v3");
  assert.equal(await user.seats(), WHOLE_SIDE);
});

test("New game has the games that end first, in the words of `nebuta variants`", async (t) => {
  const user = await visit(t, "", phone(390, 720));
  await user.press("New game");
  const names = await user.values("#variants input", "value");
  assert.deepEqual(names.slice(0, 3), ["haneto3v3", "hexachess", "hexachess3"]);
  await user.assertUncovered('#variants [value="hexachess"]', '#variants [value="hexachess3"]', "#start");
  const lines = execFileSync(NEBUTA, ["variants"], { encoding: "utf8" }).trim().split("\n");
  assert.equal(lines.length, names.length);
  for (const line of lines) {
    const [, name, words] = line.match(/^(\S+).*cells; (about \d+ turns; careful .*)$/);
    await user.expectText(`#variants label:has([value="${name}"])`, new RegExp(words, "i"));
  }

  await user.page.check('#variants [value="haneto2v2"]');
  await user.page.selectOption("#your-seat", { label: "Red, a whole side" });
  await user.page.press('#variants [value="haneto2v2"]', "Enter");
  await user.waitFor(() => user.seats(), "3 person 3 person");
});

test("New game remembers who was playing", async (t) => {
  const user = await visit(t);
  for (const [variant, seats] of [
    ["hexachess3", "you,you,you"],
    ["haneto6", "you,you,5,you,5,5"],
    ["haneto3v3", "you,7,7,7,7,7"],
  ]) {
    await user.go(`variant=${variant}&seats=${seats}&moves=${variant === "hexachess3" ? "c6d6" : "b1b2"}&paused=1`);
    await user.startGame();
    await user.expectTurns("");
    assert.equal(await user.seats(), seats.replaceAll("you", "person").replaceAll(",", " "));
  }
});

test("a result is whole, and has its count", async (t) => {
  const fen = "Mb1,Md2/Ma2,Mc3/Mc4,Md5/Me5,Mf7/Me4,Mg6/Me2,Mf3 1 -";
  for (const options of [DESKTOP, phone(390, 720)]) {
    const user = await visit(t, `#variant=haneto3v3&seats=you&fen=${fen}&moves=d2d3`, options);
    await user.expectText("#prompt [role=status]", "Bright wins The centre is full, 4–2.");
    assert.ok(await user.page.$eval("#prompt p", (text) => text.scrollHeight <= text.clientHeight));
  }
});

test("a draw is counted down to, and a tied centre is explained", async (t) => {
  const user = await visit(t, `${TWO_PEOPLE}&fen=Mb1,Mc1/Ma2,Ma3/Me7,Mf7/Mg5,Mg6+1+-+198+198`);
  await user.expectText("#goal", "Draw in 2 turns, unless there is a drop.");
  await user.clickTurn("c1c2");
  await user.expectText("#goal", "Draw in 1 turn, unless there is a drop.");
  await user.clickTurn("a3b3");
  await user.expectText("#prompt-detail", "There was no drop for 200 turns.");
  for (const [hash, words] of [
    ["variant=hexachess&seats=you&fen=Ra1/Ri9+1+0,0+90+90", "Draw in 10 turns, unless there is a capture."],
    [`${TWO_PEOPLE}&moves=b1b2+a3b4+b2b1+b4a3`, "Draw if this position stands once more."],
    [`${TWO_PEOPLE}&fen=Mc3,Md3/Mc4,Me4/Md5,Mf7/Me5,Mg6+1+-`, "The centre is full, but tied: play goes on."],
  ]) {
    await user.go(hash);
    await user.expectText("#goal", words);
  }
});

test("Tab lands on a piece that can move", async (t) => {
  const user = await visit(t, "#variant=haneto&seats=0,you&moves=c1c2");
  await user.page.focus("#theme");
  await user.keys("Tab", "Enter");
  await user.waitFor(async () => (await user.values(".selected.movable:focus", "data-spot")).length, 1);
});

test("an error is a plain sentence, and a captain is told where it may go", async (t) => {
  const user = await visit(t, `${TWO_PEOPLE}&moves=c1c2+a3b3`);
  await user.click("hand-1", "d2");
  await user.expectText("#notice", "That captain may enter only on c1.");
  for (const [typed, words] of [
    ["@d2", "A drop on d2 is illegal: a captain may enter on c1."],
    ["c2d4", "The move c2 to d4 is illegal: d4 is not on this board."],
    ["d2d3", "The move d2 to d3 is illegal: there is no piece on d2."],
    ["done", "Done is illegal: no piece has been jumped."],
    ["b3b4", "The move b3 to b4 is illegal: that piece is another player's."],
    ["b1d3,e7e6", /^The move e7 to e6, action 2 of the list, is illegal: only a jumped piece[^:]*$/],
  ]) {
    await user.type(typed);
    await user.expectText("#notice", words);
  }
});

test("errors are worded from their codes, whatever the engine's message says", NEEDS_SERVER, async (t) => {
  const alter = (reply) => (reply.type === "error" ? { ...reply, message: "?", detail: "?" } : reply);
  const user = await visit(t, "#variant=hexachess&seats=you,you", { alter });
  for (const [typed, words] of [
    ["c5e5", "a pawn goes to a neighbour"],
    ["a3e3", "it is blocked by the piece on b3"],
    ["b3b4", "b4 is occupied"],
  ]) {
    await user.type(typed);
    await user.expectText("#notice", new RegExp(` is illegal: ${words}\\.$`));
  }
  await user.press("Edit");
  await user.press("Black rook");
  await user.click("e5");
  await user.expectText("#prompt-detail", "Black may have at most 5 rooks.");
});
