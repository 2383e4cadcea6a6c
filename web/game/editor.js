// The position in the editor. Anything may be put anywhere; the engine says what is wrong with it.

import { UserError } from "../engine/connection.js";
import { fenOf, isHand, applyMove } from "../engine/notation.js";
import { draftOf } from "./draft.js";

/** @import { Piece, Move } from "../engine/notation.js" */
/** @import { Game } from "./game.js" */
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
    if (game) this.#controller.change({ draft: draftOf(game.board, fen ?? game.variant.startFen), retry: null });
  }

  /** Has the engine check a new draft. @param {State} state */
  async check({ game, draft }) {
    if (!draft || draft.isChecked) return;
    const error = await this.#errorIn(game, draft);
    const controller = this.#controller;
    if (controller.state?.draft === draft) controller.show({ draft: { ...draft, isChecked: true, error } });
  }

  /** @param {Game} game @param {Draft} draft */
  async #errorIn(game, draft) {
    const player = draft.pips.findIndex((pips) => !/^\d{1,9}$/.test(pips)) + 1;
    if (player) return new UserError("A count of pips is wrong.", { cause: "bad-pips", player });
    const setup = { ...game.setup(game.root), fen: fenOf(game.board, draft) };
    try {
      const [start] = await this.#controller.ask((engine) => engine.replay(setup));
      return start.phase === "over" ? new UserError("The game is already over in this position.") : null;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      return error;
    }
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

  /** A piece that leaves the board is removed. @param {Move} move */
  move(move) {
    if (!move.to || isHand(move.to)) this.put(move.from, null);
    else this.set({ pieces: applyMove(this.#pieces, move) });
  }

  cancel() {
    this.#controller.change({ draft: null });
  }

  /** Begins a game from the position: with the seats as they are. @param {boolean} isAnalysing */
  finish(isAnalysing) {
    const controller = this.#controller;
    if (!controller.state?.draft) return;
    const { game, seats, draft, isFlipped, orientation } = controller.state;
    const setup = { ...game.setup(game.root), fen: fenOf(game.board, draft) };
    controller.reportErrors(
      controller.open({ ...setup, seats, orientation, isEdited: true, toggles: { isAnalysing, isFlipped } }),
    );
  }
}
