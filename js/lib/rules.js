// The instance of the binary that answers for all `Game`s.
//
// It is only a cache of them. Each can be played again from what JavaScript has, so when the instance is full it forgets
// them all, and those still in use come back. Finalizers would not do: they never run inside a long loop.

import { messageOf, refusal } from "./error.js";
import { compileFailure, files, once } from "./files.js";
import { Machine, Output, textOf } from "./machine.js";

/** What things weigh, and how much the instance holds, in actions of a game's history. */
export const Weight = { GAME: 512, VARIANT: 32_768, ROOM: 2 ** 21 };

/** Calls the binary, and throws its refusals. */
export class Caller {
  /** The answer to the last call. */
  answer = "";
  /** @type {Error | null} */
  #refusal = null;

  /** @param {Machine} machine */
  constructor(machine) {
    this.machine = machine;
    machine.write = (kind, units) => this.#onOutput(kind, units);
  }

  /** @param {number} kind @param {Uint16Array} units */
  #onOutput(kind, units) {
    if (kind === Output.REPLY) this.answer = textOf(units);
    else if (kind === Output.LOG) console.warn(textOf(units));
    else this.#refusal = refusal(JSON.parse(textOf(units)));
  }

  takeRefusal() {
    const error = this.#refusal;
    this.#refusal = null;
    return error;
  }

  /** @param {(...numbers: number[]) => number} exported @param {string[]} texts */
  call(exported, texts, first = 0, second = 0) {
    for (const text of texts)
      if (typeof text !== "string") throw new TypeError(`a string was expected, not something of type ${typeof text}`);
    this.machine.texts = texts;
    const result = exported(first, second);
    if (this.#refusal) throw this.takeRefusal();
    return result;
  }
}

export class Rules extends Caller {
  /** A slot holds its game only while this stays the same. */
  generation = 0;
  load = 0;
  exports = this.machine.exports;
  /** Each action's text, by the binary's number for it. @type {string[]} */
  #actions = new Array(1 << 14);

  /** It comes before a slot is taken. */
  makeRoom() {
    if (this.load < Weight.ROOM) return;
    this.exports.games_forget();
    [this.generation, this.load] = [this.generation + 1, 0];
  }

  /** `src/games.rs` has the questions. @param {string[]} texts */
  ask(...texts) {
    this.call(this.exports.games_ask, texts);
    return this.answer;
  }

  /** @param {number} slot @param {string[]} texts */
  askAbout(slot, ...texts) {
    this.call(this.exports.game_ask, texts, slot);
    return this.answer;
  }

  /** @param {number} slot */
  legalActions(slot) {
    this.exports.game_legal_actions(slot);
    const [numbers, known] = [this.answer, this.#actions];
    const actions = [];
    for (let place = 0; place < numbers.length; place++) {
      const number = numbers.charCodeAt(place);
      if (known[number] === undefined)
        this.askAbout(slot, "legal actions")
          .split(" ")
          .forEach((text, each) => (known[numbers.charCodeAt(each)] ??= text));
      actions.push(known[number]);
    }
    return actions;
  }
}

export const compiled = once(async () => {
  const bytes = await files.wasm();
  return WebAssembly.compile(bytes).catch((error) => Promise.reject(compileFailure(messageOf(error))));
});

export const loadRules = once(async () => new Rules(await Machine.of(await compiled())));
