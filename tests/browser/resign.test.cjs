// Resigning.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { TWO_PEOPLE, phone, setUp } = require("./harness.cjs");

const visit = setUp();
const RESULT = "#prompt [role=status]";

async function promote(user, turn) {
  await user.page.click(`[data-side-turn="${turn}"]`);
  await user.press("Promote");
}

test("a person resigns, also within a relocation, and Undo takes that back", async (t) => {
  const user = await visit(t, "#variant=haneto&seats=you,0&moves=c1c2+a3b3+b1d3");
  await user.press("Resign");
  await user.reload();
  await user.expectText(RESULT, /^Red wins Black resigned\./);
  await user.expectSpots("move-dest", []);
  await user.click("c2", "b5");
  await user.expectText("#notice", /^The game is over/);
  assert.equal(await user.page.getAttribute("#hint", "aria-disabled"), "true");
  await user.press("Undo");
  await user.expectText("#prompt-title", "Your turn: relocate");
  await user.press("Done");
  await user.expectTurns(/^c1c2 a3b3 b1d3,done \S+$/);
});

test("where people play each other, Resign asks who", async (t) => {
  const user = await visit(t, TWO_PEOPLE, phone(390, 720));
  await user.clickTurn("c1c2");
  await user.press("Resign");
  await user.screenshot("resign");
  await user.keys("Enter");
  await user.expectText("#prompt-title", "Red to move");
  await user.press("Resign");
  await user.press("Black resigns");
  await user.expectText(RESULT, /^Red wins Black resigned\./);

  await user.go("variant=hexachess3&seats=you,you,you&fen=Pa1/-/Pk6+1+0,0,0&moves=a1a2");
  await user.press("Resign");
  await user.expectText("#resigning-sides", "White resignsRed resigns");
  await user.press("White resigns");
  await user.expectText(RESULT, /^No winner White resigned\./);
});

test("a side that cannot win gets no chance, and no win by a resignation", async (t) => {
  const definition = encodeURIComponent('[lonely]\nbase = "haneto"\nseats_in_use = [1, 4]');
  const user = await visit(t, `#variant=lonely&seats=you,0&moves=c1c2&paused=1&definition=${definition}`);
  await user.press("Resign");
  await user.expectText("#prompt-title", "No winner");

  await user.go("variant=hexachess3&seats=0,0,0&paused=1&fen=Pa1,Na2/-/Rk11,Rk10,Pj9+1+5,20,5");
  assert.equal((await user.page.locator("#eval-bar :nth-child(2)").boundingBox()).height, 0);
});

test("a resignation stays with its line through promotions and a reload", async (t) => {
  for (const [moves, turn] of [
    ["c1c2 a3b3", "a3b3"],
    ["c1c2 a3b3 b1d3", "b1d3"],
  ]) {
    const user = await visit(t, `#variant=haneto&seats=you,0&paused=1&moves=${moves}&line=1+a2b2`);
    await user.press("Resign");
    await promote(user, "a2b2");
    await user.expectText("#prompt-title", "Your turn");
    await user.press("Resign");
    await user.reload();
    await promote(user, turn);
    await user.expectTurns(moves);
    await user.expectText(RESULT, /^Red wins Black resigned\./);
    await user.reload();
    await user.expectText(RESULT, /^Red wins Black resigned\./);
    await promote(user, "a2b2");
    await user.expectText(RESULT, /^Red wins Black resigned\./);
  }
});

test("a line that is promoted back ends at its resignation, and not at what was tried after it", async (t) => {
  const user = await visit(t, "#variant=haneto&seats=you,0&moves=c1c2+a3b3&line=1+a2b2");
  await user.press("Resign");
  await user.type("b1b2");
  await promote(user, "a2b2");
  await promote(user, "a3b3");
  await user.expectTurns("c1c2 a3b3");
  await user.expectText(RESULT, /^Red wins Black resigned\./);
});
