// The lessons and the puzzles.

const assert = require("node:assert/strict");
const { readFileSync, readdirSync } = require("node:fs");
const { test } = require("node:test");
const { DESKTOP, NEEDS_SERVER, ask, phone, setUp } = require("./harness.cjs");

const visit = setUp();
const LINES = readdirSync("suites")
  .flatMap((name) => readFileSync(`suites/${name}`, "utf8").split("\n"))
  .filter((line) => line.startsWith("variant"));

/** The first of the suites' puzzles whose `id` matches. */
function puzzle(pattern) {
  const line = LINES.find((line) => pattern.test(line));
  const [, position, answers, family, number] = line.match(/^(.*) ; bm (.*) ; id "(\w+) (\d+)/);
  const turns = ask([`position ${position}`, "legal turns"]).map((reply) => reply.slice("turn ".length));
  const wrong = turns.find((turn) => /^\w+$/.test(turn) && !answers.includes(turn));
  return { hash: `#puzzle=${family}-${number}`, position, answers: answers.split(" "), wrong };
}

/** Clicks the actions of a turn. The list of turns is not shown, but it is there. */
async function play(user, turn) {
  await user.expectText("#prompt-title", /^(Lesson|Win|Stop|Right|Too deep)/);
  await user.clickTurn(turn);
}

/** Plays what Answer shows, to the end. */
async function playAnswers(user, verdicts = /^(Solved|Right)/) {
  for (;;) {
    await user.expectText("#prompt-title", /^(?!Judging)/);
    if ((await user.page.textContent("#prompt-title")) === "Solved") return;
    await user.page.click("#solution");
    await user.expectText("#prompt-detail", /^Play /);
    const before = (await user.turns()).split(" ").filter(Boolean).length;
    for (const action of (await user.values(".arrow", "data-action")).reverse()) await user.clickTurn(action);
    if (await user.page.isVisible("#done")) await user.clickTurn("done");
    assert.ok((await user.turns()).split(" ").length > before);
    await user.expectText("#prompt-title", verdicts);
  }
}

test("the list has the lessons first, and then every position of the suites by difficulty", async (t) => {
  const user = await visit(t, "", phone(390, 720));
  await user.press("Puzzles");
  await user.expectText(
    "#puzzle-groups",
    /^Lessons.*StepDropJumpRelocateFillWin in 1.*Stop a win in 1.*Win in 2.*Win in 7/,
  );
  const ids = await user.values(".puzzle", "data-puzzle");
  await user.screenshot("puzzles");
  await user.press("Hexachess");
  await user.expectText("#puzzle-groups", /^Lessons.*PawnKnightRookWin in 1.*Win in 3/);
  ids.push(...(await user.values(".puzzle", "data-puzzle")));
  assert.equal(new Set(ids).size, LINES.length + 8);
});

test("each lesson is solved by its answer and fits a phone, and the browser remembers it", async (t) => {
  const user = await visit(t, "", { ...phone(390, 720), colorScheme: "dark" });
  const assertFits = async () =>
    assert.ok(await user.page.$eval("#prompt p", (text) => text.scrollHeight <= text.clientHeight));
  for (const [game, ...names] of [
    ["haneto", "step", "drop", "jump", "relocate", "fill"],
    ["hexachess", "pawn", "knight", "rook"],
  ]) {
    await user.go(`puzzle=${game}-${names[0]}`);
    for (const name of names) {
      await user.expectText("#prompt-title", `Lesson: ${name}`);
      await assertFits();
      await playAnswers(user);
      await assertFits();
      await user.press("Next");
    }
    await user.expectText("#prompt-title", "Win in 1");
  }
  await user.reload();
  await user.press("Puzzles");
  await user.expectText("#puzzle-groups summary", "Lessons 3 of 3");
  await user.expectText("#puzzle-groups [open] summary", /^Win in 1 0 of/);
});

test("a lesson is opened, failed and solved by the keyboard", async (t) => {
  const user = await visit(t);
  await user.page.press("#show-puzzles", "Enter");
  await user.expectText(".puzzle:focus", "Step");
  await user.keys("Enter");
  await user.expectText("#prompt-title", "Lesson: step");
  for (const [to, title] of [
    ["d2", "That is not it"],
    ["d3", "Solved"],
  ]) {
    await user.keys("u");
    for (const spot of ["c2", to]) await user.spot(spot).press("Enter");
    await user.expectText("#prompt-title", title);
  }
  await user.keys("n");
  await user.expectText("#prompt-title", "Lesson: drop");
});

test("the engine defends a win to the end", async (t) => {
  const user = await visit(t, "", DESKTOP);
  for (const [pattern, turns] of [
    [/hexachess \d+: win in 3/, 5],
    [/haneto3v3.*win in 2/, 3],
    [/exact \d+: win 5/, 5],
  ]) {
    await user.go(puzzle(pattern).hash);
    await playAnswers(user);
    await user.expectText("#prompt-detail", /^\w+ wins\. /);
    assert.equal((await user.turns()).split(" ").length, turns);
  }
  await user.screenshot("puzzle-solved");
});

test("any turn that keeps the win is right: relocations in another order, or a slower win", async (t) => {
  const { hash, answers } = puzzle(/"exact 2:/);
  const user = await visit(t, hash);
  const [jump, ...relocations] = answers[1].split(",");
  await play(user, [jump, ...relocations.reverse()].join());
  await user.expectText("#prompt-title", "Right: go on");

  const slower = puzzle(/"hexachess 47:/);
  assert.ok(!slower.answers.includes("d4c2"));
  await user.go(slower.hash);
  await play(user, "d4c2");
  await user.expectText("#prompt-title", "Right: go on");
  await playAnswers(user);
});

test("a wrong turn is shown its refutation, and is not counted as solved", async (t) => {
  const user = await visit(t);
  for (const [pattern, words] of [
    [/hexachess \d+: defence/, /^\w+ answers \w+ takes .*\. \w+ wins\. With \d+ pips/],
    [/defence against win 3/, /^\w+ answers .*(wins in 1 more turn|centre is full)/],
    [/exact \d+: win 3/, /^\w+ answers /],
  ]) {
    const { hash, wrong, answers } = puzzle(pattern);
    await user.go(hash);
    await play(user, wrong);
    await user.expectText("#prompt-title", "That is not it");
    await user.expectText("#prompt-detail", words);
    await user.expectTurns(new RegExp(`^${wrong} \\S+$`));
    await user.expectText("#puzzle-progress", /^\d+ of \d+$/);
    await user.press("Try again");
    await play(user, answers.at(-1));
    await playAnswers(user);
    await user.expectText("#puzzle-progress", /, solved$/);
  }
});

test("a puzzle has a link, opens in Analysis, and costs no game", async (t) => {
  const permissions = ["clipboard-read", "clipboard-write"];
  const user = await visit(t, "#variant=haneto&seats=you,you&moves=c1c2", { permissions });
  await user.paste("Try this: http://localhost:1/#puzzle=hexachess-1.");
  await user.expectText("#prompt-detail", "White to move. Find the turn that wins.");
  await user.press("Copy a link to the puzzle");
  await user.waitFor(() => user.page.evaluate(() => navigator.clipboard.readText()), /\/#puzzle=hexachess-1$/);
  await user.press("Open in Analysis");
  await user.expectText("#score", "White wins in 1");
  await user.openEarlier("Haneto");
  await user.expectTurns("c1c2");
  await user.page.evaluate(() => (location.hash = "puzzle=haneto-0"));
  await user.expectText("#notice", "The link was not opened. There is no such puzzle.");
});

test("a long win of haneto is certain at every turn, whichever winning turn is played", async (t) => {
  const user = await visit(t, "#puzzle=exact-39");
  await playAnswers(user);
  await user.go("puzzle=exact-41");
  await play(user, "b4b1,b2e4,b3d5");
  await play(user, "f3f6,f4e4,f5a3");
  await user.expectText("#prompt-title", "Right: go on");
  await playAnswers(user);
});

test("a turn that lets a long win of haneto go is wrong at once, also late in the puzzle", async (t) => {
  const { hash, position, answers } = puzzle(/exact \d+: win 13/);
  const user = await visit(t, hash);
  await play(user, answers[0]);
  await user.expectText("#prompt-title", "Right: go on");
  await user.expectTurns(/^\S+ \S+$/);
  const [values, ...turns] = ask([`position ${position} moves ${await user.turns()}`, "query values", "legal turns"]);
  await play(
    user,
    turns.map((reply) => reply.slice("turn ".length)).find((turn) => values.includes(` ${turn} draw`)),
  );
  await user.expectText("#prompt-title", "That is not it");
  await user.expectText("#prompt-detail", /, and the win is gone\.$/);
  await playAnswers(user);
  assert.equal((await user.turns()).split(" ").length, 13);
});

test("a win that no search finds can still be played out", NEEDS_SERVER, async (t) => {
  const alter = (reply) => (reply.score ? { ...reply, score: { cp: 0 } } : reply);
  const { hash, position, answers } = puzzle(/"hexachess 47:/);
  const user = await visit(t, hash, { alter });
  assert.ok(!answers.includes("d4c2"));
  await play(user, "d4c2");
  await user.expectText("#prompt-title", "No win in sight");
  await user.screenshot("puzzle-doubtful");
  while ((await user.page.textContent("#prompt-title")) !== "Solved") {
    const [, turn] = ask([`position ${position} moves ${await user.turns()}`, "go nodes 2000000"])
      .at(-1)
      .split(" ");
    await user.clickTurn(turn);
    await user.expectText("#prompt-title", /^(Solved|No win|Too deep)/);
  }
});

test("a half-solved puzzle outlasts a reload", async (t) => {
  const { hash, answers } = puzzle(/hexachess \d+: win in 2/);
  const user = await visit(t, hash);
  await play(user, answers[0]);
  await user.expectText("#prompt-title", "Right: go on");
  const turns = await user.turns();
  await user.reload();
  await user.expectText("#prompt-title", "Right: go on");
  await user.expectTurns(turns);
  await playAnswers(user);
});

test(
  "Answer leads to the end of every puzzle",
  { skip: !process.env.ALL_PUZZLES && "set ALL_PUZZLES for it" },
  async (t) => {
    const user = await visit(t);
    for (const line of LINES.filter((line) => line.match(process.env.ALL_PUZZLES))) {
      const [, family, number] = line.match(/id "(\w+) (\d+)/);
      const verdicts = line.startsWith("variant haneto ") ? /^(Solved|Right)/ : /^(Solved|Right|Too deep)/;
      await user.go(`puzzle=${family}-${number}`);
      await t.test(`${family}-${number}`, () => playAnswers(user, verdicts));
    }
  },
);

test("puzzles that are solved in two tabs are all remembered", async (t) => {
  const first = await visit(t, "#puzzle=haneto-step");
  const second = await first.newTab("#puzzle=haneto-drop");
  await Promise.all([first.clickTurn("c2c3"), second.clickTurn("@c1")]);
  for (const tab of [first, second]) await tab.expectText("#prompt-title", "Solved");
  const later = await first.newTab();
  await later.press("Puzzles");
  await later.expectText("#puzzle-groups summary", "Lessons 2 of 5");
});
