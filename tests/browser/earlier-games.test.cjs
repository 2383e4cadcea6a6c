// Whatever a person has played, edited or added can be had back.

const assert = require("node:assert/strict");
const { readFileSync } = require("node:fs");
const { test } = require("node:test");
const { BoardPage, TWO_PEOPLE, phone, setUp } = require("./harness.cjs");

const visit = setUp();
const RECORD = JSON.parse(readFileSync("tests/data/stored/e85cfe6/records.jsonl", "utf8").split("\n")[0]);

/** A page on which two turns have been played. */
async function playing(t) {
  const user = await visit(t, TWO_PEOPLE);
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
  const user = await playing(t);
  // This is what Chromium does while it throttles a page. Its real limit is a rate, which a slow machine does not reach.
  await user.page.evaluate(() => (history.replaceState = () => {}));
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
  await user.reload();
  await user.keys("ArrowRight");
  await user.expectTurns("c1c2 a3b3");
  await user.press("Redo");
  await user.expectTurns("c1c2 a3b3 b1b2 g5f5");
  await user.expectSideTurns("");
  await user.click("e7", "e6");
  await user.expectTurns(/ e7e6 \S+$/);
});

test("two tabs that play at once keep a row each, with the move just before a tab closes", async (t) => {
  const watcher = await visit(t, "#variant=hexachess&seats=0,0");
  const turns = "c1c2 a3b3 b1b2 g5f5 e7e6 a2a3 f7f6 g6g5".split(" ");
  for (const [index, turn] of turns.entries()) {
    const tab = await watcher.newTab("#variant=haneto3&seats=you,you,you");
    if (index > 0) await tab.openEarlier("Haneto ·");
    else await tab.go(TWO_PEOPLE);
    await tab.expectTurns(turns.slice(0, index).join(" "));
    await tab.expectText("#variant", "Haneto");
    await tab.clickTurn(turn);
    await tab.page.close();
    await watcher.expectEarlier([`Haneto · ${(index >> 1) + 1} round${index > 1 ? "s" : ""} · unfinished`]);
  }
  await watcher.openEarlier("Haneto");
  await watcher.expectTurns(turns.join(" "));
  await watcher.waitFor(() => watcher.page.locator("#earlier li").count(), 1);
});

test("a move is kept though its tab closes before the database has taken it", async (t) => {
  const user = await visit(t);
  const tab = await user.newTab(TWO_PEOPLE);
  await tab.page.evaluate(() => (indexedDB.open = () => ({})));
  await tab.clickTurn("c1c2");
  await tab.page.close();
  await user.openEarlier("Haneto · 1 round");
  await user.expectTurns("c1c2");
  await user.waitFor(() => user.page.evaluate(() => localStorage.length), 0);
});

test("one game that goes two ways in two tabs keeps both", async (t) => {
  const first = await playing(t);
  const second = await first.newTab(new URL(first.page.url()).hash);
  await second.clickTurn("b1b2");
  await second.clickTurn("g5f5");
  await first.expectEarlier(["Haneto · 2 rounds · unfinished"]);
  await first.keys("ArrowLeft", "ArrowRight");
  await first.clickTurn("e7e6");
  await second.openEarlier("2 rounds");
  await second.expectTurns("c1c2 a3b3 e7e6");
  await second.openEarlier("2 rounds");
  await second.expectTurns("c1c2 a3b3 b1b2 g5f5");
});

test("a game by link has one row, which keeps what was tried, and an old link adds none", async (t) => {
  const [ada, bea] = [await visit(t, TWO_PEOPLE), await visit(t)];
  await ada.clickTurn("b1b2");
  await ada.keys("u");
  await ada.clickTurn("c1c2");
  const links = [await ada.sendLink()];
  // She tries a reply, and leaves it on the board.
  await ada.clickTurn("a2b2");
  await ada.page.fill("#comment", "I fear this");
  for (const [index, turn] of ["a3b3", "e7e6", "g5f5", "f7f6"].entries()) {
    const user = index % 2 ? ada : bea;
    await user.go(links.at(-1));
    await user.clickTurn(turn);
    await user.expectEarlier([]);
    assert.equal(await user.page.textContent("#notice"), "");
    links.push(await user.sendLink());
  }
  await ada.go(links[1]);
  await ada.expectEarlier(["Haneto · 3 rounds · unfinished"]);
  const later = await ada.newTab();
  await later.expectEarlier(["Haneto · 3 rounds · unfinished"]);
  await later.press("Bring it back");
  await later.expectTurns("c1c2 a3b3 e7e6 g5f5 f7f6");
  await later.expectSideTurns("b1b2 a2b2");
  await later.expectText(".comment", "I fear this");
});

test("Bring it back opens the latest turn, though another tab has played it", async (t) => {
  const first = await playing(t);
  const second = await first.newTab();
  await second.expectText("#notice-offer", "Bring it back");
  await first.clickTurn("b1b2");
  await second.expectEarlier(["Haneto · 2 rounds · unfinished"]);
  await second.page.dispatchEvent("#notice-offer", "click");
  await second.expectTurns("c1c2 a3b3 b1b2");
});

test("the browser is asked to keep its storage once something is played", async (t) => {
  const user = await visit(t, TWO_PEOPLE);
  await user.page.evaluate(() => (navigator.storage.persist = async () => (window.isAsked = true)));
  await user.clickTurn("c1c2");
  await user.waitFor(() => user.page.evaluate(() => window.isAsked), true);
});

test("full storage is reported, and the game is stored once there is room", async (t) => {
  const user = await visit(t, "", phone(390, 720));
  const [device, { origin }] = [await user.page.context().newCDPSession(user.page), new URL(user.page.url())];
  await device.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await user.go(TWO_PEOPLE);
  await user.clickTurn("c1c2");
  await user.expectText("#storage-warning", /^The browser's storage is full or blocked/);
  await user.startGame("hexachess");
  await user.expectText("#notice-box", /^\s*Your game could not be stored\..*Bring it back\s*$/s);
  await user.screenshot("storage-full");
  await user.press("Bring it back");
  await user.expectTurns("c1c2");

  await device.send("Storage.overrideQuotaForOrigin", { origin });
  await user.clickTurn("a3b3");
  await user.expectText("#storage-warning", "");
  await (await user.newTab()).expectEarlier(["Haneto · 1 round · unfinished"]);
});

test("a browser that blocks all storage still plays, and says that nothing is kept", async (t) => {
  const user = await visit(t, TWO_PEOPLE);
  await user.page.addInitScript(() => {
    const get = () => {
      throw new DOMException("Access is denied.", "SecurityError");
    };
    for (const name of ["indexedDB", "localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get });
  });
  await user.reload();
  await user.clickTurn("c1c2");
  await user.expectText("#notice", /^Your game could not be stored/);
  await user.go("puzzle=haneto-step");
  await user.clickTurn("c2c3");
  await user.expectText("#notice", /will not remember that you solved this/);
});
