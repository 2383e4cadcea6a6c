// Playing: by click, drag and keyboard, against people and engines.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { ask, setUp } = require("./harness.cjs");

const visit = setUp();
const TWO_PEOPLE = "#variant=haneto&seats=you,you";
/** From b3, a jump to e3 passes c3 and d3. */
const BEFORE_JUMP = `${TWO_PEOPLE}&fen=Mb3,Mc1/Mc3,Ma3/Me7,Mf7/Md3,Mg6+1+-+0+0`;

async function clickTurn(user, turn) {
  for (const action of turn.split(",")) {
    const before = await user.turns();
    const [from, to] = action.match(/@|[a-z]\d+/g) ?? [];
    if (!from) await user.press(action === "done" ? "Done" : "Pass");
    else await user.click(from === "@" ? { b1: "hand-1", c1: "hand-1", e7: "hand-3", f7: "hand-3" }[to] : from, to);
    await user.until(async () => (await user.turns()) !== before, true);
  }
}

for (const [variant, winner, reason] of [
  ["haneto", "Black wins", /centre is full/],
  ["hexachess", "White wins", /captured 15 pips/],
]) {
  test(`a whole game of ${variant} by clicks, against the engine`, async (t) => {
    // The engine's misjudgements are seeded from here, so the game is the same every time.
    const user = await visit(t, `#variant=${variant}&seats=you,0`, { random: 0.25 });
    const position = async () => `position variant ${variant} startpos moves ${await user.turns()}`;
    for (;;) {
      await user.until(() => user.page.title(), /^(Black to move · haneto|White to move|.* wins|Draw)/);
      if (!(await user.page.title()).includes("to move")) break;
      await clickTurn(
        user,
        ask([await position(), "go nodes 20000"])
          .at(-1)
          .split(" ")[1],
      );
    }
    await user.sees("#prompt-title", winner);
    await user.sees("#prompt-detail", reason);
    assert.deepEqual(ask([await position(), "query result"]), ["response p1win"]);
    assert.ok((await user.turns()).split(" ").length > 8);
  });
}

test("a first visit is a game against the engine, with its rules", async (t) => {
  const user = await visit(t);
  await user.sees("#rules", /6 golden centre points.*relocate/);
  await user.click("c1");
  await user.seesSpots("target", ["c2", "d2"]);
  await user.click("c2");
  await user.seesTurns(/^c1c2 \S+$/);
  await user.press("Undo");
  await user.seesTurns("");
  await user.page.goBack();
  await user.seesTurns(/^c1c2 \S+$/);
  await user.page.selectOption("#variant", "hexachess3");
  await user.sees("#rules", /Capture 25 pips/);
  assert.deepEqual(await user.page.$$eval("#players select", (all) => all.map(({ value }) => value)), [
    "person",
    "3",
    "3",
  ]);
});

test("a captain is dropped by click and by drag", async (t) => {
  const user = await visit(t, `${TWO_PEOPLE}&moves=c1c2+a3b3`);
  await user.click("hand-1");
  await user.seesSpots("target", ["c1"]);
  await user.click("c1");
  await user.seesTurns("c1c2 a3b3 @c1");
  await user.drag("hand-2", "a3");
  await user.seesTurns("c1c2 a3b3 @c1 @a3");
  assert.deepEqual((await user.pieces()).slice(0, 4), ["C1 c1", "C2 a3", "C3 hand-3", "C4 hand-4"]);
});

test("a jump with two relocations, through a reload and an undo", async (t) => {
  const user = await visit(t, BEFORE_JUMP);
  await user.click("b3", "e3");
  await user.seesSpots("jumped", ["c3", "d3"]);
  await user.sees("#prompt-title", "Black to relocate");
  await user.click("c1");
  await user.sees("#notice", /Only a jumped piece/);
  await user.click("d3", "b5");
  await user.seesSpots("jumped", ["c3"]);

  await user.page.reload();
  await user.seesTurns("b3e3,d3b5");
  await user.press("Undo");
  await user.seesTurns("b3e3");
  await user.drag("c3", "f4");
  await user.seesTurns("b3e3,c3f4");
  await user.click("c3");
  await user.seesTurns("b3e3,c3f4,d3c3");
  await user.sees("#prompt-title", "Red to move");
  assert.deepEqual((await user.pieces()).slice(4), [
    "M1 c1",
    "M1 e3",
    "M2 a3",
    "M2 f4",
    "M3 e7",
    "M3 f7",
    "M4 c3",
    "M4 g6",
  ]);
  assert.equal(await user.page.locator(".marks .reached").count(), 3);

  await user.press("Undo");
  await user.seesTurns("");
  await user.click("b3", "e3");
  await user.press("Done");
  await user.seesTurns("b3e3,done");
});

test("an illegal try says why and changes nothing", async (t) => {
  const user = await visit(t, "#variant=hexachess&seats=you,you");
  const before = await user.pieces();
  await user.click("e1");
  await user.sees("#notice", "Not your piece: it is Black's, and White is to move.");
  await user.click("c5", "e5");
  await user.sees("#notice", /^c5e5 is illegal: .*a pawn goes to a neighbour/);
  await user.click("a5");
  await user.sees("#notice", "That piece has nowhere to go now.");
  await user.drag("a3", "e3");
  await user.sees("#notice", /blocked by the piece on b3/);
  await user.drag("b3", "b4");
  await user.sees("#notice", /b4 is occupied/);
  await user.page.fill("#typed-move", "c5d5 g5f5");
  await user.page.press("#typed-move", "Enter");
  await user.sees("#notice", /already ended/);
  assert.deepEqual([await user.pieces(), await user.turns()], [before, ""]);
  const place = (selector) => user.page.getAttribute(selector, "transform");
  assert.equal(await place('[data-on="b3"]'), await place('[data-spot="b3"]'));
});

test("a forced pass has a button, and a draw its reason", async (t) => {
  const user = await visit(t, `${TWO_PEOPLE}&moves=b1b2+a3b4+b2b1+b4a3+b1b2+a3b4+b2b1`);
  await user.click("b4", "a3");
  await user.sees("#prompt-title", "Draw");
  await user.sees("#prompt-detail", /repetition/);
  const stuck = await visit(
    t,
    "#variant=haneto6&seats=you&fen=Mb1,Mb2/Ma2,Cc2,Mb3/Cc3,Mb4,Mb5/Cc1,Md3,Me4/Mf5,Mg6/Md2,Me2+1+-",
  );
  await stuck.press("Pass");
  await stuck.seesTurns("pass");
});

test("the keyboard alone plays, steps and undoes", async (t) => {
  const user = await visit(t, TWO_PEOPLE);
  const keys = async (...names) => {
    for (const name of names) await user.page.keyboard.press(name);
  };
  await keys("b", "ArrowRight", "Enter", "ArrowUp");
  await user.until(() => user.page.evaluate(() => document.activeElement.ariaLabel), /^[cd]2, empty, legal target$/);
  await keys("Enter");
  await user.seesTurns(/^c1[cd]2$/);
  await keys("m");
  await user.page.keyboard.type("A3-B3\n");
  await user.seesTurns(/ a3b3$/);
  await keys("Escape", "ArrowLeft");
  await user.sees("#prompt-detail", "Looking back: turn 1 of 2.");
  await keys("Home");
  assert.ok((await user.pieces()).includes("M1 c1"));
  await keys("End", "u");
  await user.seesTurns(/^c1[cd]2$/);
});

test("the move list steps through the game, and another move replaces the rest", async (t) => {
  const user = await visit(t, `${TWO_PEOPLE}&moves=c1c2+a3b3+b1d3,c2b5+a2a3`);
  await user.page.click('[data-turn="c1c2"]');
  await user.until(() => user.page.url(), /at=1/);
  await user.page.reload();
  await user.sees("#prompt-detail", "Looking back: turn 1 of 4.");
  await user.click("a3", "b3");
  await user.sees("#prompt-detail", "Looking back: turn 2 of 4.");
  await user.click("e7", "e6");
  await user.seesTurns("c1c2 a3b3 e7e6");
  await user.page.goBack();
  await user.seesTurns("c1c2 a3b3 b1d3,c2b5 a2a3");
});

test("each action of a turn slides in its order, unless motion is reduced", async (t) => {
  for (const [reducedMotion, expected] of [
    ["no-preference", ["e3", "b5", "f4"]],
    ["reduce", []],
  ]) {
    const user = await visit(t, `${BEFORE_JUMP}&moves=b3e3,d3b5,c3f4&at=0`, { reducedMotion });
    const sliding = await user.page.evaluate(() => {
      document.getElementById("forward").click();
      const effects = document
        .getElementById("board")
        .getAnimations({ subtree: true })
        .map(({ effect }) => effect);
      return effects
        .sort((a, b) => a.getTiming().delay - b.getTiming().delay)
        .map(({ target }) => target.parentNode.dataset.on);
    });
    assert.deepEqual(sliding, expected);
  }
});

test("a hint and the analysis show a win as arrows", async (t) => {
  const user = await visit(t, "#variant=hexachess&seats=you,20&fen=Ra1/Pe1,Ri9+1+13,0");
  await user.press("Hint");
  await user.sees("#prompt-detail", "Hint: a1i9");
  assert.equal(await user.page.locator(".arrow").count(), 1);
  await user.page.check("#analyse");
  await user.sees("#score", "wins in 1");
  await user.sees("#search-facts", /for White/);
  await user.until(() => user.page.locator(".arrow").count(), 3);
  await user.page.click("#lines button");
  await user.sees("#prompt-title", "White wins");
  await user.sees("#players .count", "16/15 pips");
});

test("engines play each other, and can be paused", async (t) => {
  const user = await visit(t, "#variant=haneto2v2&seats=you,0,20,5");
  await user.page.selectOption("#seat-1", "2");
  await user.seesTurns(/^\S+ \S+ \S+ \S+/);
  await user.press("Pause");
  await user.sees("#prompt-detail", "The engines are paused.");
  const turns = await user.turns();
  await user.page.reload();
  await user.sees("#prompt-detail", "The engines are paused.");
  assert.equal(await user.turns(), turns);
  await user.press("Play on");
  await user.seesTurns(new RegExp(`^${turns} `));
});
