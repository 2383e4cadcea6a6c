// Measures the npm package beside the native program. Usage: node scripts/bench_wasm.mjs [NEBUTA], after js/build.sh

import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { start } from "../js/index.js";

/** @import { TextEngine } from "../js/index.d.ts" */

const VARIANTS = ["haneto", "haneto3v3", "hexachess", "hexachess3"];
const [ROUNDS, NODES] = [5, 500_000];

/** @returns {TextEngine} */
function startNative() {
  const child = spawn(process.argv[2] ?? "nebuta", ["--json"], { stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface({ input: child.stdout });
  return {
    send: (line) => child.stdin.write(`${line}\n`),
    onLine: (listener) => (lines.on("line", listener), () => lines.off("line", listener)),
    close: () => child.stdin.end(),
  };
}

/** @param {TextEngine} engine @param {string} commands @param {string} lastType @returns {Promise<{ ms: number, nodes: number }>} */
function timed(engine, commands, lastType) {
  return new Promise((resolve) => {
    const started = performance.now();
    let nodes = 0;
    const stopListening = engine.onLine((line) => {
      const reply = JSON.parse(line);
      nodes = reply.nodes ?? nodes;
      if (reply.type !== lastType) return;
      stopListening();
      resolve({ ms: performance.now() - started, nodes });
    });
    engine.send(commands);
  });
}

const beforeStart = performance.now();
const wasm = await start({ json: true });
console.log(`readyok after ${(performance.now() - beforeStart).toFixed(0)} ms`);
const download = gzipSync(readFileSync(new URL("../js/dist/wasm.embedded.js", import.meta.url))).length;
console.log(`${(download / 1e6).toFixed(2)} MB with gzip`);

const native = startNative();
// With it `haneto` needs no search.
[wasm, native].forEach((engine) => engine.send("setoption name TablePath value none"));
for (const variant of VARIANTS) {
  // The best round of each, since other work on the machine only ever slows one.
  const [speeds, stops] = [[0, 0], [0]];
  for (let round = 0; round < ROUNDS; round++) {
    for (const [place, engine] of [wasm, native].entries()) {
      await timed(engine, `newgame ${variant}`, "status");
      const { ms, nodes } = await timed(engine, `go nodes ${NODES}`, "bestmove");
      speeds[place] = Math.max(speeds[place], nodes / ms);
    }
    wasm.send("go infinite");
    await sleep(200);
    stops.push((await timed(wasm, "stop", "bestmove")).ms);
  }
  const [own, other, share, stop] = [...speeds, (100 * speeds[0]) / speeds[1], Math.max(...stops)].map(Math.round);
  console.log(`${variant}: ${own} knps against ${other}, ${share}%; stop takes up to ${stop} ms`);
}
[wasm, native].forEach((engine) => engine.close());
