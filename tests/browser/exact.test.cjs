// A server with a table of exact values.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { setUp } = require("./harness.cjs");

const visit = setUp(["--variants", "tests/data/small_boards.toml", "--table", "tests/data/stored/6b56cec/crowded.table"]);

test("the analysis lists each move by its exact value, and a click plays it", async (t) => {
  const user = await visit(t, "#variant=crowded&seats=you,you&analysis=1");
  await user.sees("#exact li:first-child strong", "win in 3");
  await user.shoot("exact-values");
  await user.page.locator("#exact li:first-child button").first().click();
  await user.sees("#exact li:first-child strong", "loss in 2");
  await user.until(() => user.page.url(), /line=/);
  await user.page.click("#analyse");
  await user.until(() => user.page.isVisible("#exact"), false);
});

test("another variant has none", async (t) => {
  const user = await visit(t, "#variant=haneto&seats=you,you&analysis=1");
  await user.sees("#search-facts", /depth/);
  assert.equal(await user.page.isVisible("#exact"), false);
});
