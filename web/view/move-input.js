// What taps and drops mean in play. Every move goes to the engine, which says why it is illegal.

import { actionOf, isHand } from "../engine/notation.js";
import { awaitsPerson } from "../game/state.js";
import { clearError, notify } from "./notice.js";
import { whereItEnters, whyNotMovable } from "./errors.js";
import { sceneOf } from "./scene.js";

/** @import { Controller } from "../game/controller.js" */
/** @import { BoardView } from "./board.js" */

/** A second tap on a move's target within this time is the rest of a double click. */
const DOUBLE_CLICK_MS = 500;

export class MoveInput {
  #controller;
  #view;
  #lastTry = { spot: "", time: 0 };

  /** @param {Controller} controller @param {BoardView} view */
  constructor(controller, view) {
    this.#controller = controller;
    this.#view = view;
  }

  /** @param {string} spot */
  #inspect(spot) {
    const { state } = this.#controller;
    if (!state) return null;
    const { pieces, legalMoves } = sceneOf(state);
    const { phase, player } = state.current.status;
    const piece = pieces.find((piece) => piece.spot === spot);
    const targets = legalMoves.filter(({ from }) => from === spot).map(({ to }) => to);
    // A piece that is stuck can be picked up too, so that moving it gets the engine's reason.
    const isOwn =
      awaitsPerson(state) && phase === "move" && piece && state.game.board.teams[piece.team].player === player;
    return { state, piece, targets, canPickUp: targets.length > 0 || Boolean(isOwn) };
  }

  /** The spot that is picked up when a turn begins: that of the only piece to relocate, if there is one. */
  preselectedSpot() {
    const { jumped = [], legalMoves = [] } = this.#controller.state ? sceneOf(this.#controller.state) : {};
    return jumped.length === 1 && legalMoves.length > 0 ? jumped[0] : "";
  }

  /** @param {string} spot */
  canPickUp(spot) {
    return this.#inspect(spot)?.canPickUp ?? false;
  }

  /** @param {string} spot */
  tap(spot) {
    const seen = this.#inspect(spot);
    if (!seen) return;
    const { state, piece, targets, canPickUp } = seen;
    const [{ selected }, { phase }] = [this.#view, state.current.status];
    if (!canPickUp && spot === this.#lastTry.spot && performance.now() - this.#lastTry.time < DOUBLE_CLICK_MS) return;
    if (canPickUp) {
      if (targets.length > 0) clearError();
      else notify(whyNotMovable(state, piece));
      this.#lastTry.spot = "";
      // In a relocation there is nothing else to do, so a piece stays selected.
      this.#view.select(spot === selected && phase === "move" ? "" : spot);
    } else if (selected && spot && !isHand(spot)) this.#try(selected, spot);
    else if (piece || (spot && phase !== "move")) notify(whyNotMovable(state, piece));
    else if (phase === "move") this.#view.select("");
  }

  /** @param {string} from @param {string} to */
  async drop(from, to) {
    if (!to || isHand(to)) return;
    this.#view.dropOn(from, to);
    if (!(await this.#try(from, to))) this.#view.dropOn(from, from);
  }

  /** Resolves to whether it was played. @param {string} from @param {string} to */
  async #try(from, to) {
    const seen = this.#inspect(from);
    this.#lastTry = { spot: to, time: performance.now() };
    if (!seen || !isHand(from) || seen.targets.includes(to)) return this.#controller.play(actionOf({ from, to }));
    // A drop names only its cell, so the engine could not tell which captain was meant.
    notify(seen.targets.length > 0 ? whereItEnters(seen.targets) : whyNotMovable(seen.state, seen.piece));
    return false;
  }
}
