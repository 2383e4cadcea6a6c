// The page's <nebuta-board>: it is told what to show, and its moves go to the engine, which says why one is illegal.

import { NebutaBoard } from "../board/element.js";
import { byId, changeDetector } from "../dom.js";
import { actionOf, isHand, movesOf } from "../engine/notation.js";
import { Previewer } from "../game/preview.js";
import { awaitsPerson } from "../game/state.js";
import { whereItEnters, whyNotMovable } from "./errors.js";
import { clearError, notify } from "./notice.js";
import { sceneOf } from "./scene.js";

/** @import { BoardEventMap } from "../board/element.js" */
/** @import { Status } from "../engine/notation.js" */
/** @import { Controller } from "../game/controller.js" */
/** @import { State } from "../game/state.js" */

export class BoardView {
  element = byId("board", NebutaBoard);
  #controller;
  /** @type {Status[]} */
  #preview = [];
  #previewer = new Previewer();
  #changed = { node: changeDetector(), turn: changeDetector(), position: changeDetector() };

  /** @param {Controller} controller */
  constructor(controller) {
    this.#controller = controller;
    const { element } = this;
    element.addEventListener("move", ({ detail }) => controller.play(detail.action));
    element.addEventListener("illegal", ({ detail }) => this.#explain(detail));
    element.addEventListener("tap", ({ detail }) => {
      const { state } = controller;
      if (!state || state.draft || !awaitsPerson(state)) return;
      const { status } = state.current;
      if (movesOf(status, status.legal).some(({ from }) => from === detail.spot)) clearError();
    });
  }

  /** @param {BoardEventMap["illegal"]["detail"]} attempt */
  #explain({ from, to, targets }) {
    const { state } = this.#controller;
    if (!state) return;
    const piece = state.current.status.pieces.find(({ spot }) => spot === from);
    // A drop names only its cell, so the engine could not tell which captain was meant.
    if (to && !isHand(from)) this.#controller.play(actionOf({ from, to }));
    else notify(targets.length > 0 ? whereItEnters(targets) : whyNotMovable(state, piece));
  }

  /** Shows the position after some turns, until it is called with none. @param {string[]} turns */
  async preview(turns) {
    const { game, current } = this.#controller.state ?? {};
    const statuses = game && current && (await this.#previewer.play(game.setup(current), turns));
    const { state } = this.#controller;
    if (!statuses || !state || state.current !== current) return;
    this.#preview = statuses;
    this.render(state);
  }

  /** @param {State} state */
  render(state) {
    const [{ element }, { game, current, draft }, mayMove] = [this, state, awaitsPerson(state)];
    if (this.#changed.node(current)) this.#preview = [];
    if (this.#changed.turn(current, mayMove, state.isConnected, Boolean(draft))) element.cancelMove();
    const { status, lastMoves, arrows } = sceneOf(state, this.#preview);
    if (this.#changed.position(current, current.outcome, mayMove, draft?.pieces, this.#preview))
      element.game = { board: () => game.board, status: () => status };
    element.lastMoves = lastMoves;
    element.arrows = arrows;
    element.orientation = state.orientation || Math.max(state.seats.indexOf(null), 0) + 1;
    element.flipped = state.isFlipped;
    element.editable = draft !== null;
    element.classList.toggle("preview", this.#preview.length > 0);
  }
}
