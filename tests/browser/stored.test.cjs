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

test("games and solved puzzles in localStorage are carried over whole, once, by two tabs at a time", async (t) => {
  const items = JSON.parse(stored("438e1a4/local_storage.json"));
  const labels = JSON.parse(items["nebuta-games-1"]).map(({ label }) => label);
  const user = await visit(t);
  const other = await user.newTab();
  await user.page.evaluate((items) => Object.assign(localStorage, items), items);
  await user.reload();
  for (const tab of [user, other]) await tab.expectEarlier(labels);
  await user.waitFor(() => user.page.evaluate(() => localStorage.getItem("nebuta-games-1")), null);

  await user.openEarlier("being edited");
  await user.expectText("#prompt-title", "Set up a position");
  assert.ok((await user.pieces()).includes("M1 c3"));
  await user.openEarlier("Black wins");
  await user.expectText("#prompt-detail", /^White resigned/);
  await user.openEarlier("haneto-rows");
  await user.expectText("#player-2 .note", "nebuta-2");
  await user.openEarlier("unfinished");
  await user.expectTurns("c1c2 a3b3 b1d3,c2b5");
  await user.expectSideTurns("e7e6");
  await user.go("puzzle=haneto-drop");
  await user.clickTurn("@c1");
  await user.expectText("#prompt-title", "Solved");
  await user.reload();
  await user.waitFor(async () => await user.page.locator("#earlier li").count(), labels.length);
  await user.press("Puzzles");
  await user.waitFor(() => user.values(".puzzle.solved", "data-puzzle"), ["haneto-step", "haneto-drop"]);
});

test("a damaged list of games is left as it is, and new games are stored", async (t) => {
  const user = await visit(t, "#variant=haneto&seats=you,you");
  await user.page.evaluate(() => localStorage.setItem("nebuta-games-1", '[{"hash":'));
  await user.reload();
  await user.clickTurn("c1c2");
  await (await user.newTab()).expectEarlier(["Haneto · 1 round · unfinished"]);
  assert.equal(await user.page.evaluate(() => localStorage.getItem("nebuta-games-1")), '[{"hash":');
});
