// The one search that runs at a time: an engine's turn, a hint or analysis.

import { ConnectionLost } from "../engine/connection.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { Line } from "../engine/notation.js" */

export const FULL_SKILL = 20;
export const ANALYSIS_LINES = 3;

/** @typedef {{ level: number, lines: number, ms: number }} Effort */

/** @param {number} level @returns {Effort} */
export const effortAt = (level) => ({ level, lines: 1, ms: level === FULL_SKILL ? 1500 : 500 });
/** @type {Effort} */
export const HINT = { level: FULL_SKILL, lines: 1, ms: 800 };
/** It has an end, so that a forgotten tab does not keep a core busy. @type {Effort} */
export const ANALYSIS = { level: FULL_SKILL, lines: ANALYSIS_LINES, ms: 60_000 };

/** A forced turn is found at once, but the one before it should be seen first. */
const SHORTEST_MS = 450;

export class Thinker {
  #engine;
  #inOrder;
  /** Stands for the search whose results are still wanted. */
  #wanted = {};
  /** Without a new seed, a level would play the same game every time. */
  #seed = 0;

  /** @param {Engine} engine @param {(task: () => Promise<void>) => void} inOrder Runs a task when the engine is free. */
  constructor(engine, inOrder) {
    this.#engine = engine;
    this.#inOrder = inOrder;
  }

  reseed() {
    this.#seed = Math.floor(Math.random() * 2 ** 31);
  }

  cancel() {
    this.#wanted = {};
    this.#engine.stop();
  }

  /**
   * Neither callback is called after a `cancel` or another `start`.
   * @param {string} game @param {Effort} effort @param {(line: Line) => void} onLine @param {(turn: string) => void} onBest
   */
  start(game, effort, onLine, onBest) {
    this.cancel();
    const mine = this.#wanted;
    const isWanted = () => this.#wanted === mine;
    this.#inOrder(async () => {
      if (isWanted()) await this.#engine.prepare(game, { ...effort, seed: this.#seed });
      if (!isWanted()) return;
      const best = this.#engine.search(effort.ms, (line) => isWanted() && onLine(line));
      Promise.all([best, new Promise((resume) => setTimeout(resume, SHORTEST_MS))]).then(
        ([turn]) => isWanted() && onBest(turn),
        (error) => error instanceof ConnectionLost || Promise.reject(error),
      );
    });
  }
}
