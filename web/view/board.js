// Draws the position, with its marks and arrows.

import { isHand, jumpedCells, piecesOf, shiftsOf } from "../engine/notation.js";
import { awaitsPerson } from "../game/table.js";
import { arrows } from "./arrows.js";
import { changeDetector, part, svg } from "./dom.js";
import { ground } from "./ground.js";
import { Layout, hexagon, translation } from "./layout.js";
import { shiftsBetween, slide } from "./motion.js";
import { figure } from "./pieces.js";
import { pieceName } from "./words.js";

/** @import { Shift } from "../engine/notation.js" */
/** @import { State, View } from "../game/table.js" */
/** @import { Point } from "./layout.js" */

/** What a person may do now. @param {View} view @returns {Shift[]} */
export const offeredShifts = (view) =>
  awaitsPerson(view) ? shiftsOf(view.game.board, view.game.frames[view.at].legal) : [];

export class BoardView {
  root = part("board", SVGSVGElement);
  /** @type {Layout | null} */
  layout = null;
  /** What takes clicks and the focus, by spot. @type {Map<string, SVGGElement>} */
  spots = new Map();
  /** @type {Map<string, SVGGElement>} */
  #pieces = new Map();
  #layers = Object.fromEntries(
    ["ground", "marks", "pieces", "spots", "arrows"].map((name) => [name, svg("g", { class: name })]),
  );
  #changed = {
    ground: changeDetector(),
    position: changeDetector(),
    spots: changeDetector(),
    arrows: changeDetector(),
  };
  /** @type {View | null} */
  #shown = null;
  /** A piece that was carried to its cell must not slide there again. */
  #carriedTo = "";

  constructor() {
    for (const [name, layer] of Object.entries(this.#layers)) {
      if (name !== "spots") layer.setAttribute("aria-hidden", "true");
      this.root.append(layer);
    }
  }

  /** @param {State} state @param {string} selected A spot, or empty. */
  render(state, selected) {
    const { game, at, seats, isFlipped, isAnalysing, hint, lines } = state;
    if (this.#changed.ground(game.board, isFlipped)) this.#drawGround(state);
    const { layout } = this;
    if (!layout) return;
    if (this.#changed.position(layout, game.frames[at])) this.#drawPosition(state, layout);
    if (this.#changed.spots(layout, game.frames[at], seats, selected)) this.#markSpots(state, selected);
    const turns = isAnalysing && lines.length > 0 ? lines.map((line) => line.turns[0]) : [hint].filter(Boolean);
    if (this.#changed.arrows(layout, turns.join(" "))) {
      this.#layers.arrows.replaceChildren(...arrows(game.board, layout, turns, game.frames[at].phase === "relocate"));
    }
  }

  /** @param {View} view */
  #drawGround({ game: { board }, isFlipped }) {
    const layout = new Layout(board, isFlipped);
    const hadFocus = [...this.spots].find(([, element]) => element === document.activeElement)?.[0];
    this.layout = layout;
    this.root.setAttribute("viewBox", layout.viewBox);
    this.root.dataset.game = board.game;
    this.#layers.ground.replaceChildren(...ground(board, layout));
    this.spots.clear();
    for (const [spot, point] of layout.spots) {
      const parts = [svg("polygon", { points: hexagon(), class: "reach" }), svg("circle", { class: "sign", r: 0 })];
      const attributes = {
        "data-spot": spot,
        role: "button",
        tabindex: this.spots.size ? -1 : 0,
        transform: translation(point),
      };
      this.spots.set(spot, svg("g", attributes, parts));
    }
    this.#layers.spots.replaceChildren(...this.spots.values());
    if (hadFocus) this.spots.get(hadFocus)?.focus();
  }

  /** @param {View} view @param {Layout} layout */
  #drawPosition(view, layout) {
    const { board, frames } = view.game;
    const status = frames[view.at];
    const before = this.#pieces;
    this.#pieces = new Map();
    for (const { team, letter, spot } of piecesOf(board, status.fen)) {
      const attributes = {
        class: "piece",
        "data-piece": `${letter}${team + 1}`,
        "data-on": spot,
        transform: translation(layout.at(spot)),
      };
      this.#pieces.set(spot, svg("g", attributes, [figure(board, team, letter)]));
    }
    this.#layers.pieces.replaceChildren(...this.#pieces.values());

    const mark = (/** @type {string} */ spot, /** @type {string} */ kind) => {
      const attributes = { class: kind, transform: translation(layout.at(spot)) };
      return board.game === "haneto"
        ? svg("circle", { r: kind === "left" ? 29 : 43, ...attributes })
        : svg("polygon", { points: hexagon(0.93), ...attributes });
    };
    const last = shiftsOf(board, status.last.split(","));
    this.#layers.marks.replaceChildren(
      ...last.map(({ from }) => mark(from, "left")),
      ...last.map(({ to }) => mark(to, "reached")),
      ...jumpedCells(status).map((cell) => mark(cell, "glow")),
    );

    const shifts = this.#shown ? shiftsBetween(this.#shown, view) : [];
    slide(
      shifts.filter(({ to }) => to !== this.#carriedTo),
      layout,
      before,
      this.#pieces,
    );
    this.#shown = view;
    this.#carriedTo = "";
  }

  /** @param {View} view @param {string} selected */
  #markSpots(view, selected) {
    const { board, frames } = view.game;
    const [shifts, pieces] = [offeredShifts(view), piecesOf(board, frames[view.at].fen)];
    for (const [spot, element] of this.spots) {
      const piece = pieces.find((piece) => piece.spot === spot);
      const kinds = {
        selected: spot === selected,
        movable: shifts.some(({ from }) => from === spot),
        target: shifts.some(({ from, to }) => from === selected && to === spot),
        jumped: jumpedCells(frames[view.at]).includes(spot),
        occupied: Boolean(piece),
      };
      for (const [kind, holds] of Object.entries(kinds)) element.classList.toggle(kind, holds);
      element.lastElementChild?.setAttribute("r", piece ? "45" : board.game === "haneto" ? "23" : "15");
      const facts = [
        isHand(spot) ? "in hand" : spot,
        board.centre.includes(spot) && "centre",
        piece ? pieceName(board, piece) : "empty",
        kinds.jumped && "jumped",
        kinds.target && "legal target",
      ];
      element.setAttribute("aria-label", facts.filter(Boolean).join(", "));
      element.setAttribute("aria-pressed", String(kinds.selected));
    }
  }

  /** Shows a piece away from its spot. @param {string} spot @param {Point} point */
  carry(spot, point) {
    const piece = this.#pieces.get(spot);
    piece?.setAttribute("transform", translation(point));
    if (piece?.nextSibling) this.#layers.pieces.append(piece);
  }

  /** Leaves a carried piece on a spot until the engine has judged. @param {string} from @param {string} to */
  putDown(from, to) {
    if (this.layout) this.carry(from, this.layout.at(to));
    this.#carriedTo = from === to ? "" : to;
  }

  /** @param {{ clientX: number, clientY: number }} event @returns {Point} */
  pointOf({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.root.getScreenCTM()?.inverse());
  }
}
