// Measures the npm package's `Game` beside npm's `ffish`, on the same random games of Hexachess.
// Usage: node scripts/bench_game.mjs, after js/build.sh

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { Game } from "../js/index.js";

const [GAMES, ROUNDS] = [200, 5];

/** @typedef {{ legalMoves(): string, push(move: string): boolean, delete(): void }} FairyBoard */

/** @returns {Promise<{ Board: new (variant: string, fen: string) => FairyBoard }>} */
async function loadFairy() {
  // It would fetch a path, which Node does not take.
  Reflect.deleteProperty(globalThis, "fetch");
  const ffish = createRequire(new URL("../js/", import.meta.url))("ffish");
  await new Promise((resolve) => (ffish.onRuntimeInitialized = resolve));
  const rules = readFileSync(new URL("../tests/clients/pyffish_rules.py", import.meta.url), "utf8");
  ffish.loadVariantConfig(rules.split('"""')[3].replace("{VARIANT}", "hexachess"));
  return ffish;
}

/** On a board of 9 by 9 squares with walls. @param {Game} game */
function squareFen(game) {
  const pieces = game.pieces();
  const rows = [8, 7, 6, 5, 4, 3, 2, 1, 0].map((rank) =>
    [..."abcdefghi"].map((name, file) => {
      const [team, letter] = pieces[name + (rank + 1)] ?? [1, Math.abs(file - rank) > 4 ? "*" : "."];
      return team === 1 ? letter : letter.toLowerCase();
    }),
  );
  return `${rows.map((row) => row.join("").replace(/\.+/g, ({ length }) => String(length))).join("/")} w - - 0 1`;
}

const [{ Board }, start] = [await loadFairy(), await Game.create({ variant: "hexachess" })];
const fen = squareFen(start);

let seed = 1;
const games = Array.from({ length: GAMES }, () => {
  const [game, board] = [start.copy(), new Board("hexachess", fen)];
  while (!game.isOver()) {
    const legal = game.legalActions();
    assert.deepEqual(board.legalMoves().split(" ").sort(), legal);
    const move = legal[(seed = (seed * 48271) % 2147483647) % legal.length];
    game.play(move);
    board.push(move);
  }
  board.delete();
  return game.turns;
});

/** Each lists the legal moves as an array, and plays one. @type {Record<string, (moves: string[]) => void>} */
const PLAYERS = {
  nebuta(moves) {
    const game = start.copy();
    for (const move of moves) {
      game.legalActions();
      game.play(move);
    }
  },
  ffish(moves) {
    const board = new Board("hexachess", fen);
    for (const move of moves) {
      board.legalMoves().split(" ");
      board.push(move);
    }
    board.delete();
  },
};

// The best round of each, since other work on the machine only ever slows one.
const [count, speeds] = [games.flat().length, [0, 0]];
for (let round = 0; round < ROUNDS; round++) {
  for (const [place, play] of Object.values(PLAYERS).entries()) {
    const started = process.cpuUsage();
    games.forEach(play);
    speeds[place] = Math.max(speeds[place], Math.round((1e6 * count) / process.cpuUsage(started).user));
  }
}
console.log(`${GAMES} games of ${count} moves in all, with the same legal moves in both`);
console.log(
  `moves a second of processor time: nebuta ${speeds[0]}, ffish ${speeds[1]}, ${(speeds[0] / speeds[1]).toFixed(1)} times`,
);
