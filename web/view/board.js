// Draws a scene: the position, with its marks and arrows.

import { isHand } from "../engine/notation.js";
import { hasPartners } from "../game/players.js";
import { Previewer } from "../game/preview.js";
import { arrows } from "./arrows.js";
import { changeDetector, byId, svg } from "./dom.js";
import { background } from "./background.js";
import { Layout, polygonPoints, translation } from "./layout.js";
import { movesBetween, animateMoves } from "./animation.js";
import { pieceName } from "./names.js";
import { pieceShape } from "./pieces.js";
import { sceneOf } from "./scene.js";

/** @import { Board, Status } from "../engine/notation.js" */
/** @import { Node } from "../game/game.js" */
/** @import { State } from "../game/state.js" */
/** @import { Point } from "./layout.js" */
/** @import { Scene } from "./scene.js" */

export class BoardView {
  root = byId("board", SVGSVGElement);
  /** @type {Layout | null} */
  layout = null;
  /** What takes clicks and the focus, by spot. @type {Map<string, SVGGElement>} */
  spots = new Map();
  /** The spot of the piece that has been picked up, or empty. */
  selected = "";
  /** @type {Map<string, SVGGElement>} */
  #pieces = new Map();
  #halo = svg("circle", { class: "halo", r: 130 });
  #layers = Object.fromEntries(
    ["background", "marks", "pieces", "spots", "arrows"].map((name) => [name, svg("g", { class: name })]),
  );
  #changed = {
    background: changeDetector(),
    position: changeDetector(),
    spots: changeDetector(),
    arrows: changeDetector(),
  };
  /** @type {State | null} */
  #state = null;
  /** @type {Node | null} */
  #shown = null;
  /** @type {Status[]} */
  #preview = [];
  #previewer = new Previewer();
  /** A piece that was dragged to its cell must not slide there again. */
  #droppedOn = "";

  constructor() {
    for (const [name, layer] of Object.entries(this.#layers)) {
      if (name !== "spots") layer.setAttribute("aria-hidden", "true");
      this.root.append(layer);
    }
  }

  /** @param {string} spot */
  select(spot) {
    this.selected = spot;
    if (this.#state) this.render(this.#state);
  }

  /** Shows the position after some turns, until it is called with none. @param {string[]} turns */
  async preview(turns) {
    const { game, current } = this.#state ?? {};
    const statuses = game && current && (await this.#previewer.play(game.setup(current), turns));
    if (!statuses || !this.#state || this.#state.current !== current) return;
    this.#preview = statuses;
    this.render(this.#state);
  }

  /** @param {State} state */
  render(state) {
    if (this.#state?.current !== state.current) this.#preview = [];
    this.#state = state;
    const { board } = state.game;
    const orientation = state.orientation || Math.max(state.seats.indexOf(null), 0) + 1;
    if (this.#changed.background(board, orientation, state.isFlipped))
      this.#drawBackground(board, new Layout(board, orientation, state.isFlipped));
    const { layout, selected } = this;
    if (!layout) return;
    const scene = sceneOf(state, this.#preview);
    const position = JSON.stringify([scene.pieces, scene.lastMoves, scene.jumped]);
    this.root.classList.toggle("preview", this.#preview.length > 0);
    if (this.#changed.position(layout, scene.node, position)) this.#drawPosition(board, layout, scene);
    if (this.#changed.spots(layout, scene.node, position, scene.legalMoves.length, selected))
      this.#markSpots(board, scene);
    if (this.#changed.arrows(layout, JSON.stringify(scene.arrows))) {
      this.#layers.arrows.replaceChildren(...arrows(layout, scene.arrows));
    }
  }

  /** @param {Board} board @param {Layout} layout */
  #drawBackground(board, layout) {
    const hadFocus = [...this.spots].find(([, element]) => element === document.activeElement)?.[0];
    this.layout = layout;
    this.root.setAttribute("viewBox", layout.viewBox);
    this.root.dataset.game = board.game;
    this.root.classList.toggle("partners", hasPartners(board));
    this.#layers.background.replaceChildren(...background(board, layout));
    this.spots.clear();
    for (const [spot, point] of layout.spots) {
      const parts = [
        svg("polygon", { points: layout.hexagon(), class: "hit-area" }),
        svg("circle", { class: "marker", r: 0 }),
      ];
      const attributes = { "data-spot": spot, role: "button", tabindex: -1, transform: translation(point) };
      this.spots.set(spot, svg("g", attributes, parts));
    }
    this.#layers.spots.replaceChildren(...this.spots.values());
    if (hadFocus) this.spots.get(hadFocus)?.focus();
  }

  /** @param {Board} board @param {Layout} layout @param {Scene} scene */
  #drawPosition(board, layout, { node, pieces, lastMoves, jumped }) {
    const before = this.#pieces;
    this.#pieces = new Map();
    for (const { team, letter, spot } of pieces) {
      const attributes = {
        class: "piece",
        "data-piece": `${letter}${team + 1}`,
        "data-on": spot,
        transform: translation(layout.at(spot)),
      };
      this.#pieces.set(spot, svg("g", attributes, [pieceShape(board, team, letter)]));
    }
    this.#layers.pieces.replaceChildren(...this.#pieces.values());

    const mark = (/** @type {string} */ spot, /** @type {string} */ kind) => {
      const attributes = { class: kind, transform: translation(layout.at(spot)) };
      return board.game === "haneto"
        ? svg("circle", { r: kind === "last-move-from" ? 29 : 43, ...attributes })
        : svg("polygon", { points: layout.hexagon(0.93), ...attributes });
    };
    // Among the marks of several pieces, only a line tells which belong together.
    const ties = lastMoves.length > 1 ? lastMoves : [];
    const left = lastMoves.filter(({ from }) => !lastMoves.some(({ to }) => to === from));
    this.#layers.marks.replaceChildren(
      ...ties.map(({ from, to }) =>
        svg("polyline", { class: "last-move-line", points: polygonPoints([layout.at(from), layout.at(to)]) }),
      ),
      ...left.map(({ from }) => mark(from, "last-move-from")),
      ...lastMoves.map(({ to }) => mark(to, "last-move-to")),
      ...jumped.map((cell) => mark(cell, "glow")),
    );

    const moves = this.#shown && node ? movesBetween(this.#shown, node) : [];
    const animated = moves.filter(({ to }) => to !== this.#droppedOn);
    animateMoves(animated, layout, before, this.#pieces);
    this.#shown = node;
    this.#droppedOn = "";
  }

  /** @param {Board} board @param {Scene} scene */
  #markSpots(board, { pieces, legalMoves, jumped }) {
    for (const [spot, element] of this.spots) {
      const piece = pieces.find((piece) => piece.spot === spot);
      const kinds = {
        selected: spot === this.selected,
        movable: legalMoves.some(({ from }) => from === spot),
        "move-dest": legalMoves.some(({ from, to }) => from === this.selected && to === spot),
        jumped: jumped.includes(spot),
        occupied: Boolean(piece),
      };
      for (const [kind, holds] of Object.entries(kinds)) element.classList.toggle(kind, holds);
      element.lastElementChild?.setAttribute("r", piece ? "45" : board.game === "haneto" ? "23" : "15");
      const facts = [
        isHand(spot) ? "in hand" : spot,
        board.centre.includes(spot) && "centre",
        piece ? pieceName(board, piece) : "empty",
        kinds.jumped && "jumped",
        kinds["move-dest"] && "legal target",
      ];
      element.setAttribute("aria-label", facts.filter(Boolean).join(", "));
      element.setAttribute("aria-pressed", String(kinds.selected));
    }
    if (!this.root.contains(document.activeElement)) this.tabTo(this.selected || legalMoves[0]?.from);
  }

  /** Makes a spot the one on which Tab lands. @param {string} [wanted] */
  tabTo(wanted = [...this.spots.keys()][0]) {
    for (const [spot, element] of this.spots) element.tabIndex = spot === wanted ? 0 : -1;
  }

  /** Marks a piece that a finger has picked up, with a halo that is wider than the finger. @param {string} spot Empty for none. */
  lift(spot) {
    for (const [where, piece] of this.#pieces) piece.classList.toggle("lifted", where === spot);
    this.#halo.remove();
    this.#pieces.get(spot)?.append(this.#halo);
    this.#raise(spot);
  }

  /** @param {string} spot */
  #raise(spot) {
    const piece = this.#pieces.get(spot);
    if (piece?.nextSibling) this.#layers.pieces.append(piece);
  }

  /** Shows a piece away from its spot. @param {string} spot @param {Point} point */
  dragTo(spot, point) {
    this.#pieces.get(spot)?.setAttribute("transform", translation(point));
    this.#raise(spot);
  }

  /** Leaves a dragged piece on a spot until the engine has checked the move. @param {string} from @param {string} to */
  dropOn(from, to) {
    if (this.layout) this.dragTo(from, this.layout.at(to));
    this.#droppedOn = from === to ? "" : to;
  }

  /** @param {{ clientX: number, clientY: number }} event @returns {Point} */
  pointOf({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.root.getScreenCTM()?.inverse());
  }

  /** Empty for a place off the board. @param {{ clientX: number, clientY: number }} event */
  spotAt(event) {
    return this.layout?.spotAt(this.pointOf(event)) ?? "";
  }
}
