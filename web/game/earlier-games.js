// Earlier games: each game is saved whenever it changes, and all tabs share the list.

import { updateRows } from "./database.js";
import { isEdited } from "./draft.js";
import { MAX_ROWS, UNOPENED, applySaves } from "./game-rows.js";
import { leaveSaves, leftoverSaves } from "./leftover-saves.js";
import { linkOf } from "./links.js";

/** @import { Game } from "./game.js" */
/** @import { Row, Save } from "./game-rows.js" */
/** @import { Snapshot } from "./state.js" */

/** @typedef {Pick<Row, "label" | "players">} Caption */

/** Null if the game has nothing to lose. @param {Snapshot} snapshot @param {Caption} caption @returns {Row | null} */
function rowOf(snapshot, caption) {
  const { game, puzzle } = snapshot;
  const draft = isEdited(snapshot) ? snapshot.draft : null;
  const { children, notes, status } = game.root;
  const isEmpty = children.length + notes.length === 0 && status.fen === game.variant.startFen;
  if (puzzle || (isEmpty && !draft && !game.tags.Event)) return null;
  return {
    link: linkOf({ ...snapshot, current: game.end, draft, retry: null, isAnalysing: false, isFlipped: false }),
    ...caption,
    time: Date.now(),
    kind: game.isModified || draft ? "own" : "seen",
    isUnfinished: Boolean(draft) || !game.end.outcome,
  };
}

export class EarlierGames {
  /** What the database had when it was last read. @type {Row[]} */
  #stored = [];
  /** Saves that are not in the database yet. After a failure they are tried again with the next one. @type {Save[]} */
  #pending = [];
  #hasFailed = false;
  #hasAskedToPersist = false;
  /** @type {WeakMap<Game, Row | null>} */
  #lastSaved = new WeakMap();
  #otherTabs = new BroadcastChannel("nebuta-games");
  #onChange;
  /** Resolves when all saves so far have been tried. */
  synced = Promise.resolve();

  /** @param {() => void} onChange Called when the rows, or `isLosingGames`, may have changed. */
  constructor(onChange) {
    this.#onChange = onChange;
    this.#otherTabs.onmessage = () => this.#sync();
    addEventListener("storage", () => this.#sync());
    addEventListener("pagehide", () => leaveSaves(this.#pending));
    this.#sync();
  }

  /** The latest first, with those that could not be stored. */
  get rows() {
    return applySaves(this.#stored, this.#pending);
  }

  /** Whether something that the user has played or changed could not be stored. */
  get isLosingGames() {
    return this.#hasFailed && this.#pending.some(({ row }) => row?.kind === "own");
  }

  #sync() {
    this.synced = this.synced.then(() => this.#write());
  }

  async #write() {
    const [leftovers, pending] = [leftoverSaves(), [...this.#pending]];
    const waiting = leftovers.flatMap(({ saves }) => saves);
    try {
      this.#stored = await updateRows((rows) => {
        // If the write fails, the list still shows what is there.
        this.#stored = rows;
        return applySaves(rows, [...waiting, ...pending]);
      });
      this.#pending.splice(0, pending.length);
      for (const { remove } of leftovers) remove();
      if (waiting.length + pending.length > 0) this.#otherTabs.postMessage(null);
      this.#hasFailed = false;
    } catch {
      this.#stored = applySaves(this.#stored, waiting);
      this.#hasFailed = true;
    }
    this.#onChange();
  }

  /** @param {Save} save */
  #add(save) {
    if (save.row?.kind === "own" && !this.#hasAskedToPersist) {
      this.#hasAskedToPersist = true;
      // Without this a browser may clear the storage, as Safari does after a week with no visit.
      navigator.storage?.persist().catch(() => {});
    }
    this.#pending.push(save);
    this.#sync();
  }

  /**
   * Saves a game in place of its last state. Returns its link, unless it has nothing to lose.
   * @param {Snapshot} snapshot @param {Caption} caption
   * @param {string} [storedLink] That of the row from which the game has just been opened.
   */
  save(snapshot, caption, storedLink) {
    const [{ game }, row] = [snapshot, rowOf(snapshot, caption)];
    const last = this.#lastSaved.get(game);
    // A tab that only looks must not write over what another has played since.
    if (row?.link !== last?.link || row?.kind !== last?.kind) {
      this.#lastSaved.set(game, row);
      this.#add({ row, previousLink: last?.link ?? storedLink, isUnmodified: row?.kind === "seen" });
    }
    return row?.link;
  }

  /** Adds a game from a file, unless that would push out another. Returns whether the list has it. @param {Snapshot} snapshot @param {Caption} caption @param {number} time */
  insert(snapshot, caption, time) {
    const [row, { rows }] = [rowOf(snapshot, caption), this];
    if (!row || rows.some(({ link }) => link === row.link)) return true;
    const kinds = /** @type {const} */ (["own", "seen"]);
    const kind = kinds.find((kind) => rows.filter((other) => other.kind === kind).length < MAX_ROWS[kind]);
    if (kind) this.#add({ row: { ...row, kind, time } });
    return Boolean(kind);
  }

  /** Notes that a friend has been sent the game as it is now. @param {Game} game */
  markSent(game) {
    const last = this.#lastSaved.get(game);
    if (last) this.#add({ row: { ...last, sentMoves: game.setup(game.end).moves }, isUnmodified: true });
  }

  /** @param {string} link */
  async saveUnopened(link) {
    await this.synced;
    if (this.rows.some((row) => row.link === link)) return;
    this.#add({ row: { link, label: UNOPENED, time: Date.now(), kind: "seen" } });
  }
}
