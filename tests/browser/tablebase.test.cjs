// A server with a table of exact values.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { ask, setUp } = require("./harness.cjs");

const FLAGS = ["--variants", "tests/data/small_boards.toml", "--table", "tests/data/stored/6b56cec/crowded.table"];
const visit = setUp(FLAGS);

test("the analysis lists each move by its exact value, and a click plays it", async (t) => {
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

test("a win that is longer than the quiet limit allows is a draw, as the search says", async (t) => {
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
  await user.expectText("#score", "0.00");
});

test("another variant has none", async (t) => {
  const user = await visit(t, "#variant=haneto&seats=you,you&analysis=1");
  await user.expectText("#search-depth", /depth/);
  assert.equal(await user.page.isVisible("#tablebase"), false);
});
