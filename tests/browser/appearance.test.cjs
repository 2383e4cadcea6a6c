// Every variant, drawn. The pictures go to target/screenshots, for a person to look at.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { ask, phone, setUp } = require("./harness.cjs");

const FLAGS = ["--variants", "tests/data/odd_variants.toml"];
const visit = setUp(FLAGS);

/** The first turns of a game between engines, short of its end. */
function opening(variant, count) {
  const turns = [];
  for (let round = 0; round < count; round++) {
    const position = `position variant ${variant} startpos moves ${turns.join(" ")}`;
    const turn = ask([position, "setoption name Skill Level value 6", "go nodes 500"], FLAGS).at(-1).split(" ")[1];
    if (ask([position, `move ${turn}`], FLAGS)[0].includes("phase over")) break;
    turns.push(turn);
  }
  return turns;
}

test("every variant is drawn with all its cells and pieces inside the window", async (t) => {
  const user = await visit(t);
  const variants = ask(["query variants"], FLAGS)[0].split(" ").slice(1);
  assert.ok(variants.length >= 18);
  for (const variant of variants) {
    const moves = opening(variant, 13).join(" ");
    const replies = ask([`position variant ${variant} startpos moves ${moves}`, "query board", "query fen"], FLAGS);
    const [board, fen] = replies.map((reply) => reply.slice("response ".length));
    await user.go(`variant=${variant}&seats=you&moves=${moves}`);

    const cells = (await user.values("[data-spot]", "data-spot")).filter((spot) => !spot.startsWith("hand"));
    assert.deepEqual(
      cells,
      JSON.parse(board).cells.map((cell) => cell.name),
    );
    const teams = fen.split(" ")[0].split("/");
    const pieces = teams.flatMap((list, team) =>
      (list.match(/\w+/g) ?? []).map((item) => `${item[0]}${team + 1} ${item.slice(1)}`),
    );
    assert.deepEqual(
      (await user.pieces()).filter((piece) => !piece.includes("hand")),
      pieces.sort(),
    );
    const { x, y, width, height } = await user.page.locator(".spots").boundingBox();
    assert.ok(x > 0 && y > 0 && x + width < 1366 && y + height < 768, variant);
    await user.screenshot(variant);
  }
});

test("the analysis board, in light and in dark", async (t) => {
  const brightness = [];
  for (const [variant, colorScheme, depth] of [
    ["haneto", "light", /exact/],
    ["hexachess3", "dark", /depth ([3-9]|\d\d)/],
  ]) {
    const hash = `#variant=${variant}&seats=you,20,20&analysis=1&moves=${opening(variant, 18).join("+")}`;
    const user = await visit(t, hash, { colorScheme });
    const pageBrightness = () =>
      user.page.evaluate(() => parseInt(getComputedStyle(document.body).backgroundColor.slice(4)));
    await user.expectText("#search-depth", depth);
    await user.screenshot(`analysis-${colorScheme}`);
    brightness.push((await pageBrightness()) > 128);
    await user.press("Switch between light and dark");
    await user.page.reload();
    await user.page.waitForSelector(".piece");
    brightness.push((await pageBrightness()) > 128);
    await user.page.close();
  }
  assert.deepEqual(brightness, [true, false, false, true]);
});

test("a phone shows the whole board, takes taps, and never scrolls sideways", async (t) => {
  for (const [name, hash, from, to, turns] of [
    ["haneto", "#variant=haneto&seats=you,you&moves=c1c2+a3b3", "b1", "d3", "c1c2 a3b3 b1d3"],
    ["hexachess3", "#variant=hexachess3&seats=you,you,you", "c6", "d6", "c6d6"],
  ]) {
    const user = await visit(t, hash, phone(360, 740));
    const before = await user.centreOf(from);
    await user.tap(from, to);
    await user.expectTurns(turns);
    assert.deepEqual(await user.centreOf(from), before, "the board has shifted");
    assert.equal(await user.page.evaluate(() => document.documentElement.scrollWidth), 360);
    const { x, y, width, height } = await user.page.locator(".spots").boundingBox();
    assert.ok(x >= 0 && x + width <= 360 && width > 300 && y + height < 740, name);
    await user.screenshot(`phone-${name}`, { fullPage: true });
  }
});

test("on a phone the score has whole names, and says which side is yours", async (t) => {
  const user = await visit(t, "", phone(390, 720));
  for (const variant of ["haneto3", "haneto2v2v2", "hexachess3", "haneto6"]) {
    await user.go(`variant=${variant}`);
    await user.expectText("#scores li", /\byou\b/i);
    assert.ok(
      await user.page.$$eval("#scores span", (all) => all.every((one) => one.scrollWidth <= one.clientWidth)),
      variant,
    );
    await user.screenshot(`score-${variant}`);
  }
});

test("the board, the buttons and the analysis are in sight on small and low screens", async (t) => {
  for (const [variant, options] of [
    ["hexachess3", phone(390, 844)],
    ["hexachess3", phone(844, 390)],
    ["haneto3v3", phone(844, 390)],
    ["haneto3v3", { viewport: { width: 1024, height: 700 } }],
  ]) {
    const user = await visit(t, `#variant=${variant}&seats=you,0,0,0,0,0`, options);
    const screen = options.viewport;
    await user.expectText("#prompt-detail", options.hasTouch ? /^Tap a piece/ : /^Click or drag/);
    await user.page.check("#analyse");
    await user.expectText("#lines button", /\d/);
    await user.assertInViewport(".spots", "#scoreboard", "#eval-bar", "#undo", "#hint", "#lines li:first-child");
    const size = (name) => parseFloat(getComputedStyle(name).fontSize) * Math.abs(name.getScreenCTM().a);
    assert.ok((await user.page.$eval(".cell-name", size)) > 9, variant);
    await user.screenshot(`${variant}-${screen.width}x${screen.height}`);
    await user.page.close();
  }
});
