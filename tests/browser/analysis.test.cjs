// Studying a game: side lines and the analysis.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { DESKTOP, NEEDS_SERVER, TWO_PEOPLE, setUp } = require("./harness.cjs");

const visit = setUp();
const GAME = "c1c2 a3b3 b1d3,c2b5 a2a3";

test("side lines are opened, entered, kept in the address, promoted and deleted", async (t) => {
  const user = await visit(t, `${TWO_PEOPLE}&moves=${GAME}`);
  await user.page.click('[data-turn="a3b3"]');
  await user.waitFor(() => user.page.url(), /at=2/);
  await user.reload();
  await user.expectText("#prompt-detail", "Looking back: round 1 of 2.");
  // The game's own turn, action by action, is no side line.
  await user.click("b1", "d3");
  await user.expectSideTurns("b1d3");
  await user.click("b5");
  await user.expectText("#prompt-detail", "Looking back: round 2 of 2.");
  await user.expectSideTurns("");

  await user.keys("ArrowLeft");
  await user.click("e7", "e6");
  await user.expectSideTurns("e7e6");
  await user.click("g5", "f5");
  await user.expectSideTurns("e7e6 g5f5");
  await user.keys("ArrowLeft");
  await user.click("g6", "f6");
  await user.expectSideTurns("e7e6 g5f5 g6f6");
  assert.match(user.page.url(), /&line=2\+e7e6\+g5f5&line=1\.3\+g6f6&at=2\.4&builtin=1$/);
  await user.reload();
  await user.expectTurns(GAME);
  await user.keys("ArrowUp");
  await user.expectText("#moves [aria-current]", "g5f5");
  await user.keys("ArrowDown");
  await user.press("Promote");
  await user.expectSideTurns("e7e6 g6f6 g5f5");
  await user.press("Back to game");
  await user.expectText("#moves [aria-current]", "a3b3");

  await user.page.click('[data-side-turn="g6f6"]');
  await user.press("Promote");
  await user.expectTurns("c1c2 a3b3 e7e6 g6f6");
  await user.expectSideTurns("b1d3,c2b5 a2a3 g5f5");
  await user.page.click('[data-side-turn="a2a3"]');
  await user.press("Delete");
  await user.expectSideTurns("g5f5");
  await user.press("Put it back");
  await user.expectSideTurns("b1d3,c2b5 a2a3 g5f5");
});

test("in analysis a person moves for every side, and the game waits", async (t) => {
  const user = await visit(t, "#variant=haneto&seats=you,0&moves=c1c2+a3b3&analysis=1");
  await user.click("b1", "b2");
  await user.expectSideTurns("b1b2");
  await user.expectTurnsToStay("c1c2 a3b3");
  await user.click("g5", "f5");
  await user.expectSideTurns("b1b2 g5f5");
  await user.press("Back to game");
  await user.expectText("#prompt-title", "Your turn");
  await user.click("e7", "e6");
  await user.expectTurns(/^c1c2 a3b3 e7e6 \S+$/);
});

test("a deleted line can be put back after further moves, and joins what has been played again", async (t) => {
  const user = await visit(t, `${TWO_PEOPLE}&moves=c1c2&line=0+b1b2+g5f5&at=1.2`);
  await user.press("Delete");
  await user.click("b1", "b2");
  await user.expectSideTurns("b1b2");
  await user.press("Put it back");
  await user.expectSideTurns("b1b2 g5f5");
});

test("the lines begin with different first actions", async (t) => {
  const user = await visit(t, "#variant=haneto3v3&seats=you&analysis=1&moves=c1c2+a2b3+b5c5+e7e6+g6f5+f3e3");
  await user.expectText("#search-depth", /depth ([2-9]|\d\d)/);
  const firstActions = async () =>
    (await user.values("#lines button:first-child", "value")).map((turn) => turn.split(",")[0]);
  await user.waitFor(async () => new Set(await firstActions()).size, 3);
  await user.page.close();
});

test("the score and the bar keep their side, whoever is to move", async (t) => {
  const user = await visit(t);
  for (const player of [1, 2]) {
    await user.go(
      `variant=hexachess&seats=you,you&analysis=1&fen=Ra3,Ra4,Ra5,Nb4,Nb5/Pi5,Pi6,Pi7,Ph4,Ph7+${player}+0,0`,
    );
    await user.expectText("#score", /^(\+|White)/);
  }
  await user.go("variant=hexachess&seats=you,you&analysis=1&fen=Ra1,Pa5/Pe1,Ri9+2+0,13");
  await user.expectText("#score", "Black wins in 1");
  await user.expectChances("Chances: White 0%, Black 100%, Draw 0%");
  const [white, , black] = await Promise.all(
    [1, 2, 3].map((place) => user.page.locator(`#eval-bar :nth-child(${place})`).boundingBox()),
  );
  assert.ok(white.height === 0 && black.height > 500);

  await user.go("variant=haneto6&seats=you&analysis=1");
  await user.expectChances(/^Chances: Black bright \d+%, (\w+ \w+ \d+%, ){5}Draw \d+%$/);
  const colours = await user.page.$$eval("#eval-bar div", (all) =>
    all.map((one) => getComputedStyle(one).backgroundColor),
  );
  assert.equal(new Set(colours).size, 7);
  await user.page.close();
});

test("a line is read in full, previewed and entered, and a flip does not restart it", async (t) => {
  const user = await visit(t, "#variant=hexachess&seats=you,you&analysis=1");
  const [before, turns] = [await user.pieces(), user.page.locator("#lines li:first-child button")];
  await user.waitFor(async () => (await turns.count()) > 7, true);
  const depths = await user.page.evaluate(() => {
    const depth = () => document.getElementById("search-depth").textContent;
    return [depth(), document.getElementById("flip").click(), depth()];
  });
  assert.equal(depths[2], depths[0]);

  await user.press("Show the lines in full");
  await turns.nth(1).hover();
  assert.ok(await user.page.$eval("#lines span", (line) => line.scrollWidth <= line.clientWidth));
  const line = await turns.nth(1).getAttribute("value");
  await user.page.waitForSelector("#board.preview");
  const previewed = await user.pieces();
  assert.notDeepEqual(previewed, before);
  await user.expectSideTurns("");
  await turns.nth(1).click();
  await user.expectSideTurns(line);
  assert.deepEqual(await user.pieces(), previewed);
  await user.page.close();
});

test("one winning jump fills only one line, and each line has an arrow of its own", async (t) => {
  // Only b1d3 wins, wherever the jumped piece goes.
  const user = await visit(t, `${TWO_PEOPLE}&analysis=1&fen=Mb1,Mc4/Mc2,Mc3/Md5,Me5/Me4,Mg6+1+-`);
  await user.waitFor(async () => {
    const [lines, arrows, ranks] = await user.page.$$eval("#lines button:first-child, .arrow, .rank", (all) =>
      ["button", ".arrow", ".rank"].map((kind) =>
        all.filter((one) => one.matches(kind)).map((one) => one.dataset.action ?? one.textContent),
      ),
    );
    const jumps = new Set(lines.map((line) => line.split(",")[0]));
    return [lines.length, jumps.size, arrows.length >= 3, new Set(arrows).size === arrows.length, new Set(ranks).size];
  }, [3, 3, true, true, 3]);
  await user.page.close();
});

test(
  "lines stay in order as they come, chances add up, and the depth is whole beside a long score",
  NEEDS_SERVER,
  async (t) => {
    const line = (multipv, cp, turn) => ({
      type: "info",
      depth: 10,
      multipv,
      score: { cp },
      chances: [335, 335],
      pv: [turn],
    });
    // A new best line that is worse than the old second, and one that the old third already had.
    const replies = [line(1, 50, "c5d5"), line(2, 40, "b3c3"), line(3, 30, "d7e7"), line(1, 10, "d7e7")];
    const alter = (reply) => (reply.type === "info" ? replies : reply);
    const user = await visit(t, "#variant=hexachess&seats=you,you&analysis=1", { alter });
    await user.waitFor(() => user.page.locator("#lines li").allTextContents(), ["1+0.40b3c3", "2+0.10d7e7", "3"]);
    await user.expectChances("Chances: White 34%, Black 33%, Draw 33%");
    await user.page.close();

    const winner = await visit(t, "#variant=hexachess&seats=you,you&analysis=1&fen=Ra1/Pe1,Ri9+1+13,0", DESKTOP);
    await winner.expectText("#score", "White wins in 1");
    for (const id of ["#score", "#search-depth"]) {
      assert.ok(await winner.page.$eval(id, (text) => text.scrollWidth <= text.clientWidth), id);
    }
  },
);

test("the numbers of arrows cover no piece's number", async (t) => {
  const user = await visit(t, `${TWO_PEOPLE}&analysis=1&fen=Mb1,Mc4/Mc2,Mc3/Md5,Me5/Me4,Mg6+1+-`);
  await user.waitFor(async () => (await user.page.locator(".rank").count()) > 2, true);
  const overlaps = await user.page.evaluate(() => {
    const { shadowRoot } = document.getElementById("board");
    const boxes = (selector) => [...shadowRoot.querySelectorAll(selector)].map((one) => one.getBoundingClientRect());
    const apart = (a, b) => Math.hypot(a.x + a.width / 2 - b.x - b.width / 2, a.y + a.height / 2 - b.y - b.height / 2);
    const numbers = boxes(".piece .lit, .piece .unlit");
    return boxes(".rank circle").filter((a) => numbers.some((b) => apart(a, b) < (a.width + b.width) / 2 - 2)).length;
  });
  assert.equal(overlaps, 0);
  await user.page.close();
});
