// Links that release 0.1.0 wrote. They must open, whole, in every later release.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { setUp } = require("./harness.cjs");

const visit = setUp(["--variants", "tests/data/odd_variants.toml"]);

/** Each link, the turns that it holds, a piece of the position that it shows, and its seats. */
const LINKS = [
  ["#variant=haneto&seats=you,3", "", "M1 b1", "person 3"],
  ["#variant=haneto&seats=you,you&moves=c1c2+a3b3+b1d3,c2b5+@a3", "c1c2 a3b3 b1d3,c2b5 @a3", "C2 a3", "person person"],
  ["#variant=haneto&seats=you,20&moves=c1c2+a3b3+b1d3", "c1c2 a3b3 b1d3", "M1 d3", "person 20"],
  ["#variant=haneto&seats=you,0&moves=c1c2+a3b3+b1d3,done&at=1", "c1c2 a3b3 b1d3,done", "M2 a3", "person 0"],
  ["#variant=hexachess&seats=you,you&fen=Ra1/Pe1,Ri9+1+13,0+0+0&moves=a1i9", "a1i9", "R1 i9", "person person"],
  ["#variant=haneto2v2&seats=2,0,20,5&moves=c1c2&paused=1&analysis=1&flipped=1", "c1c2", "M1 c2", "2 0 20 5"],
  ["#variant=haneto-rows&seats=you,you&moves=a1a2", "a1a2", "M1 a2", "person person"],
  [
    "#variant=hexachess3&seats=you,you,you&moves=e10e9+i9h8&name=new+%26+bold&name=old&name=old&result=none&reason=illegal-move",
    "e10e9 i9h8",
    "P2 h8",
    "person person person",
  ],
];

test("the links of the first release open as they did, and are written back the same", async (t) => {
  const user = await visit(t, LINKS[1][0]);
  for (const [link, turns, piece, seats] of LINKS) {
    await user.go(link);
    assert.ok((await user.pieces()).includes(piece), link);
    await user.seesTurns(turns);
    assert.equal(await user.seats(), seats);
    assert.equal(await user.page.isChecked("#analyse"), link.includes("analysis"));
    // A link now carries the rules of a variant of one's own.
    await user.until(() => new URL(user.page.url()).hash.replace(/&definition=%5Bhaneto-rows.*/, ""), link);
  }
  await user.sees("#players", /new & bold/);
  await user.sees("#prompt-title", "No winner");
});
