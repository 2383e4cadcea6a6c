// Exact values: from the built-in table of haneto, and from a table that the server is given.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { NEEDS_SERVER, TWO_PEOPLE, ask, phone, setUp } = require("./harness.cjs");

const FLAGS = ["--variants", "tests/data/small_boards.toml", "--table", "tests/data/stored/6b56cec/crowded.table"];
const visit = setUp(FLAGS);
/** Black wins in 13 turns of both players. */
const LONG_WIN = "Mc3,Me3,Cf3/Ma2,Mc2,Ca3/Mc4,Me4,Cc5/Mc6,Md6,Cg6+1+-";

test("the analysis lists each move by its exact value, and a click plays it", NEEDS_SERVER, async (t) => {
  const user = await visit(t, "#variant=crowded&seats=you,you&analysis=1");
  await user.expectText("#tablebase li:first-child strong", "win in 2");
  await user.expectText("#score", / wins in 2$/);
  await user.screenshot("exact-values");
  await user.page.locator("#tablebase li:first-child button").first().click();
  await user.expectText("#tablebase li:first-child strong", "loss in 1");
  await user.expectText("#score", / wins in 1$/);
  await user.waitFor(() => user.page.url(), /line=/);
  await user.page.click("#analyse");
  await user.waitFor(() => user.page.isVisible("#tablebase"), false);
});

test("a win that is longer than the quiet limit allows is a draw, as the search says", NEEDS_SERVER, async (t) => {
  const [board, fen] = ask(["position variant crowded startpos", "query board", "query fen"], FLAGS.slice(0, 2));
  const quiet = JSON.parse(board.slice("response ".length)).quiet_limit - 2;
  const user = await visit(
    t,
    `#variant=crowded&seats=you&analysis=1&fen=${fen.split(" ").slice(1, 4).join("+")}+${quiet}+0`,
  );
  // Only the drop, which starts the count again, still wins.
  await user.waitFor(
    () => user.page.locator("#tablebase li").allTextContents(),
    ["win in 2@a2", "drawb1b2b1c2c1c2c1d2d3c2d3d2e3d2"],
  );
  await user.expectText("#score", / wins in 2$/);
  await user.page.click('#tablebase [value="b1c2"]');
  await user.expectText("#score", "Draw");
});

test("another variant has none", async (t) => {
  const user = await visit(t, "#variant=haneto3v3&seats=you&analysis=1");
  await user.expectText("#search-depth", /depth/);
  assert.equal(await user.page.isVisible("#tablebase"), false);
});

test("the analysis of haneto is exact: at the start, in a long win and within a jump", async (t) => {
  const user = await visit(t, `${TWO_PEOPLE}&analysis=1`);
  await user.expectText("#search-summary", "Draw exact");
  await user.expectText("#tablebase", "drawb1b2b1c2c1c2c1d2e7d6e7e6f7e6f7f6");
  await user.expectChances("Chances: Black 0%, Red 0%, Draw 100%");
  await user.go(`${TWO_PEOPLE}&analysis=1&fen=${LONG_WIN}`);
  await user.expectText("#search-summary", "Black wins in 7 exact");
  await user.expectText("#tablebase li", "win in 7c5c1");
  await user.expectChances("Chances: Black 100%, Red 0%, Draw 0%");
  await user.screenshot("exact-haneto");

  const small = await visit(t, `${TWO_PEOPLE}&analysis=1&fen=${LONG_WIN}&moves=c5c1`, phone(390, 844));
  await small.expectText("#search-summary", "Black wins in 7 exact");
  await small.expectText("#tablebase strong", "win in 7");
  await small.expectText("#lines li:last-child .chip", /^(#7|draw)$/);
  await small.screenshot("exact-haneto-phone", { fullPage: true });
});

test("a review of haneto marks the turn that lets a long win go", async (t) => {
  const user = await visit(t, `${TWO_PEOPLE}&fen=${LONG_WIN}&moves=c5b5`);
  await user.page.click("#review");
  await user.expectText(".accuracy", /^\d+%$/);
  await user.expectText("#accuracies .blunder", "1 ??");
  await user.waitFor(async () => (await user.values(".arrow", "data-action")).includes("c5c1"), true);
  await user.screenshot("exact-review");
});

test("where the table cannot be fetched, analysis and puzzles go on without it", NEEDS_SERVER, async (t) => {
  const isValue = ({ type, value }) => type === "response" && (value?.c1c2 || /^(win|loss|draw)\b/.test(value));
  const alter = (reply) => (isValue(reply) ? { type: "error", code: "bad-option", message: "no table" } : reply);
  const user = await visit(t, `${TWO_PEOPLE}&analysis=1`, { alter });
  await user.expectText("#search-depth", /^depth/);
  await user.go("puzzle=exact-9");
  await user.clickTurn("c1b1");
  await user.expectText("#prompt-title", "No win in sight");
  assert.equal(await user.page.textContent("#notice"), "");
});
