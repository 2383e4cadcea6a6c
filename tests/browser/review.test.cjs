// The review, and trying its mistakes again.

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const { mkdtempSync, readFileSync, rmSync } = require("node:fs");
const { tmpdir } = require("node:os");
const { join } = require("node:path");
const { test } = require("node:test");
const { DESKTOP, LAST_ROOKS, NEBUTA, NEEDS_SERVER, ask, phone, setUp } = require("./harness.cjs");

const visit = setUp();
/** Each player passes over a win in one, until White takes it. */
const MISSED_WINS = `${LAST_ROOKS}&seats=you,0&moves=a5b5+e1f2+b5c5+f2g3+a1i9`;

/** Reviews a game of one turn, which is marked whatever the engine thinks of it, and tries it again. No try is marked. */
async function retry(t, variant, fen, turn) {
  const alter = (reply) => ("played" in reply ? { ...reply, label: reply.played === turn ? "mistake" : null } : reply);
  const user = await visit(t, `#variant=${variant}&seats=you&fen=${fen}&moves=${turn}`, { alter });
  await user.press("Review the game");
  await user.page.click("#accuracies button:visible");
  await user.expectText("#prompt-title", "Find a better turn (1 of 1)");
  return user;
}

test("a review gives a graph, marks, the better turn and accuracies", async (t) => {
  const user = await visit(t, MISSED_WINS);
  await user.page.evaluate(() => {
    const bar = document.getElementById("review-progress");
    window.progress = new Set();
    new MutationObserver(() => bar.hidden || window.progress.add(`${bar.value}/${bar.max}`)).observe(bar, {
      attributes: true,
    });
  });
  await user.press("Review");
  const last = ask([`position variant hexachess fen Ra1,Pa5/Pe1,Ri9 1 14,13 moves ${await user.turns()}`, "review"]).at(
    -1,
  );
  const accuracies = last
    .split(" ")
    .slice(2)
    .map((figure) => `${Math.round(figure)}%`);
  await user.waitFor(() => user.page.locator(".accuracy").allTextContents(), accuracies);
  assert.deepEqual(await user.page.evaluate(() => [...window.progress].slice(0, 3)), ["0/5", "1/5", "2/5"]);
  assert.deepEqual(await user.page.locator("[data-turn]").allTextContents(), [
    "a5b5??",
    "e1f2??",
    "b5c5??",
    "f2g3??",
    "a1i9",
  ]);
  assert.equal(await user.page.locator("#graph .dot").count(), 4);

  await user.page.click("#graph", { position: { x: 90, y: 50 } });
  await user.expectText("#prompt-detail", "A blunder by Black. Better was i9 takes the rook on a1.");
  await user.expectArrows(["i9a1"]);
  await user.expectChances("Chances: White 100%, Black 0%, Draw 0%");
  await user.screenshot("review");
  await user.press("Show better");
  await user.expectText("#prompt-title", "Black wins");
  await user.expectSideTurns("i9a1");
});

test("Try again goes through a player's mistakes, and judges each try", async (t) => {
  const user = await visit(t, `${MISSED_WINS}&analysis=1`, { ...phone(360, 740), colorScheme: "dark" });
  await user.press("Review the game");
  await user.press("Try White's mistakes again");
  await user.expectText("#prompt-title", "Find a better turn (1 of 2)");
  await user.waitFor(async () => (await user.page.locator("#prompt").boundingBox()).y >= 0, true);
  await user.expectArrows([]);
  await user.tap("a5", "a4");
  await user.expectText("#prompt-title", "That is no better");
  await user.screenshot("try-again", { fullPage: true });
  await user.press("Once more");
  await user.expectText("#prompt-title", "Find a better turn (1 of 2)");
  await user.expectArrows([]);
  await user.tap("a1", "i9");
  await user.expectText("#prompt-title", "That is the best turn");
  await user.press("Next");
  await user.expectText("#prompt-title", "Find a better turn (2 of 2)");
  await user.keys("ArrowLeft");
  await user.expectText("#prompt-title", "Try again is waiting (2 of 2)");
  await user.press("Once more");
  await user.expectText("#prompt-detail", "In the game: b5 to c5.");
  await user.press("Answer");
  await user.expectText("#prompt [role=status]", /^The answer Best was a1 takes the rook on i9\./);
  await user.press("Back to game");
  await user.expectTurns("a5b5 e1f2 b5c5 f2g3 a1i9");
  await user.page.close();
});

test("a try with its relocations in another order is the same mistake", NEEDS_SERVER, async (t) => {
  const fen = "Mb1,Mb2/Ce2,Ma3,Me5/Mb5,Cc6,Md6/Mc4,Mf7/Mf5,Mg5,Cg6/Mb3,Mc3 5 - 5 16";
  const user = await retry(t, "haneto3v3", fen, "g5d5,e5a2,f5c5");
  await user.type("g5d5,f5c5,e5a2");
  await user.expectText("#prompt-title", "That is the same mistake");
});

test("a try that loses gets no praise, though it has no mark", NEEDS_SERVER, async (t) => {
  const fen = "Na2,Ra3,Pc3,Na4,Ra5,Rb5,Pc5,Pd6,Rd8,Pe8/Pd2,Nf2,Rg3,Ne4,Pg5,Ri5,Nf6,Ri6,Ph8,Ni8,Pi9 1 9,10 5 42";
  const user = await retry(t, "hexachess", fen, "b5b6");
  await user.type("c3d4");
  await user.expectText("#prompt-title", /^That is (no better|worse)$/);
});

test("a try that wins is praised, though it is not the engine's own", NEEDS_SERVER, async (t) => {
  const user = await retry(t, "hexachess", "Ra1,Ra5/Pe1,Ri9 1 14,13", "a5b5");
  const titles = [];
  for (const turn of ["a1i9", "a1e1"]) {
    await user.type(turn);
    await user.expectText("#prompt-title", /^That is/);
    titles.push(await user.page.textContent("#prompt-title"));
    await user.keys("ArrowLeft");
  }
  assert.deepEqual(titles.sort(), ["That is better", "That is the best turn"]);
});

test("the graph has the chances that a search gives each position", async (t) => {
  const fen = "Rb4,Rc4,Pa5,Pc5/Pj5,Rj6,Pk7,Pg8,Rg9,Ni10,Ph11,Rj11/Rg5 1 21,21,22 18 84";
  const user = await visit(t, `#variant=hexachess3&seats=you&fen=${fen}&moves=b4b3+g9g11`);
  await user.press("Review the game");
  await user.expectText("#review-summary", "Accuracy");
  const position = `position variant hexachess3 fen ${fen} moves b4b3 g9g11`;
  const replies = ask([position, "setoption name ShowChances value true", "go nodes 100000"], ["--json"]);
  const { chances } = JSON.parse(replies.at(-2));
  const shown = (await user.page.getAttribute("#graph", "aria-label")).match(/\d+(?=%)/g);
  for (const [side, chance] of chances.entries())
    assert.ok(Math.abs(shown[side] - chance / 10) < 3, `${shown} ${chances}`);
});

test("a review is hidden while another line is promoted", async (t) => {
  const user = await visit(t, `${MISSED_WINS}&line=2+a1i9&at=1.3`);
  await user.press("Review the game");
  await user.expectText("#review-summary", "Accuracy");
  await user.press("Promote");
  await user.expectTurns("a5b5 e1f2 a1i9");
  assert.equal(await user.page.isVisible("#review-body"), false);
  await user.press("Review the game");
  await user.press("Try White's mistakes again");
  await user.expectText("#prompt-title", "Find a better turn (1 of 1)");
});

test("a review that was stopped, or that the game has outgrown, says so", async (t) => {
  const moves = "c5d5+g5f5+b3c3+h7g7+d7e7+f3e3+a1b1+i9h9+e9f9+e1d1";
  const user = await visit(t, `#variant=hexachess&seats=you,you&moves=${moves}`);
  await user.page.evaluate(() => ["review", "review-stop"].forEach((id) => document.getElementById(id).click()));
  await user.expectText("#review-summary", /^Stopped: accuracy of only \d of 10 turns$/);
  assert.ok(await user.page.isVisible("#review"));

  await user.go(`${LAST_ROOKS}&seats=you,you&moves=a5b5`);
  await user.press("Review the game");
  await user.expectText("#review-summary", "Accuracy");
  await user.click("e1", "f2");
  await user.expectText("#review-summary", "Accuracy of only 1 of 2 turns");
});

test("on a phone the review stays in sight when it begins", async (t) => {
  for (const name of ["Review the game", "Review"]) {
    const user = await visit(t, MISSED_WINS, phone(390, 720));
    await user.press(name);
    await user.expectText("#review-summary", "Accuracy");
    await user.assertInViewport("#graph");
  }
});

/** Reviews the game on the board, and compares its marks and accuracies with those of `nebuta review`. */
async function assertSameReview(user, record, note) {
  const output = execFileSync(NEBUTA, ["review", "-", "--json"], { input: record, encoding: "utf8" });
  const turns = output.trim().split("\n").map(JSON.parse);
  const { accuracy } = turns.pop();
  await user.expectTurns(turns.map(({ played }) => played).join(" "));
  await user.press("Review the game");
  await user.expectText("#review-summary", "Accuracy");
  await user.expectText("#review-note", note);
  const marks = await user.values("[data-turn]", "class");
  assert.deepEqual(
    marks,
    turns.map(({ label }) => label ?? ""),
  );
  const figures = accuracy.map((figure) => (figure === null ? "–" : `${Math.round(figure)}%`));
  assert.deepEqual(await user.page.locator(".accuracy").allTextContents(), figures);
}

test("a match's opening counts for nobody, from its record and from a report's link", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "nebuta-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const [records, report] = ["games.jsonl", "report.html"].map((name) => join(folder, name));
  const match = "match --variant haneto3v3 --games 2 --each nodes=200 --opening-turns 12 --max-turns 24".split(" ");
  execFileSync(NEBUTA, [...match, "--out", records], { stdio: "ignore" });
  execFileSync(NEBUTA, ["report", records, "--html", report], { stdio: "ignore" });
  const [record] = readFileSync(records, "utf8").split("\n");
  const user = await visit(t, "", DESKTOP);
  await user.paste(record);
  await user.waitFor(() => user.page.url(), /&opening=12&/);
  await user.reload();
  await assertSameReview(user, record, "Not judged: 12 turns of the opening.");
  await user.page.click("#accuracy-method summary");
  await user.screenshot("review-of-a-record");

  await user.go(readFileSync(report, "utf8").match(/href="[^"#]*(#[^"]*variant=[^"]*)"/)[1]);
  await user.waitFor(() => user.page.url(), /&opening=12&/);
});

test("stored records are reviewed as by `nebuta review`: with a stand-in, and with no searches", async (t) => {
  const user = await visit(t);
  for (const [file, note] of [
    ["0.2.0/records.jsonl", "Not judged: 5 turns of the opening and of stand-ins."],
    ["e85cfe6/openings.jsonl", "Not judged: 14 turns of the opening."],
  ]) {
    const [record] = readFileSync(`tests/data/stored/${file}`, "utf8").split("\n");
    await user.paste(record);
    await assertSameReview(user, record, note);
  }
});

test("the board explains accuracy in the manual's words", async (t) => {
  const user = await visit(t);
  const flat = (text) => text.replace(/\s+/g, " ").trim();
  const method = flat(await user.page.textContent("#accuracy-method p"));
  assert.ok(method.length > 100 && flat(readFileSync("docs/analysis.md", "utf8")).includes(method), method);
});
