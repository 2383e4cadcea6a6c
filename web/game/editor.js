// The position in the editor. Anything may be put anywhere; the engine says what is wrong with it.

import { ConnectionLost, UserError } from "../engine/connection.js";
import { fenOf, isHand, applyMove } from "../engine/notation.js";
import { draftOf, isEdited } from "./draft.js";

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

  /** @param {Parameters<typeof draftOf>[1] | undefined} position */
  begin(position) {
    const game = this.#controller.state?.game;
    if (game && position) this.#controller.change({ draft: draftOf(game.board, position) });
  }

  /** Goes to the variant's start. */
  async reset() {
    const game = this.#controller.state?.game;
    if (!game) return;
    const start = await this.#controller.ask((engine) =>
      engine.readDraft(game.setup(game.root), game.variant.startFen),
    );
    if (this.#controller.state?.game === game) this.set(start);
  }

  /** Has the engine check a new draft. @param {State} state */
  async check({ game, draft }) {
    if (!draft || (draft.isChecked && !(draft.error instanceof ConnectionLost))) return;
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
    const draft = this.#controller.state?.draft;
    if (draft) this.begin({ ...draft, ...change });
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

  /** @param {Move} move */
  move(move) {
    this.set({ pieces: applyMove(this.#pieces, move) });
  }

  /** Returns what brings the position back, if it had been changed. */
  cancel() {
    const { state } = this.#controller;
    this.#controller.change({ draft: null });
    if (!state || !isEdited(state)) return null;
    return () => this.#controller.state?.game === state.game && this.#controller.change({ draft: state.draft });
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
