// `Engine`, in a worker and over a socket.

const assert = require("node:assert/strict");
const { spawn } = require("node:child_process");
const { getEventListeners, once } = require("node:events");
const { createInterface } = require("node:readline");
const { after, before, describe, test } = require("node:test");
const { NEBUTA, askNative, load } = require("./installed.cjs");

const ROOKS = "Ra1/Pe1,Ri9 1 13,13";

let Engine, Game, server;
before(async () => {
  ({ Engine, Game } = await load());
  server = await serve();
});
after(() => server?.child.kill());

async function serve() {
  const child = spawn(NEBUTA, ["serve", "--port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
  const [address] = await once(createInterface({ input: child.stdout }), "line");
  return { child, address };
}

const hexachess = (fen) => Game.create({ variant: "hexachess", fen });
const codesOf = async (calls) => (await Promise.allSettled(calls)).map(({ reason }) => reason?.code);

/** A search that goes on until it is stopped. `hasBegun` resolves at its first line. */
function endless(engine, game, options) {
  let search;
  const hasBegun = new Promise((onLine) => (search = engine.search(game, { infinite: true, onLine, ...options })));
  return { search, hasBegun };
}

for (const [name, open] of [
  ["in a worker", (options) => Engine.create(options)],
  ["over a socket", (options) => Engine.connect(server.address, options)],
]) {
  async function started(t, options) {
    const engine = await open(options);
    t.after(() => engine.close());
    return engine;
  }

  describe(name, () => {
    test("it has the native program's lines, evaluation and review", async (t) => {
      const [engine, game, heard] = [
        await started(t, { multiPv: 3 }),
        await Game.create({ variant: "hexachess3" }),
        [],
      ];
      for (let turn = 0; turn < 4; turn++) game.play(game.legalActions().at(-1));
      const best = await engine.search(game, { nodes: 5000, onLine: (line) => heard.push(line) });
      const options = ["MultiPV value 3", "ShowChances value true", "UCI_ShowWDL value true", "Ponder value true"];
      const setUp = [...options.map((option) => `setoption name ${option}`), `position ${game}`];
      const native = askNative([...setUp, "go nodes 5000", "eval"]);
      const essence = ({ pv, score, chances, wdl, multipv, nodes }) => [pv, score.cp, chances, wdl, multipv, nodes];
      assert.deepEqual(heard.map(essence), native.slice(0, -2).map(essence));
      assert.deepEqual(best, {
        ...heard.at(-3),
        lines: heard.slice(-3),
        turn: native.at(-2).move,
        ponder: native.at(-2).ponder,
      });
      assert.deepEqual(await engine.evaluate(game), native.at(-1).cp);

      const [judged, replies] = [[], askNative([...setUp, "review nodes 500"])];
      const { turns, accuracy } = await engine.review(game, { nodes: 500, onTurn: (turn) => judged.push(turn) });
      assert.deepEqual(
        [...turns, { accuracy }].map((fields) => ({ type: "review", ...fields })),
        replies,
      );
      assert.deepEqual(judged, turns);
    });

    test("a bot plays whole games, on the rules that each has", async (t) => {
      const bot = (await started(t)).bot({ nodes: 200 });
      const definition = "[hexachess]\nbase = 'hexachess'\nknight.leaps = [[3, 1]]";
      for (const options of [{ variant: "haneto3v3" }, { definition }, { variant: "hexachess" }]) {
        const game = await Game.create(options);
        const first = await bot(game);
        while (!game.isOver()) game.playTurn(await bot(game));
        await assert.rejects(bot(game), { code: "game-over", cause: "game-over" });
        assert.equal(game.turns[0], first);
      }
    });

    test("it takes every limit, and finishes an open turn", async (t) => {
      const [engine, game] = [await started(t), await Game.create({ variant: "haneto4" })];
      const { mock } = t.mock.method(console, "warn", () => {});
      game.play("c1c2 a3b3 e7e6 g5f5 b1d3");
      const limits = { clocks: [50.5, null, 1e30, 1, 1], increments: [1], movestogo: 9, depth: Infinity };
      assert.equal((await engine.search(game, { ...limits, searchmoves: ["c2 b5"] })).turn, "c2b5");
      assert.match(mock.calls[0].arguments[0], /^p5time is ignored/);
      assert.deepEqual((await engine.search(await hexachess(ROOKS), { mate: 1 })).score, { cp: null, mate: 1 });
    });

    test("a game may be longer than a line of the protocol", async (t) => {
      const game = await Game.create({ definition: "[endless]\nbase = 'haneto'\nrepetitions = 0\nquiet_limit = 0" });
      game.play(`${"b1b2 a3b3 b2b1 b3a3 ".repeat(60_000)} c1c2`);
      game.playTurn((await (await started(t)).search(game, { depth: 1 })).turn);
    });

    test("what is refused leaves it ready", async (t) => {
      const [engine, game] = [await started(t), await hexachess()];
      const calls = [
        engine.configure({ hash: 0 }),
        engine.configure({ multipv: 2 }),
        engine.configure({ seed: "1\nquit" }),
        engine.search(game, { searchmoves: ["a1a9"] }),
        engine.search(game, { nodes: "1\nquit" }),
        engine.search(game, { moveTime: 1 }),
        open({ threads: 99 }),
      ];
      const option = "bad-option";
      assert.deepEqual(await codesOf(calls), [option, option, option, "illegal-move", "syntax", option, option]);
      await assert.rejects(engine.search({ nodes: 1 }), /takes a Game/);
      assert.equal((await engine.search(game, { depth: 2 })).depth, 2);
    });

    test("calls that overlap are served in order, each with the game as it was", async (t) => {
      const [engine, game, order] = [await started(t), await hexachess(ROOKS), []];
      const calls = [engine.search(await hexachess(), { nodes: 50_000 }), engine.search(game, { depth: 1 })];
      game.play("a1b2");
      calls.push(
        engine.configure({ multiPv: 2 }),
        engine.search(game, { depth: 1 }),
        engine.review(game, { depth: 1 }),
      );
      const [, first, , second, review] = await Promise.all(
        calls.map((call, index) => call.finally(() => order.push(index))),
      );
      assert.deepEqual(
        [first.turn, second.turn, second.lines.length, review.turns[0].label],
        ["a1i9", "i9b2", 2, "blunder"],
      );
      assert.deepEqual(order, [0, 1, 2, 3, 4]);
    });

    test("a signal ends its own call and no other, whether that runs or waits", async (t) => {
      const [engine, game] = [await started(t), await hexachess()];
      const [running, waiting, unused] = [0, 1, 2].map(() => new AbortController());
      const { search, hasBegun } = endless(engine, game, { signal: running.signal });
      const review = engine.review(game, { signal: waiting.signal });
      const last = engine.search(game, { depth: 6, signal: unused.signal });
      await hasBegun;
      waiting.abort("not now");
      await assert.rejects(review, (reason) => reason === "not now");
      running.abort();
      await assert.rejects(search, { name: "AbortError" });
      assert.equal((await last).depth, 6);
      await assert.rejects(engine.search(game, { signal: running.signal }), { name: "AbortError" });
      assert.deepEqual(getEventListeners(unused.signal, "abort"), []);
    });

    test("stop and ponderHit reach a search, also one that has yet to begin", async (t) => {
      const [engine, game] = [await started(t), await hexachess()];
      const [first, second] = [endless(engine, game), endless(engine, game)];
      await first.hasBegun;
      engine.stop();
      const pondering = engine.search(game, { ponder: true, depth: 5 });
      engine.ponderHit();
      for (const { turn } of await Promise.all([first.search, second.search])) game.copy().playTurn(turn);
      assert((await pondering).depth >= 5);
    });

    test("an error of onLine stops the search, and is the call's", async (t) => {
      const [engine, game] = [await started(t), await hexachess()];
      await assert.rejects(engine.search(game, { infinite: true, onLine: () => assert.fail("mine") }), /mine/);
      assert.equal((await engine.evaluate(game)).length, 2);
    });

    test("it knows exact values in haneto", async (t) => {
      const [engine, game] = [await started(t), await Game.create({ fen: "Mb3,Me4/Ma3,Mc3/Cc4,Md5,Me5/Mg5,Mg6 1 -" })];
      assert.deepEqual(await engine.value(await Game.create()), { outcome: "draw", turns: null });
      assert.deepEqual((await engine.actionValues(game)).b3d3, { outcome: "win", turns: 1 });
      assert.deepEqual(
        [await engine.value(await hexachess()), await engine.actionValues(await hexachess())],
        [null, {}],
      );
    });

    test("close rejects what waits, and all that comes later", async (t) => {
      const [engine, game] = [await started(t), await hexachess()];
      const { search, hasBegun } = endless(engine, game);
      const waiting = engine.clear();
      await hasBegun;
      engine.close();
      assert.deepEqual(await codesOf([search, waiting, engine.evaluate(game)]), ["closed", "closed", "closed"]);
    });
  });
}

test("a worker that dies, and a server that does, reject what was waiting", async (t) => {
  const [game, own, thread] = [await hexachess(), await serve(), once(process, "worker")];
  t.after(() => own.child.kill());
  const [local, remote] = [
    await Engine.create(),
    await Engine.connect(`${own.address.replace("http", "ws")}/engine?json`),
  ];
  const [worker] = await thread;
  t.after(() => [local, remote].forEach((engine) => engine.close()));
  for (const [engine, kill] of [
    [local, () => worker.terminate()],
    [remote, () => own.child.kill("SIGKILL")],
  ]) {
    const { search, hasBegun } = endless(engine, game);
    const codes = codesOf([search, engine.review(game)]);
    await hasBegun.then(kill);
    assert.deepEqual(await codes, ["closed", "closed"]);
  }
  await assert.rejects(Engine.connect(own.address), { code: "not-loaded", message: /Run `nebuta serve`/ });
  await assert.rejects(Engine.connect("6328"), { code: "syntax" });
});
