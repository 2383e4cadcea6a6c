// The position in the editor. Anything may be put anywhere; the engine says what is wrong with it.

import { Refusal } from "../engine/connection.js";
import { capturedPips, fenOf, isHand, piecesOf, shifted } from "../engine/notation.js";

/** @import { Piece, Shift, Status } from "../engine/notation.js" */
/** @import { Draft } from "./state.js" */
/** @import { Table } from "./table.js" */

export class Editor {
  #table;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
  }

  /** Starts from a position, or else from the usual start. @param {Status} [status] */
  begin(status) {
    const game = this.#table.state?.game;
    if (!game) return;
    const start = status ?? { ...game.root.status, fen: game.variant.usualFen, player: 1 };
    const pips = game.board.win.by === "pips" ? capturedPips(start).map(String) : [];
    this.#check({ pieces: piecesOf(game.board, start.fen), player: start.player, pips, fault: null });
  }

  /** @param {Draft} wanted */
  async #check(wanted) {
    const table = this.#table;
    if (!table.state) return;
    const { game } = table.state;
    const fen = fenOf(game.board, wanted);
    const draft = { ...wanted, pieces: piecesOf(game.board, fen), fault: null };
    table.change({ draft, retry: null });
    let fault;
    try {
      const [start] = await table.ask((engine) => engine.replay({ ...game.setUp(game.root), fen }));
      fault = start.phase === "over" ? "the game is already over in this position" : "";
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      fault = error.facts.detail ?? error.message;
    }
    if (table.state.draft === draft) table.show({ draft: { ...draft, fault } });
  }

  /** @param {Partial<Draft>} change */
  set(change) {
    const draft = this.#table.state?.draft;
    if (draft) this.#check({ ...draft, ...change });
  }

  get #pieces() {
    return this.#table.state?.draft?.pieces ?? [];
  }

  /** A captain that is removed is in hand again. @param {string} spot @param {Omit<Piece, "spot"> | null} piece */
  put(spot, piece) {
    if (isHand(spot)) return;
    this.set({
      pieces: [...this.#pieces.filter((other) => other.spot !== spot), ...(piece ? [{ ...piece, spot }] : [])],
    });
  }

  /** A piece that leaves the board is removed. @param {Shift} shift */
  move(shift) {
    if (!shift.to || isHand(shift.to)) this.put(shift.from, null);
    else this.set({ pieces: shifted(this.#pieces, shift) });
  }

  cancel() {
    this.#table.change({ draft: null });
  }

  /** Begins a game from the position: with the seats as they are, or for analysis. @param {boolean} isAnalysing */
  finish(isAnalysing) {
    const table = this.#table;
    if (!table.state?.draft) return;
    const { game, seats, draft, isFlipped } = table.state;
    const setUp = { ...game.setUp(game.root), fen: fenOf(game.board, draft) };
    table.attempt(table.open({ ...setUp, seats: isAnalysing ? [] : seats, switches: { isAnalysing, isFlipped } }));
  }
}
