// Playing: by click, drag and keyboard, against people and engines.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { BEFORE_JUMP, LAST_ROOKS, TWO_PEOPLE, ask, setUp } = require("./harness.cjs");

const visit = setUp();

for (const [variant, reason] of [
  ["haneto", /centre is full/],
  ["hexachess", /1[5-7] pips captured/],
]) {
  test(`a whole game of ${variant} by clicks, against the engine`, async (t) => {
    // The engine's misjudgements are seeded from here, so the game is the same every time.
    const user = await visit(t, `#variant=${variant}&seats=you,0`, { random: 0.25 });
    const position = async () => `position variant ${variant} startpos moves ${await user.turns()}`;
    for (;;) {
      await user.waitFor(() => user.page.title(), /^(Your turn ·|You win|.* wins|Draw)/);
      if (!(await user.page.title()).includes("Your turn")) break;
      await user.clickTurn(
        ask([await position(), "go nodes 20000"])
          .at(-1)
          .split(" ")[1],
      );
    }
    await user.expectText("#prompt-title", "You win");
    await user.expectText("#prompt-detail", reason);
    assert.deepEqual(ask([await position(), "query result"]), ["response p1win"]);
    assert.ok((await user.turns()).split(" ").length > 8);
  });
}

test("a link with no seats is a game against the engine, with its rules", async (t) => {
  const user = await visit(t, "#variant=haneto");
  await user.expectText("#rules", /6 golden centre points.*relocate/);
  await user.click("c1");
  await user.expectSpots("move-dest", ["c2", "d2"]);
  await user.click("c2");
  await user.expectTurns(/^c1c2 \S+$/);
  await user.expectText("#prompt-title", "Your turn");
  await user.expectText("#prompt-detail", /^Red: [a-g]\d to [a-g]\d/);
  await user.press("Undo");
  await user.expectTurns("");
  await user.expectSideTurns(/^c1c2 \S+$/);
  await user.press("New game");
  await user.expectText(
    "#variants",
    /Hexachess for threeThree players.*25 pips.*Haneto, 2 v 2Four players in two sides/,
  );
  await user.page.selectOption("#level", { label: "Beginner (1)" });
  await user.expectText("#level-note", /^Plays loosely/);
  await user.page.check('#variants [value="hexachess3"]');
  await user.press("Start");
  await user.expectText("#rules", /Capture 25 pips/);
  assert.equal(await user.seats(), "person 1 1");
});

test("a captain is dropped by click and by drag", async (t) => {
  const user = await visit(t, `${TWO_PEOPLE}&moves=c1c2+a3b3`);
  await user.click("hand-1");
  await user.expectSpots("move-dest", ["c1"]);
  await user.click("c1");
  await user.expectTurns("c1c2 a3b3 @c1");
  await user.drag("hand-2", "a3");
  await user.expectTurns("c1c2 a3b3 @c1 @a3");
  assert.deepEqual((await user.pieces()).slice(0, 4), ["C1 c1", "C2 a3", "C3 hand-3", "C4 hand-4"]);
});

test("a jump with two relocations, through a reload and an undo", async (t) => {
  const user = await visit(t, BEFORE_JUMP);
  await user.click("b3", "e3");
  await user.expectSpots("jumped", ["c3", "d3"]);
  await user.expectText("#prompt-title", "Black to relocate");
  await user.click("c1");
  await user.expectText("#notice", /Only a jumped piece/);
  await user.click("d3", "b5");
  await user.expectSpots("jumped", ["c3"]);

  await user.page.reload();
  await user.expectTurns("b3e3,d3b5");
  await user.press("Undo");
  await user.expectTurns("b3e3");
  await user.drag("c3", "f4");
  await user.expectTurns("b3e3,c3f4");
  await user.click("c3");
  await user.expectTurns("b3e3,c3f4,d3c3");
  await user.expectText("#prompt-title", "Red to move");
  assert.deepEqual((await user.pieces()).slice(4), [
    "M1 c1",
    "M1 e3",
    "M2 a3",
    "M2 f4",
    "M3 e7",
    "M3 f7",
    "M4 c3",
    "M4 g6",
  ]);
  assert.equal(await user.page.locator(".marks .last-move-to").count(), 3);
  await user.expectSideTurns("");

  await user.press("Undo");
  await user.expectTurns("");
  await user.click("b3", "e3");
  await user.press("Done");
  await user.expectTurns("b3e3,done");
});

test("an illegal try says why and changes nothing", async (t) => {
  const user = await visit(t, "#variant=hexachess&seats=you,you");
  const before = await user.pieces();
  await user.click("e1");
  await user.expectText("#notice", "Not your piece: it is Black's, and White is to move.");
  await user.click("c5", "e5");
  await user.expectText("#notice", "The move c5 to e5 is illegal: a pawn goes to a neighbour.");
  await user.click("a5");
  await user.expectText("#notice", "That piece has nowhere to go now.");
  await user.drag("a3", "e3");
  await user.expectText("#notice", /blocked by the piece on b3/);
  await user.drag("b3", "b4");
  await user.expectText("#notice", /b4 is occupied/);
  await user.page.fill("#typed-move", "c5d5 g5f5");
  await user.page.press("#typed-move", "Enter");
  await user.expectText("#notice", /already ended/);
  assert.deepEqual([await user.pieces(), await user.turns()], [before, ""]);
  const place = (selector) => user.page.getAttribute(selector, "transform");
  assert.equal(await place('[data-on="b3"]'), await place('[data-spot="b3"]'));
});

test("a forced pass has a button, and a draw its reason", async (t) => {
  const user = await visit(t, `${TWO_PEOPLE}&moves=b1b2+a3b4+b2b1+b4a3+b1b2+a3b4+b2b1`);
  await user.click("b4", "a3");
  await user.expectText("#prompt-title", "Draw");
  await user.expectText("#prompt-detail", /repetition/);
  const stuck = await visit(
    t,
    "#variant=haneto6&seats=you&fen=Mb1,Mb2/Ma2,Cc2,Mb3/Cc3,Mb4,Mb5/Cc1,Md3,Me4/Mf5,Mg6/Md2,Me2+1+-",
  );
  await stuck.press("Pass");
  await stuck.expectTurns("pass");
});

test("the keyboard alone plays, steps and undoes", async (t) => {
  const user = await visit(t, TWO_PEOPLE);
  await user.keys("b", "ArrowRight", "Enter", "ArrowUp");
  await user.waitFor(
    () => user.page.evaluate(() => document.activeElement.shadowRoot.activeElement.ariaLabel),
    /^[cd]2, empty, legal target$/,
  );
  await user.keys("Enter");
  await user.expectTurns(/^c1[cd]2$/);
  await user.keys("m");
  await user.page.keyboard.type("A3-B3\n");
  await user.expectTurns(/ a3b3$/);
  await user.keys("Escape", "ArrowLeft");
  await user.expectText("#prompt-detail", "Looking back: round 1 of 1.");
  await user.keys("Home");
  assert.ok((await user.pieces()).includes("M1 c1"));
  await user.keys("End", "u");
  await user.expectTurns(/^c1[cd]2$/);
});

test("each action of a turn slides in its order, unless motion is reduced", async (t) => {
  for (const [reducedMotion, expected] of [
    ["no-preference", ["e3", "b5", "f4"]],
    ["reduce", []],
  ]) {
    const user = await visit(t, `${BEFORE_JUMP}&moves=b3e3,d3b5,c3f4&at=0`, { reducedMotion });
    const sliding = await user.page.evaluate(async () => {
      await document.getElementById("forward").click();
      const effects = document
        .getElementById("board")
        .shadowRoot.getAnimations()
        .map(({ effect }) => effect);
      return effects
        .sort((a, b) => a.getTiming().delay - b.getTiming().delay)
        .map(({ target }) => target.parentNode.dataset.on);
    });
    assert.deepEqual(sliding, expected);
  }
});

test("a hint and the analysis show a win as arrows", async (t) => {
  const user = await visit(t, "#variant=hexachess&seats=you,20&fen=Ra1/Pe1,Ri9+1+13,0");
  await user.press("Hint");
  await user.expectText("#prompt-detail", "Hint: a1 takes the rook on i9.");
  assert.equal(await user.page.locator(".arrow").count(), 1);
  await user.page.check("#analyse");
  await user.expectText("#score", "White wins in 1");
  await user.waitFor(() => user.page.locator(".arrow").count(), 3);
  await user.page.click("#lines button");
  await user.expectText("#prompt-title", "White wins");
  await user.expectText("#scores", "White (you) 16Black 0");
});

test("engines play each other, and can be paused", async (t) => {
  const user = await visit(t, "#variant=haneto2v2&seats=you,0,20,5");
  await user.page.selectOption("#seat-1", "2");
  await user.press("Play on");
  await user.expectTurns(/^\S+ \S+ \S+ \S+/);
  await user.press("Pause");
  await user.expectText("#prompt-detail", "The engines are paused.");
  const turns = await user.turns();
  await user.page.reload();
  await user.expectText("#prompt-detail", "The engines are paused.");
  assert.equal(await user.turns(), turns);
  await user.press("Play on");
  await user.expectTurns(new RegExp(`^${turns} `));
});

test("a win has its true pips, and a rematch changes the seats", async (t) => {
  const user = await visit(t, `${LAST_ROOKS}&seats=you,0`);
  await user.click("a1", "i9");
  await user.expectText("#prompt-title", "You win");
  await user.expectText("#prompt-detail", "With 17 pips captured.");
  await user.press("Rematch");
  await user.waitFor(() => user.seats(), "0 person");
  await user.expectText("#prompt-title", "White wins");
});

test("your own pieces are nearest, whichever seat is yours", async (t) => {
  const user = await visit(t);
  for (const [variant, seats, own] of [
    ["hexachess", "you,0", "a5"],
    ["hexachess", "0,you", "i5"],
    ["hexachess3", "0,0,you", "f1"],
    ["haneto6", "0,0,you,0,0,0", "hand-3"],
  ]) {
    await user.go(`variant=${variant}&seats=${seats}&paused=1`);
    const lowest = (all) =>
      all.sort((a, b) => b.getBoundingClientRect().y - a.getBoundingClientRect().y)[0].dataset.spot;
    assert.equal(await user.page.$$eval("[data-spot]:has(.hit-area)", lowest), own, variant);
  }
});

test("partners, rivals and who is out are named, and every turn since yours is marked", async (t) => {
  const user = await visit(t, "#variant=haneto3v3&seats=you,0,0,0,0,0&moves=b1b2+a3b3+b5c5+e7e6+g5f5+f3e3");
  const since = /^Red shadow: a3 to b3\. (\w+ \w+: \w+ to \w+\. ){3}Blue shadow: f3 to e3\.$/;
  await user.expectText("#prompt-detail", since);
  assert.equal(await user.page.locator(".marks .last-move-to").count(), 5);
  await user.go("variant=haneto3v3&seats=you,0,0,0,0,0&fen=Mb1,Mc1/Ma2,Ma3/Mc4,Md5/Me7,Mf7/Mg5,Mg6/Me2,Mf3+1+-");
  await user.expectText("#prompt-detail", /You play with Blue bright and Red bright\.$/);
  await user.expectText("#players ol:first-child .side", "Bright · your side");
  await user.expectText("#players ol:last-child .side", "Shadow · rivals");
  await user.expectText("#scores", "Bright (you) 2Shadow 0");
  await user.expectText("#player-1 .note", "you");
  await user.expectText("#player-3 .note", "partner");
  await user.go("variant=hexachess3&seats=you,0,0&fen=Pa1/-/Pk6+1+0,0,0");
  await user.expectText("#prompt-detail", /Black is out\.$/);
  await user.expectText("#player-2 .note", "out");
  await user.go("variant=hexachess3&seats=0,you,0&paused=1&fen=Pa1/-/Pk6+1+0,0,0");
  await user.expectText("#prompt-detail", /^You are out/);
});

test("Esc cancels a drag", async (t) => {
  const user = await visit(t, TWO_PEOPLE);
  const { mouse } = user.page;
  await mouse.move(...(await user.centreOf("c1")));
  await mouse.down();
  await mouse.move(...(await user.centreOf("c2")), { steps: 3 });
  await user.keys("Escape");
  await mouse.up();
  await user.expectSpots("selected", []);
  await user.type("b1b2");
  await user.expectTurns("b1b2");
});

test("New game keeps mixed levels", async (t) => {
  const user = await visit(t, "#variant=hexachess3&seats=you,2,17&moves=a1b1&paused=1&fen=Pa1/Pf1/Pk6+1+0,0,0");
  await user.startGame();
  await user.expectTurns("");
  assert.equal(await user.seats(), "person 2 17");
});

test("the rules are complete, and a captain that cannot enter is told why", async (t) => {
  const user = await visit(t, TWO_PEOPLE);
  for (const rule of [
    /tied, play goes on/,
    /each have more than one team/,
    /lit middle.*dark/,
    /cannot cross a hole/,
  ]) {
    await user.expectText("#rules", rule);
  }
  await user.click("hand-1");
  await user.expectText("#notice", /enters only on its team's starting points, and b1 and c1 are taken/);
  await user.go("variant=hexachess&seats=you,you");
  await user.expectText("#rules", /rook.*cannot pass a piece\./);
});

test("a hint stays through its jump and a flip", async (t) => {
  // The jump takes the last centre point but one, and the jumped piece must fill the last.
  const user = await visit(t, `${TWO_PEOPLE}&fen=Mf3,Mc4/Mc3,Ma3/Md5,Me5/Me3,Mg6+1+-`);
  await user.press("Hint");
  await user.expectText("#prompt-detail", "Hint: f3 to d3, then e3 to e4.");
  await user.press("Flip");
  await user.expectArrows(["e3e4", "f3d3"]);
  await user.click("f3", "d3");
  await user.expectText("#prompt-detail", "Hint: e3 to e4.");
  await user.expectArrows(["e3e4"]);
});

test("a hint within a relocation does not advise the jump before it", async (t) => {
  const fen = "Mb2,Cb3,Mb5/Mb4,Md5/Md3,Me5/Cb1,Me3,Mf7/Mc1,Ma3/Mc4,Me7+5+-+21+58";
  const user = await visit(t, `#variant=haneto3v3&seats=you,3,you,3,you,3&fen=${fen}`);
  await user.clickTurn("a3c5");
  await user.press("Hint");
  await user.expectText("#prompt-detail", /^Hint: /);
  await user.press("Undo");
  await user.expectTurns("");
  await user.expectArrows([]);
  assert.doesNotMatch(await user.page.textContent("#prompt-detail"), /Hint/);
});
