// The rules of one variant, which its games share.

import { Weight } from "./rules.js";

/** @import { Board } from "../index.d.ts" */
/** @import { Rules } from "./rules.js" */

const MAX_KNOWN = 64;

/** By the question that gave each. @type {Map<string, Variant>} */
const known = new Map();

export class Variant {
  name = "";
  /** The text of a variant file, with every key. */
  definition = "";
  #slot = 0;
  #generation = 0;
  /** @type {Board | undefined} */
  #board;

  /** @param {Rules} rules @param {string[]} question */
  constructor(rules, question) {
    this.rules = rules;
    rules.makeRoom();
    this.#load(question);
  }

  /** @param {Rules} rules @param {"variant" | "stored variant"} kind @param {string} name @param {string} definition */
  static of(rules, kind, name, definition) {
    const question = [kind, name, definition];
    const key = JSON.stringify(question);
    const variant = known.get(key) ?? new Variant(rules, question);
    if (known.size > MAX_KNOWN) known.clear();
    known.set(key, variant);
    return variant;
  }

  /** @param {string[]} question */
  #load(question) {
    ({ slot: this.#slot, name: this.name, definition: this.definition } = JSON.parse(this.rules.ask(...question)));
    this.#generation = this.rules.generation;
    this.rules.load += Weight.VARIANT;
  }

  /** That of a game at its start. */
  slot() {
    if (this.#generation !== this.rules.generation) this.#load(["stored variant", this.name, this.definition]);
    return this.#slot;
  }

  /** @returns {Board} */
  board() {
    return (this.#board ??= JSON.parse(this.rules.askAbout(this.slot(), "board"), (_, value) => Object.freeze(value)));
  }
}
