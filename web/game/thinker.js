// The one search that runs at a time: an engine's turn, a hint or analysis.

import { ConnectionLost, sleep } from "../engine/connection.js";

/** @import { Engine, SetUp } from "../engine/engine.js" */
/** @import { Line } from "../engine/notation.js" */

export const FULL_SKILL = 20;
export const BEGINNERS_LEVEL = 3;
export const ANALYSIS_LINES = 3;

/** @typedef {{ level: number, lines: number, ms: number }} Effort */

/**
 * @typedef {object} Callbacks
 * @property {((values: Record<string, string>) => void) | null} onValues If the exact values are wanted.
 * @property {(line: Line) => void} onLine
 * @property {(turn: string) => void} onBest
 */

/** @param {number} level @returns {Effort} */
export const effortAt = (level) => ({ level, lines: 1, ms: level === FULL_SKILL ? 1500 : 500 });
/** @type {Effort} */
export const HINT = { level: FULL_SKILL, lines: 1, ms: 800 };
/** It has an end, so that a forgotten tab does not keep a core busy. @type {Effort} */
export const ANALYSIS = { level: FULL_SKILL, lines: ANALYSIS_LINES, ms: 60_000 };

/** A forced turn is found at once, but the one before it should be seen first. */
export const SHORTEST_MS = 450;

/** The higher, the better for the mover, as the page shows it: with three sides or more, by the chance. @param {Line} line @param {number} side */
function worthOf({ score, chances }, side) {
  if ("mate" in score) return 1e9 / score.mate;
  return chances.length > 2 ? chances[side - 1] : score.cp;
}

/**
 * Lines come one at a time, so those of two depths meet. They stay distinct, and in order.
 * @param {Line[]} lines @param {Line} line @param {number} side The mover's.
 */
export function withLine(lines, line, side) {
  const others = lines.filter(({ rank, turns }) => rank !== line.rank && turns[0] !== line.turns[0]);
  return [...others, line].sort((a, b) => worthOf(b, side) - worthOf(a, side) || a.rank - b.rank);
}

export class Thinker {
  #inOrder;
  /** The engine whose search is still wanted, wrapped so that no two searches are alike. @type {{ engine: Engine } | null} */
  #wanted = null;
  /** Without a new seed, a level would play the same game every time. */
  #seed = 0;

  /** @param {(task: () => Promise<void>) => Promise<void>} inOrder Runs a task when the engine is free. */
  constructor(inOrder) {
    this.#inOrder = inOrder;
  }

  reseed() {
    this.#seed = Math.floor(Math.random() * 2 ** 31);
  }

  cancel() {
    this.#wanted?.engine.stop();
    this.#wanted = null;
  }

  /**
   * No callback is called after a `cancel` or another `start`.
   * @param {Engine} engine @param {SetUp} setUp @param {Effort} effort
   * @param {Callbacks} callbacks
   */
  async start(engine, setUp, effort, { onValues, onLine, onBest }) {
    this.cancel();
    const mine = (this.#wanted = { engine });
    const isWanted = () => this.#wanted === mine;
    try {
      await this.#inOrder(async () => {
        if (isWanted()) await engine.prepare(setUp, { ...effort, seed: this.#seed });
        const values = isWanted() && onValues && (await engine.values());
        if (values && isWanted()) onValues(values);
      });
      if (!isWanted()) return;
      const best = engine.search(`movetime ${effort.ms}`, (line) => isWanted() && onLine(line));
      const [turn] = await Promise.all([best, sleep(SHORTEST_MS)]);
      if (isWanted()) onBest(turn);
    } catch (error) {
      if (!(error instanceof ConnectionLost)) throw error;
    }
  }
}
