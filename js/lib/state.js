// A game's position and history: in a slot of the binary, and as the texts from which it can be played again.

import { NebutaError } from "./error.js";
import { Weight } from "./rules.js";

/** @import { Variant } from "./variant.js" */

/** Which lists of actions a call takes, as `game_play` counts them. */
export const Extent = { ANY: 0, REST_OF_TURN: 1, PART_OF_TURN: 2 };

/**
 * One text that was played, and how many actions the game has kept up to its end. Copies share these.
 * @typedef {{ before: Played | null, text: string, count: number }} Played
 */

export class State {
  /** @type {Played | null} */
  #last = null;
  #slot = 0;
  #generation = -1;

  /** @param {Variant} variant @param {string | null} fen The first position, unless that is the variant's start. */
  constructor(variant, fen) {
    this.variant = variant;
    this.rules = variant.rules;
    this.fen = fen;
  }

  get actionCount() {
    return this.#last?.count ?? 0;
  }

  slot() {
    if (this.#generation !== this.rules.generation) this.#playAgain();
    return this.#slot;
  }

  /** @param {number} slot */
  #take(slot) {
    [this.#slot, this.#generation] = [slot, this.rules.generation];
    this.rules.load += Weight.GAME + this.actionCount;
  }

  #playAgain() {
    const { rules, fen } = this;
    rules.makeRoom();
    const start = this.variant.slot();
    const slot = fen === null ? rules.exports.game_copy(start) : Number(rules.askAbout(start, "from fen", fen));
    const history = [];
    for (let played = this.#last; played; played = played.before) history.push(played);
    for (const { text, count } of history.reverse()) {
      const surplus = rules.call(rules.exports.game_play, [text], slot, Extent.ANY) - count;
      if (surplus > 0) rules.exports.game_undo(slot, surplus, 0);
    }
    this.#take(slot);
  }

  copy() {
    const copy = new State(this.variant, this.fen);
    copy.#last = this.#last;
    this.rules.makeRoom();
    copy.#take(this.rules.exports.game_copy(this.slot()));
    return copy;
  }

  /** @param {string[]} texts */
  ask(...texts) {
    return this.rules.askAbout(this.slot(), ...texts);
  }

  /** @param {string} text @param {number} extent */
  play(text, extent) {
    const { rules, actionCount } = this;
    const count = rules.call(rules.exports.game_play, [text], this.slot(), extent);
    if (count > actionCount) this.#last = { before: this.#last, text, count };
    rules.load += count - actionCount;
  }

  /** @param {number} number @param {"turn" | "action"} unit */
  undo(number, unit) {
    if (!Number.isInteger(number) || number < 0) throw new NebutaError("syntax", `${number} is no number of ${unit}s`);
    const isTooMany = number > this.actionCount;
    const count = isTooMany ? -1 : this.rules.exports.game_undo(this.slot(), number, Number(unit === "turn"));
    if (count < 0) throw new NebutaError("nothing-to-undo", `too few ${unit}s were played to undo ${number}`);
    this.rules.load -= this.actionCount - count;
    while (this.#last && (this.#last.before?.count ?? 0) >= count) this.#last = this.#last.before;
    this.#last &&= { ...this.#last, count };
  }
}
