// Links and earlier games that people have kept. They must open, whole, in every later release.

const assert = require("node:assert/strict");
const { readFileSync } = require("node:fs");
const { test } = require("node:test");
const { setUp } = require("./harness.cjs");

const visit = setUp(["--variants", "tests/data/odd_variants.toml"]);
const stored = (name) => readFileSync(`tests/data/stored/${name}`, "utf8");

test("stored links open with their turns, position and seats", async (t) => {
  const user = await visit(t);
  for (const { link, turns, piece, seats } of JSON.parse(stored("links.json"))) {
    await user.go(link);
    assert.ok((await user.pieces()).includes(piece), link);
    await user.expectTurns(turns);
    assert.equal(await user.seats(), seats);
    assert.equal(await user.page.isChecked("#analyse"), link.includes("analysis"));
    if (!link.includes("name=")) continue;
    await user.expectText("#players", /new & bold/);
    await user.expectText("#prompt-title", "No winner");
  }
});

test("a stored row of Earlier games opens, and stays one row", async (t) => {
  const user = await visit(t);
  await user.page.evaluate((rows) => localStorage.setItem("nebuta-games-1", rows), stored("earlier_games.json"));
  await user.reload();
  await user.openEarlier("unfinished");
  await user.expectTurns("c1c2 a3b3");
  await user.startGame();
  await user.expectTurns("");
  assert.equal(await user.page.locator("#earlier li").count(), 1);
});
