// Setting up a position.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { TWO_PEOPLE, phone, setUp } = require("./harness.cjs");

const visit = setUp();

test("a position is set up by hand, and the engine says what is wrong with it", async (t) => {
  const user = await visit(t, `${TWO_PEOPLE}&moves=c1c2`);
  await user.press("Edit");
  await user.drag("c2", "c3");
  await user.click("hand-2", "d5");
  await user.press("Remove");
  await user.click("e7");
  await user.expectText("#prompt-detail", "Black shadow needs both its members.");
  assert.equal(await user.page.getAttribute("#edit-play", "aria-disabled"), "true");
  await user.press("Black shadow member");
  await user.click("e4");
  await user.press("Black bright captain");
  await user.click("b4");
  await user.drag("b4", "hand-1");
  await user.page.selectOption("#to-move", { label: "Black" });
  await user.expectText("#prompt-detail", "This position can be played.");
  await user.screenshot("editor");
  await user.press("Play");
  await user.waitFor(() => user.page.url(), /fen=Mb1,Mc3\/Ma2,Ma3,Cd5\/Me4,Mf7\/Mg5,Mg6\+1\+-\+0\+0&builtin=1$/);

  await user.go("variant=hexachess&seats=you,3&moves=c5d5+g5f5");
  await user.press("Edit");
  await user.press("Clear");
  await user.press("Cancel");
  await user.press("Bring it back");
  await user.waitFor(() => user.pieces(), []);
  await user.press("Cancel");
  await user.waitFor(async () => (await user.pieces()).length, 30);
  await user.press("Edit");
  await user.press("Clear");
  await user.expectText("#prompt-detail", /no piece/);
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
  await user.expectText("#prompt-detail", /already over/);
  await user.page.getByLabel("Pips captured by White").fill("13");
  await user.expectText(
    "#prompt-detail",
    "This position can be played. But the missing pieces would give 26 and 27 pips.",
  );
  await user.press("Analyse");
  await user.expectText("#score", "White wins in 1");
  await user.page.close();
});

test("a piece is dragged from the palette, by mouse and by touch", async (t) => {
  const user = await visit(t, "#variant=hexachess&seats=you,you&edit=Pa1/-+1+0,0", phone(390, 844));
  const centreOf = async (name) => {
    const { x, y, width, height } = await user.page.getByRole("button", { name, exact: true }).boundingBox();
    return [x + width / 2, y + height / 2];
  };
  await user.page.mouse.move(...(await centreOf("White rook")));
  await user.page.mouse.down();
  await user.page.mouse.move(...(await user.centreOf("e5")), { steps: 3 });
  await user.page.mouse.up();
  await user.swipe(await centreOf("Black pawn"), await user.centreOf("c3"));
  await user.waitFor(() => user.pieces(), ["P1 a1", "P2 c3", "R1 e5"]);
});

test("errors name the players, Clear clears the pips, and Analyse keeps the seats", async (t) => {
  const user = await visit(t, "#variant=hexachess&seats=3,you&fen=Ra1/Pe1,Ri9+2+13,4");
  const [pips, place] = [user.page.getByLabel("Pips captured by White"), await user.centreOf("i9")];
  await user.press("Edit");
  await pips.fill("-1");
  await user.expectText("#prompt-detail", /^The pips of White must be a whole number, from 0/);
  await user.press("Clear");
  await user.expectText("#prompt-detail", "Black is to move but has no piece.");
  assert.equal(await pips.inputValue(), "0");
  await user.press("Reset");
  await user.press("Analyse");
  await user.expectText("#search-depth", /depth/);
  assert.deepEqual([await user.seats(), await user.centreOf("i9")], ["3 person", place]);
  await user.page.close();
});
