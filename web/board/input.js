// What taps and drops mean: a move, a try that is illegal, or an edit. A spot is empty text for a place off the board.

import { actionOf, isHand } from "../engine/notation.js";

/** @import { BoardEventMap } from "./element.js" */
/** @import { View } from "./view.js" */

/** @typedef {<T extends keyof BoardEventMap>(type: T, detail: BoardEventMap[T]["detail"]) => boolean} Emit */

/** A second tap on a move's target within this time is the rest of a double click. */
const DOUBLE_CLICK_MS = 500;

export class Input {
  #view;
  #emit;
  #lastTry = { spot: "", time: 0 };

  /** @param {View} view @param {Emit} emit */
  constructor(view, emit) {
    this.#view = view;
    this.#emit = emit;
  }

  /** Nothing is picked up when a turn begins, unless it is the only piece to relocate. */
  reset() {
    const { scene } = this.#view;
    const isForced = scene?.status.jumped.length === 1 && scene.legalMoves.length > 0;
    this.#view.select(isForced ? scene.status.jumped[0] : "");
  }

  /** @param {string} spot */
  canPickUp(spot) {
    return this.#view.scene?.movable.includes(spot) ?? false;
  }

  /** @param {string} spot */
  tap(spot) {
    const { scene, selected } = this.#view;
    if (!scene || scene.mode === "view" || !this.#emit("tap", { spot: spot || null })) return;
    const [canPickUp, { phase }] = [this.canPickUp(spot), scene.status];
    if (scene.mode === "edit") {
      if (selected && spot && !canPickUp) this.drop(selected, spot);
      else this.#view.select(canPickUp && spot !== selected ? spot : "");
      return;
    }
    if (!canPickUp && spot === this.#lastTry.spot && performance.now() - this.#lastTry.time < DOUBLE_CLICK_MS) return;
    const refuse = () => this.#emit("illegal", { from: spot, to: null, targets: [] });
    if (canPickUp) {
      this.#lastTry.spot = "";
      // In a relocation there is nothing else to do, so a piece stays selected.
      this.#view.select(spot === selected && phase === "move" ? "" : spot);
      if (this.#targetsOf(spot).length === 0) refuse();
    } else if (selected && spot && !isHand(spot)) this.#try(selected, spot);
    else if (scene.pieces.some((piece) => piece.spot === spot) || (spot && phase !== "move")) refuse();
    else if (phase === "move") this.#view.select("");
  }

  /** @param {string} from @param {string} to */
  drop(from, to) {
    const isOnBoard = to !== "" && !isHand(to);
    if (this.#view.scene?.mode === "edit") {
      this.#view.select("");
      this.#emit("edit", { from, to: isOnBoard ? to : null });
    } else if (isOnBoard) {
      if (this.#targetsOf(from).includes(to)) this.#view.leaveOn(from, to);
      this.#try(from, to);
    }
  }

  /** @param {string} spot */
  #targetsOf(spot) {
    return this.#view.scene?.legalMoves.filter(({ from }) => from === spot).map(({ to }) => to) ?? [];
  }

  /** @param {string} from @param {string} to */
  #try(from, to) {
    const targets = this.#targetsOf(from);
    this.#lastTry = { spot: to, time: performance.now() };
    if (targets.includes(to)) this.#emit("move", { action: actionOf({ from, to }), from, to });
    else this.#emit("illegal", { from, to, targets });
  }
}
