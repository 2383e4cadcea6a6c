// Whatever a person has played, edited or added can be had back.

const assert = require("node:assert/strict");
const { readFileSync } = require("node:fs");
const { test } = require("node:test");
const { TWO_PEOPLE, BoardPage, setUp } = require("./harness.cjs");

const visit = setUp();
const RECORD = JSON.parse(readFileSync("tests/data/stored/e85cfe6/records.jsonl", "utf8").split("\n")[0]);

/** A page on which two turns have been played. */
async function playing(t, options) {
  const user = await visit(t, TWO_PEOPLE, options);
  await user.clickTurn("c1c2");
  await user.clickTurn("a3b3");
  return user;
}

test("a game is there on the next visit, whether it was left by Back or by closing the tab", async (t) => {
  const user = await playing(t);
  const [board] = user.page.url().split("#");
  await user.page.goBack();
  await user.page.goto(board);
  await user.expectText("#earlier", /^Haneto · 1 round · unfinishedPerson v Person · [^·]+$/);
  await user.press("Bring it back");
  await user.expectTurns("c1c2 a3b3");
  await user.clickTurn("b1b2");

  const later = new BoardPage(await user.page.context().newPage());
  await user.page.close();
  await later.page.goto(board);
  await later.expectText("#earlier", /^Haneto · 2 rounds · unfinished[^·]+·[^·]+$/);
  await later.openEarlier("unfinished");
  await later.expectTurns("c1c2 a3b3 b1b2");
});

test("looking at records pushes out neither one's own game nor a record with a line added", async (t) => {
  const user = await playing(t);
  const look = async (game) => {
    await user.pasteOnPage(JSON.stringify({ ...RECORD, game, sides: ["Ada", "Bea"] }));
    await user.waitFor(() => user.page.url(), new RegExp(`&game=${game}&`));
  };
  await look(100);
  await user.keys("Home");
  await user.type("a1a2");
  await user.expectSideTurns("a1a2");
  for (let game = 1; game <= 33; game++) await look(game);
  await user.waitFor(() => user.page.locator("#earlier li").count(), 31);
  await user.expectText("#earlier li", /^Hexachess · 1 round · White winsGame 32: Ada v Bea · /);
  await user.openEarlier("Game 100");
  await user.expectSideTurns("a1a2");
  await user.openEarlier("unfinished");
  await user.expectTurns("c1c2 a3b3");
});

test("a position that is being edited outlasts a reload and a pasted game, legal or not", async (t) => {
  const user = await visit(t, TWO_PEOPLE);
  await user.press("Edit");
  await user.drag("c1", "c3");
  await user.press("Remove");
  await user.click("e7");
  const draft = await user.pieces();
  const seesDraft = async () => {
    await user.expectText("#prompt-detail", "Black shadow needs both its members.");
    assert.deepEqual(await user.pieces(), draft);
  };
  await user.reload();
  await seesDraft();
  await user.pasteOnPage("variant hexachess startpos moves c5d5");
  await user.expectTurns("c5d5");
  await user.expectText("#earlier li", /being edited/);
  await user.press("Bring it back");
  await seesDraft();

  await user.go(`${TWO_PEOPLE}&edit=Xb1,Mz9,Mc3/,,/-/-/Mc4+7`);
  await user.expectText("#prompt-detail", /needs both/);
  assert.deepEqual((await user.pieces()).slice(4), ["M1 c3"]);
});

test("after two pastes, Bring it back still brings one's own game", async (t) => {
  const user = await playing(t);
  for (const turn of ["c5d5", "b3c3"]) {
    await user.pasteOnPage(`variant hexachess startpos moves ${turn}`);
    await user.expectTurns(turn);
  }
  await user.press("Bring it back");
  await user.expectTurns("c1c2 a3b3");
});

test("a move that the browser keeps out of the address outlasts a reload", async (t) => {
  const user = await playing(t, { expectedError: /Throttling navigation/ });
  await user.page.evaluate(() => {
    const flood = () => Array.from({ length: 250 }, () => history.replaceState(null, "", location.hash));
    // Just before each change of the page's own, so that the browser refuses it however slow the machine is.
    const replaceState = history.replaceState.bind(history);
    history.replaceState = (...words) => (words[2] === location.hash || flood(), replaceState(...words));
  });
  await user.clickTurn("b1b2");
  assert.doesNotMatch(await user.page.evaluate(() => location.hash), /b1b2/);
  await user.reload();
  await user.expectTurns("c1c2 a3b3 b1b2");
  await user.waitFor(() => user.page.url(), /b1b2/);
});

test("what Undo took back is redone, and the engine plays on", async (t) => {
  const user = await visit(t, "#variant=haneto&seats=you,0&moves=c1c2+a3b3+b1b2+g5f5");
  await user.keys("u", "u");
  await user.expectTurns("");
  await user.keys("ArrowRight");
  await user.expectTurns("c1c2 a3b3");
  await user.press("Redo");
  await user.expectTurns("c1c2 a3b3 b1b2 g5f5");
  await user.expectSideTurns("");
  await user.click("e7", "e6");
  await user.expectTurns(/ e7e6 \S+$/);
});
