// A game as the engine has told it. It never changes; playing on gives another.

import { Refusal } from "../engine/connection.js";

/** @import { Board, Status } from "../engine/notation.js" */

/**
 * What a match's record adds to its turns: who played each side, and an ending that the rules may not know.
 * @typedef {{ names: string[], result: string, reason: string }} Billing
 */

/** The reasons that `status` gives. A match has more. */
const RULED_ENDINGS = ["centre", "pips", "survivor", "repetition", "quiet"];

export class Game {
  /**
   * @param {{ board: Board, usualFen: string, frames: Status[] }} replayed Frame n is the status after n turns.
   * @param {Billing | null} billing
   */
  constructor({ board, usualFen, frames }, billing = null) {
    this.board = board;
    this.usualFen = usualFen;
    this.frames = frames;
    this.billing = billing;
    const { phase, result, reason } = frames[this.length];
    if (
      billing &&
      (phase === "over" || RULED_ENDINGS.includes(billing.reason)) &&
      (result !== billing.result || reason !== billing.reason)
    ) {
      throw new Refusal(
        `The record says ${billing.result} (${billing.reason}), but the rules here give ${result}. Is this the variant that it was played in?`,
      );
    }
  }

  /** The number of turns, an open one included. */
  get length() {
    return this.frames.length - 1;
  }

  turns(count = this.length) {
    return this.frames.slice(1, count + 1).map((frame) => frame.last);
  }

  /** As `query game` writes it and `position` takes it. */
  text(count = this.length) {
    return [`variant ${this.board.variant} fen ${this.frames[0].fen} moves`, ...this.turns(count)].join(" ");
  }

  /** The frame at which the turn to be played in frame `at` began. @param {number} at */
  turnStart(at) {
    return at > 0 && this.frames[at].phase === "relocate" ? at - 1 : at;
  }

  /** The first turns, and then others. @param {number} count @param {Status[]} frames */
  branch(count, frames = []) {
    return new Game({ ...this, frames: [...this.frames.slice(0, count + 1), ...frames] });
  }

  /** How it stands decided in a frame, if it does. @param {number} at @returns {{ result: string, reason: string } | null} */
  endingAt(at) {
    if (this.frames[at].phase === "over") return this.frames[at];
    return at === this.length ? this.billing : null;
  }
}
