// Earlier games: each game is stored, as its link, whenever it changes.

import { fenOf, positionKey } from "../engine/notation.js";
import { linkOf } from "./links.js";

/** @import { StorageItem } from "./url.js" */
/** @import { Game } from "./game.js" */
/** @import { Snapshot } from "./state.js" */

/**
 * @typedef {object} Entry
 * @property {string} hash
 * @property {string} label
 * @property {number} time
 * @property {string} [players]
 * @property {"own" | "seen"} [kind] A game that was only looked at never takes the place of one's own.
 * @property {boolean} [isUnfinished]
 */

/** @typedef {Pick<Entry, "label" | "players">} Caption */

const MOST = { own: 200, seen: 30 };
/** Longer links of games that were only looked at could fill the browser's storage. */
const LONGEST_SEEN = 50_000;
const UNOPENED = "A link that was not opened";

/** Whether the editor has a position that the game has not. @param {Snapshot} view */
const isEdited = ({ game, current, draft }) =>
  draft !== null && fenOf(game.board, draft) !== positionKey(current.status);

/** An entry with no kind has no `definition` only if its rules are the built-in ones. @param {Entry} entry @returns {Entry} */
function upgraded(entry) {
  if (entry.kind) return entry;
  const isBuiltIn = entry.label !== UNOPENED && !entry.hash.includes("&definition=");
  return { ...entry, kind: "own", hash: isBuiltIn ? `${entry.hash}&builtin=1` : entry.hash };
}

export class EarlierGames {
  #store;
  /** The link under which each game of this page was last stored. @type {WeakMap<Game, string>} */
  #hashes = new WeakMap();

  /** @param {StorageItem} store */
  constructor(store) {
    this.#store = store;
  }

  /** The latest first. Other tabs write there too. @returns {Entry[]} */
  get entries() {
    return JSON.parse(this.#store.get() || "[]").map(upgraded);
  }

  /** @param {Entry[]} entries */
  #write(entries) {
    const counts = { own: 0, seen: 0 };
    const fits = (/** @type {Entry} */ { kind = "own", hash }) =>
      (kind === "own" || hash.length <= LONGEST_SEEN) && ++counts[kind] <= MOST[kind];
    this.#store.set(JSON.stringify(entries.filter(fits)));
  }

  /** @param {string} hash */
  keepUnopened(hash) {
    const { entries } = this;
    if (entries.some((entry) => entry.hash === hash)) return;
    this.#write([{ hash, label: UNOPENED, time: Date.now(), kind: "seen" }, ...entries]);
  }

  /**
   * Stores a game in place of its last state. Returns its entry, unless it has nothing to lose.
   * @param {Snapshot} view @param {Caption} caption @returns {Entry | undefined}
   */
  keep(view, caption) {
    const { game } = view;
    const draft = isEdited(view) ? view.draft : null;
    const isEmpty = game.root.children.length === 0 && game.root.status.fen === game.variant.startFen && !draft;
    const hash = linkOf({ ...view, current: game.end, draft, isAnalysing: false, isFlipped: false });
    const isIts = (/** @type {Entry} */ entry) => [hash, this.#hashes.get(game)].includes(entry.hash);
    if (view.puzzle) return undefined;
    const { entries } = this;
    const [olds, others] = [entries.filter(isIts), entries.filter((entry) => !isIts(entry))];
    const kind = game.isModified || draft || olds.some((old) => old.kind === "own") ? "own" : "seen";
    this.#hashes.set(game, hash);
    if (olds.length === 1 && olds[0].hash === hash && olds[0].kind === kind) return olds[0];
    /** @type {Entry} */
    const entry = { hash, ...caption, time: Date.now(), kind, isUnfinished: Boolean(draft) || !game.end.outcome };
    if (!isEmpty || olds.length > 0) this.#write(isEmpty ? others : [entry, ...others]);
    return isEmpty ? undefined : entry;
  }
}
