// A link means one game, on any server and however it was sent.

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const { mkdtempSync, readFileSync, rmSync, writeFileSync } = require("node:fs");
const { tmpdir } = require("node:os");
const { join } = require("node:path");
const { after, test } = require("node:test");
const { CONNECTION_ERRORS, NEBUTA, NEEDS_SERVER, TWO_PEOPLE, setUp, startServer } = require("./harness.cjs");

const visit = setUp();
const folder = mkdtempSync(join(tmpdir(), "nebuta-"));
after(() => rmSync(folder, { recursive: true }));

/** It goes on after a capture. */
const CAPTURE = "c5d5 g5f5 d5e5 f5e5 b3c3";
const ONE_PIP = '[hexachess]\nbase = "hexachess"\npips_to_win = 1\n';

test(
  "a link, a report's link and an earlier game keep the built-in rules on a server that changes them",
  NEEDS_SERVER,
  async (t) => {
    const [variants, records, report] = ["changed.toml", "games.jsonl", "report.html"].map((name) =>
      join(folder, name),
    );
    writeFileSync(variants, `${ONE_PIP}[haneto]\nbase = "haneto"\nbridged = "d4"\ncorrects_board = true`);
    const match = "match --variant hexachess --games 2 --each nodes=50".split(" ");
    execFileSync(NEBUTA, [...match, "--out", records], { stdio: "ignore" });
    execFileSync(NEBUTA, ["report", records, "--html", report], { stdio: "ignore" });
    const [, reported] = readFileSync(report, "utf8").match(/href="[^"#]*(#[^"]*variant=[^"]*)"/);

    let server = await startServer("--port", "0");
    t.after(() => server.stop());
    const { address } = server;
    const user = await visit(t, `#variant=hexachess&seats=you,you&moves=${CAPTURE}`, {
      address,
      expectedError: CONNECTION_ERRORS,
    });
    const link = await user.page.evaluate(() => location.hash);
    await user.go("variant=haneto3v3&seats=you&moves=b1b2");
    await user.page.goto("about:blank");
    await server.stop();
    server = await startServer("--port", new URL(address).port, "--variants", variants);

    await user.page.goto(`${address}/${link}`);
    await user.expectText("#rules-warning", /^The server's hexachess has changed/);
    await user.expectText("#prompt-title", "Black to move");
    await user.openEarlier("3 v 3");
    await user.expectText("#rules-warning", /^The server's haneto3v3 has changed/);
    assert.doesNotMatch(await user.page.textContent("#rules"), /across a gap/);
    await user.go(reported);
    await user.expectText("#rules-warning", /^The server's hexachess has changed/);
    await user.expectText("#goal", /15 pips/);

    // A link that says nothing of its rules has the server's.
    await user.go("variant=hexachess&seats=you,you");
    await user.expectText("#goal", /1 pip\b/);
    await user.page.close();
  },
);

test("the rules that a link brings go with its game", async (t) => {
  const user = await visit(t);
  const definition = encodeURIComponent(`${ONE_PIP}[extra]\nbase = "haneto"`);
  for (const isReplaced of [true, false]) {
    await user.go(`variant=hexachess&seats=you,you&definition=${definition}`);
    await user.expectText("#goal", /1 pip\b/);
    if (isReplaced) await user.startGame("haneto3");
    await user.paste(`variant hexachess startpos moves ${CAPTURE}`);
    await user.expectTurns(CAPTURE);
    await user.expectText("#goal", /15 pips/);
  }
  await user.paste("variant extra startpos");
  await user.expectText("#import-notice", /no variant 'extra'/);
});

test("a link opens with the escapes of HTML in it, and one with no game says so", async (t) => {
  const user = await visit(t, "#variant=haneto&amp;seats=you,you&amp;amp;moves=c1c2+a3b3");
  await user.expectTurns("c1c2 a3b3");
  await user.page.evaluate(() => (location.hash = "moves=b1b2"));
  await user.expectText("#notice", "The link was not opened. It names no variant and no puzzle.");
});

test("a link is found among words and punctuation", async (t) => {
  const user = await visit(t);
  const link = `http://localhost:1/${TWO_PEOPLE}&moves=c1c2+a3b3`;
  for (const text of [
    `(${link})`,
    `${link}.`,
    `Look at game #2: ${link}, please!`,
    `${link}\nYour move.`,
    `${link}\nb1b2 is my idea`,
    `[my game](${link})`,
    `“${link.replaceAll("&", "&amp;")}”`,
  ]) {
    await user.go("variant=hexachess&seats=you,you");
    await user.paste(text);
    await user.expectTurns("c1c2 a3b3");
  }
});

test("friends play by sending the link, which opens turned towards the player to move", async (t) => {
  const user = await visit(t, `${TWO_PEOPLE}&flipped=1`, { permissions: ["clipboard-read", "clipboard-write"] });
  const isNearest = async (own, other) => (await user.centreOf(own))[1] > (await user.centreOf(other))[1];
  await user.page.evaluate(() => delete Navigator.prototype.share);
  await user.clickTurn("c1c2");
  await user.press("Send the link");
  await user.expectText("#notice", "The link is copied.");
  await user.go(new URL(await user.page.evaluate(() => navigator.clipboard.readText())).hash);
  assert.ok(await isNearest("a2", "b1"));
  await user.clickTurn("a3b3");
  assert.ok(await isNearest("a2", "b1"));
  await user.press("Flip");
  await user.reload();
  assert.ok(await isNearest("b1", "a2"));
  assert.match(await user.sendLink(), /&moves=c1c2\+a3b3&builtin=1$/);
});

test("a picture or a variant file is refused as what it is", async (t) => {
  const user = await visit(t);
  await user.page.setInputFiles("#file", "docs/board.png");
  await user.expectText("#import-notice", "board.png is not text, so it holds no game.");
  await user.page.setInputFiles("#file", "tests/data/odd_variants.toml");
  await user.expectText("#import-notice", /^odd_variants\.toml is a variant file/);
  assert.equal(/server|--variants/.test(await user.page.textContent("#import-notice")), !process.env.BOARD);
});

test("a record's stand-in and its adjudication are shown, and kept in its link", async (t) => {
  const user = await visit(t);
  const record = {
    format: 2,
    game: 4,
    opening: 1,
    variant: "hexachess3",
    sides: ["Ada", "Bea", "Cy"],
    turns: ["a1i9"],
  };
  const standIns = [{ side: 1, turn: 1, reason: "crash", detail: "it ended" }];
  const fen = "Ra1/Ri9/Pf1 1 24,0,0";
  await user.paste(
    JSON.stringify({ ...record, fen, result: "none", reason: "pips", points: [0, 0.5, 0.5], stand_ins: standIns }),
  );
  await user.waitFor(() => user.page.url(), /standin=1,1,crash/);
  await user.reload();
  await user.expectText("#prompt-title", "No winner");
  await user.expectText("#prompt-detail", "A stand-in won for White, so the others share the point.");
  await user.expectText("#player-1 .note", "Ada · a stand-in plays from turn 1, after a crash");
  await user.paste(
    JSON.stringify({ ...record, fen, turns: [], result: "p1win", points: [1, 0, 0], reason: "adjudication" }),
  );
  await user.expectText("#prompt [role=status]", "White wins The match adjudicated it.");
  const eliminated = {
    fen: "Ra1/-/Pf1 1 0,0,0",
    turns: [],
    result: "p2win",
    points: [0, 1, 0],
    reason: "adjudication",
  };
  await user.paste(JSON.stringify({ ...record, ...eliminated }));
  await user.expectText("#prompt [role=status]", "No winner The match adjudicated it.");
});

test("Send the link sends the game without what was tried, also after the last turn", async (t) => {
  const user = await visit(t, `${TWO_PEOPLE}&moves=c1c2`);
  for (const turn of ["a2b2", "e7e6"]) await user.clickTurn(turn);
  await user.keys("u", "u");
  await user.clickTurn("a3b3");
  await user.expectSideTurns("a2b2 e7e6");
  assert.equal(await user.sendLink(), `${TWO_PEOPLE}&moves=c1c2+a3b3&builtin=1`);
  await user.press("Resign");
  await user.press("Red resigns");
  const resigned = "result=p1win&reason=resignation&forfeit=2";
  assert.equal(await user.sendLink(), `${TWO_PEOPLE}&moves=c1c2+a3b3&${resigned}&builtin=1`);
});

test("a link that is broken over lines anywhere opens whole", async (t) => {
  const user = await visit(t);
  const links = [
    `${TWO_PEOPLE}&moves=c1c2+a3b3+b1d3,c2b5+@a3+@c1&builtin=1`,
    `${TWO_PEOPLE}&moves=c1c2+a3b3+b1d3,c2b5`,
  ];
  const misread = await user.page.evaluate(async (links) => {
    const { linkIn } = await import("./game/import.js");
    const texts = (link, cut) =>
      ["\n", "\r\n", " \n> ", "\n\n"].map((gap) => `See http://a/${link.slice(0, cut)}${gap}${link.slice(cut)}\nBye`);
    return links.flatMap((link) =>
      [...link].flatMap((_, cut) => texts(link, cut)).filter((text) => linkIn(text) !== link),
    );
  }, links);
  assert.deepEqual(misread, []);
  for (const moves of [
    "c1c2+a3b3\n+b1d3,c2b5",
    "c1c2+a3b3+b1d3\r\n,c2b5 Your move!",
    "c1c2 a3b3 b1d3,c2b5&builtin=1",
  ]) {
    await user.go("variant=hexachess&seats=you,you");
    await user.paste(`http://localhost:1/${TWO_PEOPLE}&moves=${moves}`);
    await user.expectTurns("c1c2 a3b3 b1d3,c2b5");
  }
});
