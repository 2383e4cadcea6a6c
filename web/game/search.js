// The one search that runs at a time: an engine's turn, a hint or analysis.

import { ConnectionLost, sleep } from "../engine/connection.js";

/** @import { Engine, Setup } from "../engine/engine.js" */
/** @import { PvLine } from "../engine/notation.js" */

export const FULL_SKILL = 20;
export const DEFAULT_LEVEL = 3;
export const ANALYSIS_LINES = 3;

/** @typedef {{ level: number, lines: number, ms: number }} SearchSettings */

/**
 * @typedef {object} Callbacks
 * @property {((values: Record<string, string>) => void) | null} onValues If the exact values are wanted.
 * @property {(line: PvLine) => void} onLine
 * @property {(turn: string) => void} onBest
 */

/** @param {number} level @returns {SearchSettings} */
export const settingsForLevel = (level) => ({ level, lines: 1, ms: level === FULL_SKILL ? 1500 : 500 });
/** @type {SearchSettings} */
export const HINT = { level: FULL_SKILL, lines: 1, ms: 800 };
/** It has a limit, so that a forgotten tab does not keep a core busy. @type {SearchSettings} */
export const ANALYSIS = { level: FULL_SKILL, lines: ANALYSIS_LINES, ms: 60_000 };

/** A forced turn is found at once, but the one before it should be seen first. */
export const MIN_TURN_MS = 450;

/** @param {PvLine} line */
export const firstActionOf = ({ turns }) => turns[0].split(",")[0];

/** The higher, the better for the mover, as the page shows it: with three sides or more, by the chance. @param {PvLine} line @param {number} side */
function sortKeyOf({ score, chances }, side) {
  if ("mate" in score) return 1e9 / score.mate;
  return chances.length > 2 ? chances[side - 1] : score.cp;
}

/**
 * Lines come one at a time, so those of two depths meet. They stay distinct, and in order.
 * @param {PvLine[]} lines @param {PvLine} line @param {number} side The mover's.
 */
export function withLine(lines, line, side) {
  const others = lines.filter((other) => other.rank !== line.rank && firstActionOf(other) !== firstActionOf(line));
  return [...others, line].sort((a, b) => sortKeyOf(b, side) - sortKeyOf(a, side) || a.rank - b.rank);
}

export class Searcher {
  #enqueue;
  /** The engine whose search is still wanted, wrapped so that no two searches are alike. @type {{ engine: Engine } | null} */
  #wanted = null;
  /** Without a new seed, a level would play the same game every time. */
  #seed = 0;

  /** @param {(task: () => Promise<void>) => Promise<void>} enqueue Runs a task when the engine is free. */
  constructor(enqueue) {
    this.#enqueue = enqueue;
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
   * @param {Engine} engine @param {Setup} setup @param {SearchSettings} settings
   * @param {Callbacks} callbacks
   */
  async start(engine, setup, settings, { onValues, onLine, onBest }) {
    this.cancel();
    const mine = (this.#wanted = { engine });
    const isWanted = () => this.#wanted === mine;
    try {
      await this.#enqueue(async () => {
        if (isWanted()) await engine.prepare(setup, { ...settings, seed: this.#seed });
        const values = isWanted() && onValues && (await engine.values());
        if (values && isWanted()) onValues(values);
      });
      if (!isWanted()) return;
      const best = engine.search(`movetime ${settings.ms}`, (line) => isWanted() && onLine(line));
      const [turn] = await Promise.all([best, sleep(MIN_TURN_MS)]);
      if (isWanted()) onBest(turn);
    } catch (error) {
      if (!(error instanceof ConnectionLost)) throw error;
    }
  }
}
