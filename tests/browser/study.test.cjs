// Studying a game: side lines, the analysis, the review and the editor.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { LAST_ROOKS, TWO_PEOPLE, ask, phone, setUp } = require("./harness.cjs");

const visit = setUp();
const GAME = "c1c2 a3b3 b1d3,c2b5 a2a3";
/** Each player passes over a win in one, until White takes it. */
const MISSED_WINS = `${LAST_ROOKS}&seats=you,0&moves=a5b5+e1f2+b5c5+f2g3+a1i9`;

const seesChances = (user, expected) => user.until(() => user.page.getAttribute("#chances", "aria-label"), expected);

test("side lines are opened, entered, kept in the address, promoted and deleted", async (t) => {
  const user = await visit(t, `${TWO_PEOPLE}&moves=${GAME}`);
  await user.page.click('[data-turn="a3b3"]');
  await user.until(() => user.page.url(), /at=2/);
  await user.reload();
  await user.sees("#prompt-detail", "Looking back: round 1 of 2.");
  // The game's own turn, action by action, is no side line.
  await user.click("b1", "d3");
  await user.seesSideTurns("b1d3");
  await user.click("b5");
  await user.sees("#prompt-detail", "Looking back: round 2 of 2.");
  await user.seesSideTurns("");

  await user.keys("ArrowLeft");
  await user.click("e7", "e6");
  await user.seesSideTurns("e7e6");
  await user.click("g5", "f5");
  await user.seesSideTurns("e7e6 g5f5");
  await user.keys("ArrowLeft");
  await user.click("g6", "f6");
  await user.seesSideTurns("e7e6 g5f5 g6f6");
  assert.match(user.page.url(), /&line=2\+e7e6\+g5f5&line=1\.3\+g6f6&at=2\.4$/);
  await user.reload();
  await user.seesTurns(GAME);
  await user.keys("ArrowUp");
  await user.sees("#moves [aria-current]", "g5f5");
  await user.keys("ArrowDown");
  await user.press("Promote");
  await user.seesSideTurns("e7e6 g6f6 g5f5");
  await user.press("Back to game");
  await user.sees("#moves [aria-current]", "a3b3");

  await user.page.click('[data-side-turn="g6f6"]');
  await user.press("Promote");
  await user.seesTurns("c1c2 a3b3 e7e6 g6f6");
  await user.seesSideTurns("b1d3,c2b5 a2a3 g5f5");
  await user.page.click('[data-side-turn="a2a3"]');
  await user.press("Delete");
  await user.seesSideTurns("g5f5");
  await user.press("Put it back");
  await user.seesSideTurns("b1d3,c2b5 a2a3 g5f5");
});

test("in analysis a person moves for every side, and the game waits", async (t) => {
  const user = await visit(t, "#variant=haneto&seats=you,0&moves=c1c2+a3b3&analysis=1");
  await user.click("b1", "b2");
  await user.seesSideTurns("b1b2");
  await user.seesNoMore("c1c2 a3b3");
  await user.click("g5", "f5");
  await user.seesSideTurns("b1b2 g5f5");
  await user.press("Back to game");
  await user.sees("#prompt-title", "Your turn");
  await user.click("e7", "e6");
  await user.seesTurns(/^c1c2 a3b3 e7e6 \S+$/);
});

test("the score and the bar keep their side, whoever is to move", async (t) => {
  const user = await visit(t);
  for (const player of [1, 2]) {
    await user.go(
      `variant=hexachess&seats=you,you&analysis=1&fen=Ra3,Ra4,Ra5,Nb4,Nb5/Pi5,Pi6,Pi7,Ph4,Ph7+${player}+0,0`,
    );
    await user.sees("#score", /^(\+|White)/);
  }
  await user.go("variant=hexachess&seats=you,you&analysis=1&fen=Ra1,Pa5/Pe1,Ri9+2+0,13");
  await user.sees("#score", "Black wins in 1");
  await seesChances(user, "Chances: White 0%, Black 100%, Draw 0%");
  const [white, , black] = await Promise.all(
    [1, 2, 3].map((place) => user.page.locator(`#chances :nth-child(${place})`).boundingBox()),
  );
  assert.ok(white.height === 0 && black.height > 500);

  await user.go("variant=haneto6&seats=you&analysis=1");
  await seesChances(user, /^Chances: Black bright \d+%, (\w+ \w+ \d+%, ){5}Draw \d+%$/);
  const colours = await user.page.$$eval("#chances div", (all) =>
    all.map((one) => getComputedStyle(one).backgroundColor),
  );
  assert.equal(new Set(colours).size, 7);
  await user.page.close();
});

test("a line is read in full, previewed and entered, and a flip does not restart it", async (t) => {
  const user = await visit(t, "#variant=hexachess&seats=you,you&analysis=1");
  const [before, turns] = [await user.pieces(), user.page.locator("#lines li:first-child button")];
  await user.until(async () => (await turns.count()) > 7, true);
  const depths = await user.page.evaluate(() => {
    const depth = () => document.getElementById("search-facts").textContent;
    return [depth(), document.getElementById("flip").click(), depth()];
  });
  assert.equal(depths[2], depths[0]);

  await user.press("Show the lines in full");
  await turns.nth(1).hover();
  assert.ok(await user.page.$eval("#lines span", (line) => line.scrollWidth <= line.clientWidth));
  const line = await turns.nth(1).getAttribute("value");
  const previewed = await user.pieces();
  assert.notDeepEqual(previewed, before);
  await user.seesSideTurns("");
  await turns.nth(1).click();
  await user.seesSideTurns(line);
  assert.deepEqual(await user.pieces(), previewed);
  await user.page.close();
});

test("lines that begin with the same jump each have an arrow of their own", async (t) => {
  // Only b1d3 wins, wherever the jumped piece goes.
  const user = await visit(t, `${TWO_PEOPLE}&analysis=1&fen=Mb1,Mc4/Mc2,Mc3/Md5,Me5/Me4,Mg6+1+-`);
  await user.until(async () => {
    const [lines, arrows, ranks] = await user.page.evaluate(() =>
      ["#lines button:first-child", ".arrow", ".rank"].map((selector) =>
        [...document.querySelectorAll(selector)].map((one) => one.dataset.action ?? one.textContent),
      ),
    );
    const jumps = new Set(lines.map((line) => line.split(",")[0]));
    return [lines.length, jumps.size, arrows.length >= 3, new Set(arrows).size === arrows.length, new Set(ranks).size];
  }, [3, 1, true, true, 3]);
  await user.page.close();
});

test("a review gives a graph, marks, the better turn and accuracies", async (t) => {
  const user = await visit(t, MISSED_WINS);
  await user.page.evaluate(() => {
    const bar = document.getElementById("review-progress");
    window.progress = new Set();
    new MutationObserver(() => bar.hidden || window.progress.add(`${bar.value}/${bar.max}`)).observe(bar, {
      attributes: true,
    });
  });
  await user.press("Review");
  const last = ask([`position variant hexachess fen Ra1,Pa5/Pe1,Ri9 1 14,13 moves ${await user.turns()}`, "review"]).at(
    -1,
  );
  const accuracies = last
    .split(" ")
    .slice(2)
    .map((figure) => `${Math.round(figure)}%`);
  await user.until(() => user.page.locator(".accuracy").allTextContents(), accuracies);
  assert.deepEqual(await user.page.evaluate(() => [...window.progress].slice(0, 3)), ["0/5", "1/5", "2/5"]);
  assert.deepEqual(await user.page.locator("[data-turn]").allTextContents(), [
    "a5b5??",
    "e1f2??",
    "b5c5??",
    "f2g3??",
    "a1i9",
  ]);
  assert.equal(await user.page.locator("#graph .dot").count(), 4);

  await user.page.click("#graph", { position: { x: 90, y: 50 } });
  await user.sees("#prompt-detail", "A blunder by Black. Better was i9 takes the rook on a1.");
  await user.seesArrows(["i9a1"]);
  await seesChances(user, "Chances: White 100%, Black 0%, Draw 0%");
  await user.shoot("review");
  await user.press("Show better");
  await user.sees("#prompt-title", "Black wins");
  await user.seesSideTurns("i9a1");
});

test("Try again goes through a player's mistakes, and judges each try", async (t) => {
  const user = await visit(t, `${MISSED_WINS}&analysis=1`, { ...phone(360, 740), colorScheme: "dark" });
  await user.press("Review the game");
  await user.press("Try White's mistakes again");
  await user.sees("#prompt-title", "Find a better turn (1 of 2)");
  await user.until(async () => (await user.page.locator("#prompt").boundingBox()).y >= 0, true);
  await user.seesArrows([]);
  await user.tap("a5", "a4");
  await user.sees("#prompt-title", "A blunder too");
  await user.shoot("try-again", { fullPage: true });
  await user.press("Once more");
  await user.tap("a1", "i9");
  await user.sees("#prompt-title", "That is better");
  await user.press("Next");
  await user.sees("#prompt-detail", "In the game: b5 to c5.");
  await user.press("Answer");
  await user.sees("#prompt-detail", /^a1 takes the rook on i9\./i);
  await user.press("Back to game");
  await user.seesTurns("a5b5 e1f2 b5c5 f2g3 a1i9");
  await user.page.close();
});

test("a review can be stopped", async (t) => {
  const user = await visit(
    t,
    "#variant=hexachess&seats=you,you&moves=c5d5+g5f5+b3c3+h7g7+d7e7+f3e3+a1b1+i9h9+e9f9+e1d1",
  );
  await user.page.evaluate(() => ["review", "review-stop"].forEach((id) => document.getElementById(id).click()));
  await user.until(() => user.page.locator(".accuracy").count(), 2);
  assert.ok(await user.page.isVisible("#review"));
});

test("a position is set up by hand, and the engine says what is wrong with it", async (t) => {
  const user = await visit(t, `${TWO_PEOPLE}&moves=c1c2`);
  await user.press("Edit");
  await user.drag("c2", "c3");
  await user.click("hand-2", "d5");
  await user.press("Remove");
  await user.click("e7");
  await user.sees("#prompt-detail", "Team 3 needs both its members.");
  assert.equal(await user.page.getAttribute("#edit-play", "aria-disabled"), "true");
  await user.press("Black shadow member");
  await user.click("e4");
  await user.press("Black bright captain");
  await user.click("b4");
  await user.drag("b4", "hand-1");
  await user.page.selectOption("#to-move", { label: "Black" });
  await user.sees("#prompt-detail", "This position can be played.");
  await user.shoot("editor");
  await user.press("Play");
  await user.until(() => user.page.url(), /fen=Mb1,Mc3\/Ma2,Ma3,Cd5\/Me4,Mf7\/Mg5,Mg6\+1\+-\+0\+0$/);

  await user.go("variant=hexachess&seats=you,3&moves=c5d5+g5f5");
  await user.press("Edit");
  await user.press("Clear");
  await user.press("Cancel");
  await user.until(async () => (await user.pieces()).length, 30);
  await user.press("Edit");
  await user.press("Clear");
  await user.sees("#prompt-detail", /no piece/);
  for (const [piece, cell] of [
    ["White rook", "a1"],
    ["Black rook", "i9"],
    ["Black pawn", "e1"],
  ]) {
    await user.press(piece);
    await user.spot(cell).focus();
    await user.keys("Enter");
  }
  await user.page.getByLabel("Pips captured by White").fill("15");
  await user.sees("#prompt-detail", /already over/);
  await user.page.getByLabel("Pips captured by White").fill("13");
  await user.sees("#prompt-detail", "This position can be played.");
  await user.press("Analyse");
  await user.sees("#score", "White wins in 1");
  await user.page.close();
});
