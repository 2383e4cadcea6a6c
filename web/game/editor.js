// The position in the editor. Anything may be put anywhere; the engine says what is wrong with it.

import { Refusal } from "../engine/connection.js";
import { fenOf, isHand, shifted } from "../engine/notation.js";
import { draftOf } from "./draft.js";

/** @import { Piece, Shift } from "../engine/notation.js" */
/** @import { Draft, State } from "./state.js" */
/** @import { Controller } from "./controller.js" */

export class Editor {
  #controller;

  /** @param {Controller} controller */
  constructor(controller) {
    this.#controller = controller;
  }

  /** Starts from a position, or else from the usual start. @param {string} [fen] */
  begin(fen) {
    const game = this.#controller.state?.game;
    if (game) this.#controller.change({ draft: draftOf(game.board, fen ?? game.variant.usualFen), retry: null });
  }

  /** Has the engine look at a new draft. @param {State} state */
  async follow({ game, draft }) {
    const controller = this.#controller;
    if (draft?.fault !== null) return;
    const setUp = { ...game.setUp(game.root), fen: fenOf(game.board, draft) };
    const miscounted = draft.pips.findIndex((pips) => !/^\d{1,9}$/.test(pips));
    let fault =
      miscounted < 0 ? "" : `the pips of player ${miscounted + 1} must be a whole number, from 0 to 999,999,999`;
    try {
      const [start] = fault ? [] : await controller.ask((engine) => engine.replay(setUp));
      if (start?.phase === "over") fault = "the game is already over in this position";
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      fault = error.facts.detail ?? error.message;
    }
    if (controller.state?.draft === draft) controller.show({ draft: { ...draft, fault } });
  }

  /** @param {Partial<Draft>} change */
  set(change) {
    const { game, draft } = this.#controller.state ?? {};
    if (game && draft) this.begin(fenOf(game.board, { ...draft, ...change }));
  }

  clear() {
    this.set({ pieces: [], pips: this.#controller.state?.draft?.pips.map(() => "0") });
  }

  get #pieces() {
    return this.#controller.state?.draft?.pieces ?? [];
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
    this.#controller.change({ draft: null });
  }

  /** Begins a game from the position: with the seats as they are. @param {boolean} isAnalysing */
  finish(isAnalysing) {
    const controller = this.#controller;
    if (!controller.state?.draft) return;
    const { game, seats, draft, isFlipped, nearest } = controller.state;
    const setUp = { ...game.setUp(game.root), fen: fenOf(game.board, draft) };
    controller.attempt(
      controller.open({ ...setUp, seats, nearest, isEdited: true, switches: { isAnalysing, isFlipped } }),
    );
  }
}
