// Variants with movement of their own.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { setUp } = require("./harness.cjs");

const visit = setUp(["--variants", "tests/data/odd_moves.toml"]);

test("lines cross bridges, and a cell that captains share takes the mover's", async (t) => {
  const user = await visit(t, "#variant=haneto-bridges&seats=you,you&moves=c1d2");
  await user.expectText("#rules", /runs across a gap.*team's dotted points/);
  await user.click("hand-2");
  await user.expectSpots("move-dest", ["c3", "e5"]);
  await user.click("c3");
  await user.expectTurns("c1d2 @c3");
  assert.ok((await user.pieces()).includes("C2 c3"));
  await user.click("d2", "d3");
  await user.expectTurns("c1d2 @c3 d2d3");
  await user.click("c3", "e5");
  await user.expectTurns("c1d2 @c3 d2d3 c3e5");
  await user.screenshot("haneto-bridges");
});

test("pieces show their own pips and moves", async (t) => {
  const user = await visit(t, "#variant=hexachess-upended&seats=you,you");
  await user.expectText("#rules", /pawn, the small pyramid, is 5 pips.*knight.*turn of 60 degrees.*rook.*is 1 pip\./);
  assert.equal(await user.page.locator(".piece .pips").count(), 10);
  await user.screenshot("hexachess-upended");
});
