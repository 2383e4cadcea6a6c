// `Game`, beside the native program.

const assert = require("node:assert/strict");
const { createReadStream, readFileSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");
const { before, test } = require("node:test");
const { PACKAGE, askNative, load, newFolder, run } = require("./installed.cjs");

const OWN = readFileSync("python/tests/own.toml", "utf8");
const ROOKS = { variant: "hexachess", fen: "Ra1/Pe1,Ri9 1 13,0" };
const STUDY = `[Event "Café 🏮"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "Ada"]
[Black "?"]
[Result "1-0"]
[Variant "haneto"]
[Termination "time forfeit"]

{Hi} 1. c1c2 $1 {[%clk 0:01:00] prep} (1. b1b2 {slow}) 1... a3b3 {usual} 1-0

`;

let Game, NebutaError, readPgn, variantNames;
before(async () => ({ Game, NebutaError, readPgn, variantNames } = await load()));

const movetext = (game) => game.toPgn().split("\n\n")[1].replaceAll("\n", " ");

/** Captures what is written as a warning. */
function warnings(t) {
  const { mock } = t.mock.method(console, "warn", () => {});
  return () => mock.calls.map((call) => call.arguments[0]);
}

/** Makes the binary forget every game that it has. */
function crowdOut(game) {
  for (let count = 0; count < 5000; count++) game.copy();
}

async function all(games) {
  const texts = [];
  for await (const game of games) texts.push(game.toPgn());
  return texts;
}

test("random games of every variant go as in the native program, also when they have been forgotten", async (t) => {
  warnings(t);
  const names = await variantNames({ definition: OWN });
  assert.deepEqual(names, askNative([`define ${JSON.stringify(OWN)}`, "query variants"]).at(-1).value);
  let seed = 1;
  const below = (count) => (seed = (seed * 48271) % 2147483647) % count;
  for (const variant of names) {
    const game = await Game.create({ variant, definition: OWN });
    const [commands, statuses] = [[`newgame ${variant}`], [game.status()]];
    for (let step = 1; step <= 300 && !game.isOver(); step++) {
      const [legal, isUndo] = [game.legalActions(), game.turns.length > 1 && below(10) === 0];
      const choices = [
        ["undo 1", () => game.undo()],
        ["undo action 2", () => game.undoAction(2)],
      ];
      const action = legal[below(legal.length)];
      const [command, change] = isUndo ? choices[below(2)] : [`act ${action}`, () => game.act(action)];
      change();
      if (step % 60 === 0) crowdOut(game);
      const status = game.status();
      const { player, side, fen, result, reason } = game;
      const phase = game.isOver() ? "over" : game.isMidTurn() ? "relocate" : "move";
      assert.deepEqual({ ...status, player, side, fen, result, reason, phase, legal: game.legalActions() }, status);
      commands.push(command);
      statuses.push(status);
    }
    const replies = askNative([
      `define ${JSON.stringify(OWN)}`,
      ...commands,
      "query board",
      "query game",
      "query definition",
    ]);
    assert.deepEqual(
      statuses,
      replies.filter(({ type }) => type === "status"),
    );
    assert.deepEqual(
      [game.board(), String(game), game.definition],
      replies.slice(-3).map(({ value }) => value),
    );
    const again = await Game.fromPgn(game.toPgn());
    assert(again.equals(game) && String(again) === String(game));
    assert.equal(game.svg().match(/<title>[a-k]\d+:/g).length, Object.keys(game.pieces()).length);
    assert.doesNotMatch(game.svg(), /<script|url\(/);
  }
});

test("a game ends, is taken back, and has copies of its own", async () => {
  const game = await Game.create(ROOKS);
  const [copy, heard] = [game.copy(), []];
  const leave = game.subscribe(() => heard.push(game.winner));
  assert.deepEqual(game.pieces(), { a1: [1, "R"], e1: [2, "P"], i9: [2, "R"] });
  game.playTurn("a1xi9");
  assert.deepEqual([game.result, game.reason, game.turns, game.legalActions()], ["p1win", "pips", ["a1i9"], []]);
  assert(!game.equals(copy) && copy.fen === game.firstFen);
  game.undo();
  leave();
  game.undo(0);
  assert(
    game.equals(copy) &&
      !game.equals(await Game.create({ ...ROOKS, definition: "[hexachess]\nbase='hexachess'\nquiet_limit=9" })),
  );
  assert.deepEqual(heard, [1, null]);
  assert(game.board() === copy.board() && Object.isFrozen(game.board().cells[0]));
});

test("a text of several turns can be taken back in part, and then forgotten", async () => {
  const game = await Game.create();
  game.play("c1c2 a3b3 b1d3,c2b5,done a2a3");
  game.undoAction(2);
  game.play("done");
  crowdOut(game);
  assert.deepEqual(game.turns, ["c1c2", "a3b3", "b1d3,done"]);
});

test("a refusal has the protocol's code and cause, and changes nothing", async () => {
  const game = await Game.create();
  game.play("c1c2 a3b3");
  for (const [change, error] of [
    [() => game.play("b1b2 b3b4 b2d4"), { code: "illegal-move", cause: "no-such-cell", cell: "d4", place: 3 }],
    [() => game.playTurn("b1d3"), { code: "illegal-move", cause: "turn-unfinished" }],
    [() => game.act("b1b2 b3b4"), { code: "illegal-move", cause: "turn-ended" }],
    [() => game.play("\ud800"), { code: "syntax", cause: null }],
    [() => game.undo(3), { code: "nothing-to-undo" }],
    [() => game.undoAction(2 ** 32), { code: "nothing-to-undo" }],
    [() => game.undo(-1), { code: "syntax" }],
    [() => game.play(), TypeError],
    [() => new Game(), /Game.create/],
  ])
    assert.throws(change, error);
  assert.deepEqual(game.turns, ["c1c2", "a3b3"]);
  for (const [options, error] of [
    [{ variant: "chess" }, { code: "unknown-variant", cause: "no-such-variant", word: "chess" }],
    [{ fen: "Mb1/Ma2 1 -" }, { code: "bad-position", cause: "team-count" }],
    [{ definition: "[mine]\nbase = 3" }, { code: "bad-variant", message: /line 2/ }],
    [{ pgn: "" }, { code: "no-game" }],
    [{ pgn: "1. c1c3" }, { code: "bad-game" }],
    [{ pgn: "1. c1c2", fen: ROOKS.fen }, { code: "bad-option" }],
    [{ varient: "hexachess" }, NebutaError],
    ["hexachess", TypeError],
  ])
    await assert.rejects(Game.create(options), error);
});

test("a definition alone gives its first variant, with a warning if nobody can win it", async (t) => {
  const warned = warnings(t);
  const game = await Game.create({ definition: "\ufeff[hopeless]\r\nbase = 'haneto3'\rcentre_to_win = 4" });
  assert.equal(game.variant, "hopeless");
  assert.match(warned().join(), /^hopeless can never be won/);
});

test("whole turns come as they are asked for, while the game goes on and other lists are begun", async () => {
  const fen = "Mb3,Mc1/Mc3,Ma3/Me7,Mf7/Md3,Mg6 1 -";
  const [game, turns] = [await Game.create({ fen }), []];
  const [list, other] = [game.legalTurns(), game.copy()];
  game.play("b3e3");
  for (const turn of list) {
    if (turns.push(turn) % 100 !== 0) continue;
    for (let count = 0; count < 20; count++) other.legalTurns().next();
    crowdOut(game);
  }
  const native = askNative([`position fen ${fen}`, "legal turns"]).flatMap(({ turn }) => turn ?? []);
  assert(native.length > 300);
  assert.deepEqual(turns, native);
});

test("a million games, and a thousand variants, need no more memory than the first of them", () => {
  const script = `
    const { Game } = require(${JSON.stringify(PACKAGE)});
    const used = () => (gc(), process.memoryUsage().heapUsed + process.memoryUsage().external);
    async function make(from, to) {
      for (let count = from; count < to; count++) {
        const definition = count % 1000 === 0 ? "[own]\\nbase = 'hexachess'\\nquiet_limit = " + (9 + count / 1000) : "";
        (await Game.create({ definition, variant: definition ? "own" : "hexachess" })).play("a1b1");
      }
    }
    make(0, 1e5).then(used).then((before) => make(1e5, 11e5).then(() => console.log(used() - before)));`;
  const { stdout, stderr } = run(process.execPath, ["--expose-gc", "--eval", script]);
  assert(parseInt(stdout) < 2e6, stdout + stderr);
});

test("nothing of a PGN is lost, and a copy has annotations of its own", async () => {
  const game = await Game.create({ pgn: STUDY });
  assert.deepEqual([game.turns, game.result, game.comment], [["c1c2", "a3b3"], "none", "Hi"]);
  assert.deepEqual(game.tags, { Event: "Café 🏮", White: "Ada", Termination: "time forfeit", Result: "1-0" });
  const copy = game.copy();
  [copy.tags.White, copy.annotatedTurns()[0].variations[0][0].comment] = ["Bo", "quick"];
  assert.deepEqual([game.toPgn(), copy.toPgn()], [STUDY, STUDY.replace("Ada", "Bo").replace("slow", "quick")]);
  copy.annotatedTurns()[0].variations.push([{ turn: "c1c3" }]);
  assert.throws(() => copy.toPgn(), { code: "bad-game", message: /c1c3/ });
  const named = await Game.fromPgn(`[FEN "${ROOKS.fen}"]\n1. a1i9`, { variant: "hexachess" });
  assert.deepEqual(named.tags, { Result: "1-0" });
});

test("a line that is left becomes a variation, and its result goes", async () => {
  const game = await Game.fromPgn(STUDY);
  game.undo(2);
  game.play("b1b2");
  assert.equal(movetext(game), "{Hi} 1. b1b2 {slow} (1. c1c2 $1 {[%clk 0:01:00] prep} 1... a3b3 {usual}) *");
  game.undo();
  game.play("c1c2 a3b3");
  assert.equal(game.toPgn(), STUDY);
});

test("a file is read in any form, and a bad game costs only itself", async (t) => {
  const [warned, text, path] = [warnings(t), `${STUDY}[White "Bo"]\n1. c1c3 *\n\n${STUDY}`, join(newFolder(), "a.pgn")];
  const utf16 = Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le");
  writeFileSync(path, text);
  const streams = [createReadStream(path, { highWaterMark: 7 }), createReadStream(path, "utf8")];
  const sources = [text, `\ufeff${text}`, utf16, new Blob([utf16]), ...streams];
  for (const source of sources) assert.deepEqual(await all(readPgn(source)), [STUDY, STUDY]);
  assert.equal(warned().filter((warning) => /game 2, line 14: 'c1c3'/.test(warning)).length, sources.length);
  await assert.rejects(all(readPgn(text, { onError: (error) => assert.fail(error) })), { code: "bad-game" });
  await assert.rejects(all(readPgn(text, { variant: "chess" })), { code: "unknown-variant" });
  await assert.rejects(all(readPgn(createReadStream(`${path}.gone`))), { code: "ENOENT" });
  await assert.rejects(all(readPgn()), TypeError);
  assert.deepEqual(await all(readPgn("")), []);
});

test("a file is read only as far as is needed, and is then closed", async () => {
  let [chunks, isClosed] = [0, false];
  async function* endless() {
    try {
      for (; ; chunks++) yield STUDY;
    } finally {
      isClosed = true;
    }
  }
  for await (const game of readPgn(endless())) if (game) break;
  assert(chunks < 5 && isClosed);
});
