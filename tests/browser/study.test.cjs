// A study lasts: its name, comments, side lines, endings and review, through a reload, PGN and another browser.

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const { mkdtempSync, readFileSync, rmSync } = require("node:fs");
const { tmpdir } = require("node:os");
const { join } = require("node:path");
const { test } = require("node:test");
const {
  CONNECTION_ERRORS,
  DESKTOP,
  LAST_ROOKS,
  NEBUTA,
  NEEDS_SERVER,
  TWO_PEOPLE,
  phone,
  setUp,
  startServer,
} = require("./harness.cjs");

const visit = setUp();
/** Each player passes over a win in one. */
const MISSED_WINS = `${LAST_ROOKS}&seats=you,you&moves=a5b5+e1f2+b5c5`;
const AWKWARD = '<img src=x> "a} & b" \\ +é; [x] (50%)';

const hashOf = (user) => new URL(user.page.url()).hash;
const marksOf = (user) => user.page.locator("[data-turn]").allTextContents();

async function review(user) {
  await user.press("Review the game");
  await user.expectText("#review-summary", "Accuracy");
}

test("a name and comments stay text, through a reload and a PGN file", async (t) => {
  const user = await visit(t, `${TWO_PEOPLE}&moves=c1c2+a3b3&line=1+a2b2`, DESKTOP);
  await user.page.fill("#game-title", AWKWARD);
  for (const [key, text] of [
    ["End", AWKWARD],
    ["ArrowDown", "quieter"],
    ["Home", "From the club"],
  ]) {
    await user.keys("Escape", key, "c");
    await user.page.keyboard.insertText(text);
  }
  const assertWhole = async (user) => {
    await user.waitFor(
      () => user.page.locator(".comment").allTextContents(),
      ["From the club", `a3b3${AWKWARD}`, "quieter"],
    );
    assert.deepEqual([await user.page.inputValue("#game-title"), await user.page.locator("img").count()], [AWKWARD, 1]);
  };
  await user.reload();
  await assertWhole(user);
  await user.screenshot("study-desktop");
  assert.doesNotMatch(await (await user.newTab(hashOf(user).replace("&at=0", ""))).sendLink(), /note=/);

  const { name, text } = await user.download("Download");
  assert.match(name, /\.pgn$/);
  assert.match(text, /\{From the club\}\s1\. c1c2 a3b3.*\(1\.\.\. a2b2\s\{quieter\}\)/s);
  const other = await visit(t, "", phone(390, 720));
  await other.chooseFile(text);
  await assertWhole(other);
  await other.screenshot("study-phone", { fullPage: true });
});

test("every kind of game comes back from its PGN with the same link", async (t) => {
  const user = await visit(t);
  const ownRules = encodeURIComponent('[quick]\nbase = "hexachess"\npips_to_win = 1');
  const resigned = "result=p2win&reason=resignation&forfeit=1";
  for (const link of [
    `${TWO_PEOPLE}&moves=c1c2+a3b3+b1d3&${resigned}`,
    `${TWO_PEOPLE}&moves=c1c2+a3b3&line=0+b1b2+g5f5&line=2+e7e6&line=1.1+g6f6&${resigned}&resigned=1.2,2`,
    `${TWO_PEOPLE}&line=0+c1c2+a3b3&line=0+b1b2`,
    `${TWO_PEOPLE}&moves=c1c2&edit=Mb1/Ma2/-/-+1+-`,
    "variant=hexachess3&seats=you,4,you&fen=Pa1/Pf1/Pk6+1+0,0,0&moves=a1a2&result=none&reason=resignation&forfeit=3",
    "variant=hexachess3&seats=you,you,you&fen=Ra1/Ri9/Pf1+1+24,0,0&moves=a1i9&game=4&name=A&name=B&name=C&standin=1,1,crash&result=none&reason=pips",
    "variant=hexachess&seats=you,you&moves=c5d5+g5f5&opening=1&name=A&name=B&result=p1win&reason=time&forfeit=2",
    `variant=quick&seats=you,you&moves=c5d5+g5f5+d5e5+f5e5&definition=${ownRules}`,
  ]) {
    await user.go(link);
    const before = hashOf(user);
    // In the editor the button is hidden.
    const [download] = await Promise.all([
      user.page.waitForEvent("download"),
      user.page.dispatchEvent("#download", "click"),
    ]);
    await user.go("variant=haneto3");
    await user.pasteOnPage(readFileSync(await download.path(), "utf8"));
    await user.waitFor(() => hashOf(user), before);
  }
});

test("a PGN from elsewhere keeps its tags, marks and commands, and a bad game costs only itself", async (t) => {
  const user = await visit(t, "", phone(390, 720));
  const tags =
    '[Event "Club night"]\n[Site "http://a/#variant=haneto"]\n[White "Ada"]\n[Black "Bo"]\n[Variant "haneto"]\n';
  const good = `${tags}\n1. c1c2! {[%clk 0:01:00] mine} ({or} 1. b1b2 $14) a3b3 1/2-1/2\n\n`;
  await user.chooseFile(`${good}${tags}\n1. c1c5 *\n`);
  await user.expectText("#import-notice", /^1 left out; game 2, line 15: /);
  await user.expectText("#choices", "1. 1/2-1/2 · Ada v Bo · Club night · haneto · 2 turns");
  await user.screenshot("list-of-games");
  await user.press("Open");
  await user.expectText("#prompt [role=status]", "Draw The players agreed on it.");
  await user.reload();
  assert.deepEqual(await marksOf(user), ["c1c2!", "a3b3"]);
  const { name, text } = await user.download("Download");
  assert.equal(name, "Club night.pgn");
  assert.match(text, /\[Site "http:\/\/a\/#variant=haneto"\].*\[White "Ada"\]/s);
  assert.ok(
    text.replace(/\s+/g, " ").includes("1. c1c2 $1 {[%clk 0:01:00] mine} ({or} 1. b1b2 $14) 1... a3b3 1/2-1/2"),
    text,
  );
});

test("all of Earlier games goes to another browser in one file, and only once", async (t) => {
  const user = await visit(t, MISSED_WINS);
  await review(user);
  await user.go("variant=haneto&seats=you,5&moves=c1c2+a3b3&tag=Event+Second");
  await user.go("variant=haneto3");
  const labels = ["Second · 1 round · unfinished", "Hexachess · 2 rounds · unfinished"];
  await user.expectEarlier(labels);
  await user.page.click("#earlier-games summary");
  const { text } = await user.download("Download all");

  for (const browser of [user, await visit(t)]) {
    await browser.chooseFile(text);
    await browser.press("Keep all");
    await browser.expectText("#notice", "Earlier games has the 2 games.");
    await browser.reload();
    await browser.expectEarlier(labels);
    await browser.openEarlier("Hexachess");
    await browser.expectText("#review-summary", "Accuracy");
    assert.deepEqual(await marksOf(browser), ["a5b5??", "e1f2??", "b5c5??"]);
    await browser.openEarlier("Second");
    await browser.waitFor(() => browser.seats(), "person 5");
  }
});

test("a review and the place in Try again outlast a reload, Undo and Redo, and Analysis", async (t) => {
  const user = await visit(t, MISSED_WINS);
  await review(user);
  await user.expectText("#prompt-detail", "A blunder by White. Better was a1 takes the rook on i9.");
  const figures = await user.page.locator(".accuracy").allTextContents();
  await user.press("Undo");
  await user.reload();
  await user.press("Redo");
  await user.page.waitForSelector("#graph");
  assert.equal(await user.page.locator("#graph .dot").count(), 3);
  assert.deepEqual(await user.page.locator(".accuracy").allTextContents(), figures);

  await user.press("Try White's mistakes again");
  await user.press("Next");
  await user.expectText("#prompt-title", "Find a better turn (2 of 2)");
  await user.reload();
  await user.expectText("#prompt-title", "Find a better turn (2 of 2)");
  await user.page.check("#analyse");
  await user.press("Go on with it");
  await user.type("a1i9");
  await user.expectText("#prompt-title", "That is the best turn");
  await user.reload();
  await user.expectText("#prompt-title", "That is the best turn");
});

test("a review by `nebuta review` opens as the board's own, with its better turn", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "nebuta-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const file = join(folder, "reviewed.pgn");
  const input = '[Variant "hexachess"]\n[FEN "Ra1,Pa5/Pe1,Ri9 1 14,13"]\n\n1. a5b5 (1. a1i9) (1. a5a4) *\n';
  execFileSync(NEBUTA, ["review", "-", "--pgnout", file], { input });
  const user = await visit(t);
  await user.page.setInputFiles("#file", file);
  await user.expectText("#review-summary", "Accuracy");
  await user.expectText("#prompt-detail", "A blunder by White. Better was a1 takes the rook on i9.");
  await user.press("Try White's mistakes again");
  await user.expectText("#prompt-title", "Find a better turn (1 of 1)");
});

test("the better turn says that it relocates nothing", async (t) => {
  const user = await visit(t, `${TWO_PEOPLE}&moves=c1c2+a3b3+b1d3,c2b5&judged=3+400,400+200+mistake+b1d3,done`);
  await user.expectText("#prompt-detail", "A mistake by Black. Better was b1 to d3, with no relocation.");
});

test("a review, Try again and the editor go on when a lost connection returns", NEEDS_SERVER, async (t) => {
  let server = await startServer("--port", "0");
  t.after(() => server.stop());
  const { address } = server;
  const user = await visit(t, MISSED_WINS, { address, expectedError: CONNECTION_ERRORS });
  const whileAway = async (act) => {
    await server.stop();
    await user.expectText("#connection", /no connection/);
    await act();
    server = await startServer("--port", new URL(address).port);
    await user.expectText("#connection", "");
  };
  await user.page.waitForLoadState("networkidle");
  await whileAway(() => user.press("Review the game"));
  await user.press("Try White's mistakes again");
  await user.expectText("#prompt-title", "Find a better turn (1 of 2)");
  // The try is played, and the engine that should judge it cannot be reached.
  await user.page.evaluate(() => {
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (command) {
      if (!command.startsWith("review")) return send.call(this, command);
      WebSocket.prototype.send = send;
      this.close();
    };
  });
  await user.type("a5a4");
  await user.expectText("#notice", /no connection/);
  await whileAway(() => user.expectText("#prompt-title", "Judging your turn…"));
  await user.expectText("#prompt-title", "That is no better");
  await whileAway(async () => {
    await user.press("Edit");
    await user.expectText("#prompt-detail", /no connection/);
  });
  await user.expectText("#prompt-detail", /^This position can be played/);
  await user.page.close();
});

test("a turn leaves the earlier rows of the move list as they are, and they still lead to their turns", async (t) => {
  const user = await visit(t, "#variant=haneto&seats=you,you&moves=c1c2+a3b3");
  await user.expectTurns("c1c2 a3b3");
  const first = await user.page.$("[data-turn]");
  await user.type("b1b2");
  await user.expectTurns("c1c2 a3b3 b1b2");
  assert.ok(await first.evaluate((button) => button.isConnected));
  await first.click();
  await user.waitFor(() => user.values("#moves [aria-current]", "data-turn"), ["c1c2"]);
});
