// Moves by click, drag and keyboard. Any try goes to the engine, which says why it is illegal.

import { actionOf, isHand, jumpedCells, piecesOf } from "../engine/notation.js";
import { awaitsPerson } from "../game/table.js";
import { BoardView, offeredShifts } from "./board.js";
import { changeDetector } from "./dom.js";
import { SPACING, distance } from "./layout.js";
import { notify } from "./notice.js";
import { whyUnmovable } from "./words.js";

/** @import { State, Table } from "../game/table.js" */
/** @import { Point } from "./layout.js" */

/** A hand shakes this much in a click. */
const SLOP = 0.15 * SPACING;
/** @type {Record<string, Point | undefined>} */
const DIRECTIONS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** @param {Event} event */
const spotOf = ({ target }) =>
  (target instanceof Element && target.closest("[data-spot]")?.getAttribute("data-spot")) || "";

export class PlayableBoard {
  #view = new BoardView();
  #table;
  #selected = "";
  /** @type {{ from: string, start: Point, hasLeft: boolean, wasSelected: boolean } | null} */
  #drag = null;
  #isAnotherTurn = changeDetector();

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    const { root } = this.#view;
    root.addEventListener("pointerdown", (event) => this.#press(event));
    root.addEventListener("pointermove", (event) => this.#move(event));
    root.addEventListener("pointerup", (event) => this.#release(event));
    root.addEventListener("pointercancel", () => this.#letGo());
    // A finger on a piece drags it, and anywhere else scrolls the page.
    root.addEventListener("touchstart", (event) => this.#drag && event.preventDefault(), { passive: false });
    // A click leaves the arrow keys to the move list.
    root.addEventListener("mousedown", (event) => {
      event.preventDefault();
      if (document.activeElement instanceof HTMLElement || document.activeElement instanceof SVGElement)
        document.activeElement.blur();
    });
    // Screen readers click without a pointer.
    root.addEventListener("click", (event) => event.detail === 0 && this.#choose(spotOf(event)));
    root.addEventListener("keydown", (event) => this.#key(event));
    root.addEventListener("focusin", (event) => {
      for (const [spot, element] of this.#view.spots) element.tabIndex = spot === spotOf(event) ? 0 : -1;
    });
  }

  /** @param {State} state */
  render(state) {
    const status = state.game.frames[state.at];
    if (this.#isAnotherTurn(status, awaitsPerson(state))) {
      this.#letGo();
      const jumped = awaitsPerson(state) ? jumpedCells(status) : [];
      this.#selected = jumped.length === 1 ? jumped[0] : "";
    }
    this.#view.render(state, this.#selected);
  }

  /** Gives the keyboard to a piece that can move. */
  focus() {
    const [shift] = this.#table.state ? offeredShifts(this.#table.state) : [];
    const { spots } = this.#view;
    (spots.get(this.#selected || shift?.from) ?? [...spots.values()][0])?.focus();
  }

  /** @param {string} spot */
  #select(spot) {
    const { state } = this.#table;
    // In a relocation there is nothing else to do, so a piece stays in the hand.
    if (!state || (!spot && state.game.frames[state.at].phase === "relocate")) return;
    this.#selected = spot;
    this.render(state);
  }

  /** @param {string} from @param {string} to */
  async #try(from, to) {
    const { state } = this.#table;
    const isOffered = state && offeredShifts(state).some((shift) => shift.from === from && shift.to === to);
    // A drop names only its cell, so the engine would take it for the captain whose cell that is.
    const isOtherCaptains = isHand(from) && !isOffered && state?.game.frames[state.at].legal.includes(`@${to}`);
    if (isOtherCaptains) notify(`That captain does not enter on ${to}; your other one does.`);
    const isPlayed = !isOtherCaptains && !isHand(to) && (await this.#table.play(actionOf({ from, to })));
    if (!isPlayed) this.#view.putDown(from, from);
  }

  /** A click or Enter on a spot. Returns whether it has taken up a piece. @param {string} spot */
  #choose(spot) {
    const { state } = this.#table;
    if (!state) return false;
    const { board, frames } = state.game;
    const { phase, player, fen } = frames[state.at];
    const piece = piecesOf(board, fen).find((piece) => piece.spot === spot);
    const canMove = offeredShifts(state).some(({ from }) => from === spot);
    // A piece that is stuck can be taken up too, so that a try gets the engine's reason.
    const isOwn = awaitsPerson(state) && phase === "move" && piece && board.teams[piece.team].player === player;
    if (canMove || isOwn) {
      notify(canMove ? "" : whyUnmovable(state, piece));
      this.#select(spot);
      return true;
    }
    if (this.#selected && spot && !isHand(spot)) this.#try(this.#selected, spot);
    else if (piece || (spot && phase !== "move")) notify(whyUnmovable(state, piece));
    else this.#select("");
    return false;
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (!event.isPrimary || event.button !== 0) return;
    const from = spotOf(event);
    const wasSelected = from === this.#selected;
    if (!this.#choose(from)) return;
    this.#drag = { from, start: this.#view.pointOf(event), hasLeft: false, wasSelected };
    this.#view.root.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    if (!this.#drag || !event.isPrimary) return;
    const point = this.#view.pointOf(event);
    this.#drag.hasLeft ||= distance(point, this.#drag.start) > SLOP;
    if (this.#drag.hasLeft) this.#view.carry(this.#drag.from, point);
  }

  /** @param {PointerEvent} event */
  #release(event) {
    if (!this.#drag || !event.isPrimary) return;
    const { from, hasLeft, wasSelected } = this.#drag;
    const to = (hasLeft && this.#view.layout?.spotAt(this.#view.pointOf(event))) || from;
    this.#drag = null;
    this.#view.putDown(from, to);
    if (to !== from) this.#try(from, to);
    else if (wasSelected && !hasLeft) this.#select("");
  }

  #letGo() {
    if (this.#drag) this.#view.putDown(this.#drag.from, this.#drag.from);
    this.#drag = null;
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const [spot, direction, { layout, spots }] = [spotOf(event), DIRECTIONS[event.key], this.#view];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (direction && layout) spots.get(layout.beside(spot, direction))?.focus();
    else if (event.key === "Enter" || event.key === " ") this.#choose(spot === this.#selected ? "" : spot);
    else if (event.key === "Escape" && this.#selected) this.#select("");
    else if (event.key === "Escape") spots.get(spot)?.blur();
    else return;
    event.preventDefault();
  }
}
