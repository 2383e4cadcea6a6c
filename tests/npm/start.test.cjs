// `start` in Node: what is heard while work runs.

const assert = require("node:assert/strict");
const { readFileSync } = require("node:fs");
const { test } = require("node:test");
const { load } = require("./installed.cjs");

/** Returns `ask`, which sends commands and resolves to the lines up to the first that begins with `last`. */
async function started(t, options) {
  const engine = await (await load()).start(options);
  t.after(engine.close);
  // With the tablebase, work in `haneto` would end before it can be stopped.
  engine.send("setoption name TablePath value none");
  const unread = [];
  let onLine = () => {};
  engine.onLine((line) => (unread.push(line), onLine()));
  return async function ask(commands, last) {
    engine.send(commands);
    for (const lines = []; ;) {
      while (unread.length === 0) await new Promise((resume) => (onLine = resume));
      const end = unread.findIndex((line) => line.startsWith(last));
      for (const line of unread.splice(0, end + 1 || unread.length)) lines.push(line);
      if (end >= 0) return lines;
    }
  };
}

const has = (lines, start) => lines.some((line) => line.startsWith(start));
const nodesOf = (lines) => Number(lines.at(-2).match(/ nodes (\d+)/)[1]);

test("whole games are played", async (t) => {
  const ask = await started(t, { json: true });
  const last = async (commands, type) => JSON.parse((await ask(commands, `{"type":"${type}"`)).at(-1));
  for (const variant of ["haneto", "haneto3v3", "hexachess", "hexachess3"]) {
    let status = await last(`newgame ${variant}`, "status");
    while (status.phase !== "over") {
      const { move } = await last("go nodes 300", "bestmove");
      status = JSON.parse((await ask(`turn ${move}`, "{"))[0]);
      assert.equal(status.last, move);
    }
    assert.match(status.result, /^(p\dwin|draw)$/);
  }
});

test("a search answers isready, is stopped, and keeps its memory", async (t) => {
  const ask = await started(t);
  const cold = nodesOf(await ask("newgame hexachess\ngo depth 7", "bestmove"));
  for (const variant of ["haneto", "hexachess3", "hexachess"]) {
    await ask(`newgame ${variant}\ngo infinite`, "info depth 10");
    assert(!has(await ask("isready\nquery player", "response 1"), "bestmove"));
    await ask("stop", "bestmove");
  }
  // With a cleared hash the count would be the very same. How much is saved depends on where the search was stopped.
  assert.notEqual(nodesOf(await ask("go depth 7", "bestmove")), cold);
  const first = nodesOf(await ask("newgame hexachess\ngo depth 10", "bestmove"));
  const second = nodesOf(await ask("go depth 10", "bestmove"));
  assert(second < first / 2, `${second} against ${first}`);
});

test("a search with nothing left to look at waits for stop, or for its ponder hit", async (t) => {
  const ask = await started(t);
  await ask("position variant hexachess fen Ra1/Pe1,Ri9 1 13,0\ngo infinite", "info");
  assert(!has(await ask("isready", "readyok"), "bestmove"));
  assert.equal((await ask("stop", "bestmove")).at(-1), "bestmove a1i9");
  assert(!has(await ask("newgame\ngo ponder movetime 1\nisready", "readyok"), "bestmove"));
  await ask("ponderhit", "bestmove");
});

test("perft, a review and a list of turns are stopped", async (t) => {
  const ask = await started(t);
  await ask("newgame hexachess\ngo perft 20\nisready", "readyok");
  assert.match((await ask("stop\nisready", "readyok")).join(), /info string .*stopped/);

  await ask("newgame haneto\nmove c1c2 a3b3\nreview nodes 1000000000000\nisready", "readyok");
  assert.deepEqual(await ask("stop", "review accuracy"), ["review accuracy - -"]);

  const fiveJumped = "Ma4,Mb1/Mb4,Ma2/Mc4,Mb5/Md4,Me7/Me4,Mg5/Mf4,Me2 1 -";
  const variants = readFileSync("tests/data/odd_variants.toml", "utf8");
  await ask(`define ${JSON.stringify(variants)}\nposition variant haneto-full fen ${fiveJumped}\ngo infinite`, "info");
  await ask("legal turns", "turn ");
  const ends = (await ask("stop\nisready", "readyok")).filter((line) => !/^(turn|info) /.test(line));
  assert.match(ends.sort().join(), /^bestmove \S+,readyok,turns stopped$/);
});

test("threads, files and too much memory are refused", async (t) => {
  const ask = await started(t);
  const refusal = async (name, value) => (await ask(`setoption name ${name} value ${value}\nisready`, "readyok"))[0];
  assert.match(await refusal("Threads", 2), /^error bad-option Threads .* 1 to 1,/);
  assert.match(await refusal("Hash", 4096), /^error bad-option Hash .* 1 to 256,/);
  assert.equal(await refusal("Hash", 64), "readyok");
  for (const name of ["VariantPath", "EvalFile", "TablePath"]) assert.match(await refusal(name, "a"), /not read files/);
});

test("a listener can leave, and none hears of a closed engine", async () => {
  const [engine, heard] = [await (await load()).start(), []];
  const leave = engine.onLine((line) => (heard.push(line), leave()));
  assert.throws(() => engine.send(1), TypeError);
  await new Promise((resume) => {
    engine.onLine((line) => (heard.push(line), line === "response 1" && resume(engine.close())));
    engine.send("isready\nquery player\nisready\ngo infinite");
  });
  await new Promise(setImmediate);
  assert.deepEqual(heard, ["readyok", "readyok", "response 1"]);
});
