// A game with its history. `index.d.ts` describes each member.

import { NebutaError, checkOptions } from "./error.js";
import { gamesInFile } from "./pgn-file.js";
import { loadRules } from "./rules.js";
import { Extent, State } from "./state.js";
import { Variant } from "./variant.js";

/** @import * as api from "../index.d.ts" */
/** @import { Annotations, GameRead } from "./pgn-file.js" */
/** @import { Rules } from "./rules.js" */

/** How many turns of a list are found at once: few at first, since the caller may want no more. */
const [FIRST_BATCH, LARGEST_BATCH] = [64, 4096];
let listsOfTurns = 0;

/** @param {string} text */
const words = (text) => (text ? text.split(" ") : []);

/** @returns {Annotations} */
const noAnnotations = () => ({ line: [], turns_read: [], ending_read: {} });

/** @param {State} state A copy, so that the game may go on. */
function* turnsFrom(state) {
  const name = String(listsOfTurns++);
  for (let [given, count] = [0, FIRST_BATCH]; ; given += count, count = Math.min(given, LARGEST_BATCH)) {
    const turns = words(state.ask("legal turns", name, String(given), String(count)));
    yield* turns;
    if (turns.length < count) return;
  }
}

/** @param {Rules} rules @param {GameRead} read */
function gameOf(rules, { variant, definition, fen, annotations: { tags, comment, ...annotations } }) {
  const kind = definition ? "stored variant" : "variant";
  const game = new Game(new State(Variant.of(rules, kind, variant, definition ?? ""), fen), annotations);
  game.play(annotations.turns_read.join(" "));
  return Object.assign(game, { tags, comment });
}

/** @implements {api.Game} */
export class Game {
  /** @type {Record<string, string>} */
  tags = {};
  comment = "";
  #state;
  #annotations;
  /** @type {Set<() => void> | null} */
  #listeners = null;

  /** @param {State} state @param {Annotations | null} annotations */
  constructor(state, annotations) {
    if (!(state instanceof State)) throw new TypeError("a game is made by `await Game.create()`");
    this.#state = state;
    this.#annotations = annotations;
  }

  /** @param {api.GameOptions} options */
  static async create(options = {}) {
    checkOptions(options, ["variant", "fen", "pgn", "definition"]);
    const [variant, definition, fen, pgn] = [
      options.variant ?? "",
      options.definition ?? "",
      options.fen ?? null,
      options.pgn ?? null,
    ];
    if (fen !== null && pgn !== null)
      throw new NebutaError("bad-option", "a game comes from fen or from pgn, not both");
    const rules = await loadRules();
    if (pgn !== null) {
      const read = JSON.parse(rules.ask("first game", variant, definition, pgn));
      if (!read) throw new NebutaError("no-game", "the text has neither a tag nor a move");
      return gameOf(rules, read);
    }
    const state = new State(Variant.of(rules, "variant", variant, definition), fen);
    // This is where a FEN is refused.
    state.slot();
    return new Game(state, null);
  }

  /** @param {string} text @param {api.VariantOptions} [options] */
  static fromPgn(text, options) {
    return Game.create({ ...options, pgn: text ?? "" });
  }

  /** Vue then puts no proxy around it, through which private fields could not be reached. */
  get [Symbol.toStringTag]() {
    return "Game";
  }

  get variant() {
    return this.#state.variant.name;
  }

  get definition() {
    return this.#state.variant.definition;
  }

  get fen() {
    return this.#state.ask("fen");
  }

  get firstFen() {
    return this.#state.ask("first fen");
  }

  get player() {
    return Number(this.#state.ask("player"));
  }

  get side() {
    return Number(this.#state.ask("side"));
  }

  get turns() {
    return words(this.#state.ask("turns"));
  }

  /** @returns {Pick<api.Game, "result" | "reason" | "winner">} */
  #outcome() {
    return JSON.parse(this.#state.ask("outcome")) ?? { result: "none", reason: "none", winner: null };
  }

  get result() {
    return this.#outcome().result;
  }

  get reason() {
    return this.#outcome().reason;
  }

  get winner() {
    return this.#outcome().winner;
  }

  isOver() {
    return Boolean(this.#state.rules.exports.game_is_over(this.#state.slot()));
  }

  isMidTurn() {
    return this.#state.ask("is mid turn") === "true";
  }

  /** @returns {api.Status} */
  status() {
    return JSON.parse(this.#state.ask("status"));
  }

  board() {
    return this.#state.variant.board();
  }

  /** @returns {ReturnType<api.Game["pieces"]>} */
  pieces() {
    const { pieces } = this.status();
    return Object.fromEntries(pieces.flatMap(({ cell, team, letter }) => (cell ? [[cell, [team, letter]]] : [])));
  }

  svg() {
    return this.#state.ask("picture");
  }

  legalActions() {
    return this.#state.rules.legalActions(this.#state.slot());
  }

  legalTurns() {
    return turnsFrom(this.#state.copy());
  }

  /** @param {string} actions */
  play(actions) {
    this.#state.play(actions, Extent.ANY);
    this.#notify();
  }

  /** @param {string} actions */
  playTurn(actions) {
    this.#state.play(actions, Extent.REST_OF_TURN);
    this.#notify();
  }

  /** @param {string} actions */
  act(actions) {
    this.#state.play(actions, Extent.PART_OF_TURN);
    this.#notify();
  }

  undo(count = 1) {
    this.#state.undo(count, "turn");
    this.#notify();
  }

  undoAction(count = 1) {
    this.#state.undo(count, "action");
    this.#notify();
  }

  /** @param {() => void} listener */
  subscribe(listener) {
    const listeners = (this.#listeners ??= new Set()).add(listener);
    return () => void listeners.delete(listener);
  }

  #notify() {
    if (this.#listeners) [...this.#listeners].forEach((listener) => listener());
  }

  copy() {
    const copy = new Game(this.#state.copy(), this.#annotations && JSON.parse(JSON.stringify(this.#annotations)));
    [copy.tags, copy.comment] = [{ ...this.tags }, this.comment];
    return copy;
  }

  /** @param {api.Game} other */
  equals(other) {
    return this.definition === other?.definition && this.fen === other.fen;
  }

  /**
   * Makes the turns played the start of the main line. Those beyond stay, since they may be played again.
   * @param {Annotations} annotations
   */
  #follow(annotations) {
    const { turns } = this;
    for (const [index, turn] of turns.entries()) {
      const { line } = annotations;
      if (index === line.length) line.push({ turn });
      if (line[index].turn === turn) continue;
      const branch = this.#state.rules.ask("branch", JSON.stringify(line.slice(index)), turn);
      annotations.line = line.slice(0, index).concat(JSON.parse(branch));
    }
    return annotations.line.slice(0, turns.length);
  }

  annotatedTurns() {
    return this.#follow((this.#annotations ??= noAnnotations()));
  }

  toPgn() {
    const [annotations, { tags, comment }] = [this.#annotations ?? noAnnotations(), this];
    const line = this.#follow(annotations);
    return this.#state.ask("pgn", JSON.stringify({ ...annotations, tags, comment, line }));
  }

  toString() {
    return ["variant", this.variant, "fen", this.firstFen, "moves", ...this.turns].join(" ");
  }
}

/** @param {Pick<api.VariantOptions, "definition">} options @returns {Promise<string[]>} */
export async function variantNames(options = {}) {
  checkOptions(options, ["definition"]);
  return JSON.parse((await loadRules()).ask("variant names", options.definition ?? ""));
}

/** @param {api.PgnSource} source @param {api.ReadOptions} options */
export async function* readPgn(source, options = {}) {
  checkOptions(options, ["variant", "definition", "onError"]);
  const { variant, definition, onError = ({ message }) => console.warn(`skipped ${message}`) } = options;
  const rules = await loadRules();
  for await (const read of gamesInFile(source, variant ?? "", definition ?? "")) {
    if ("code" in read) onError(read);
    else yield gameOf(rules, read);
  }
}
