// Draws a scene: the position, with its marks and arrows.

import { changeDetector, svg } from "../dom.js";
import { isHand } from "../engine/notation.js";
import { movesBetween, animateMoves } from "./animation.js";
import { arrows } from "./arrows.js";
import { background } from "./background.js";
import { Layout, polygonPoints, translation } from "./layout.js";
import { pieceName, pieceShape } from "./pieces.js";

/** @import { Board } from "../engine/notation.js" */
/** @import { Point } from "./layout.js" */
/** @import { Scene } from "./scene.js" */

/** A piece that was dragged to a cell waits there for this long for the game to change, and then goes back. */
const WAIT_MS = 1500;
const KEYS_HELP = "Arrow keys move between cells; Enter picks a piece up and puts it down.";

export class View {
  /** Without a `tabindex`, Chromium makes a tab stop of a picture that listens for the focus. */
  root = svg("svg", { role: "group", tabindex: -1 });
  /** @type {Scene | null} */
  scene = null;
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
  /** The spot of the piece that has been dragged away from it, or empty. */
  #dragged = "";
  /** A piece that was dragged to its cell must not slide there again. */
  #droppedOn = "";
  #waitTimer = 0;

  constructor() {
    this.#layers.background.setAttribute("part", "background");
    for (const [name, layer] of Object.entries(this.#layers)) {
      if (name !== "spots") layer.setAttribute("aria-hidden", "true");
      this.root.append(layer);
    }
  }

  /** The spot that has the keyboard's focus, or empty. */
  get focused() {
    const { activeElement } = /** @type {ShadowRoot} */ (this.root.getRootNode());
    return activeElement?.getAttribute("data-spot") ?? "";
  }

  /** Gives the keyboard to a piece that can move. @param {FocusOptions} [options] */
  focus(options) {
    const all = [...this.spots.values()];
    (this.spots.get(this.selected) ?? all.find((spot) => spot.classList.contains("movable")) ?? all[0])?.focus(options);
  }

  /** @param {string} spot */
  select(spot) {
    this.selected = spot;
    this.draw(this.scene);
  }

  /** @param {Scene | null} scene */
  draw(scene) {
    const before = this.scene;
    this.scene = scene;
    this.root.style.display = scene ? "" : "none";
    if (!scene) return;
    const { board, status, mode } = scene;
    if (this.#changed.background(board, scene.orientation, scene.isFlipped))
      this.#drawBackground(board, new Layout(board, scene.orientation, scene.isFlipped));
    const { layout, selected } = this;
    if (!layout) return;
    const position = JSON.stringify([scene.pieces, scene.lastMoves, status.jumped]);
    if (this.#changed.position(layout, position)) this.#drawPosition(layout, scene, before);
    if (this.#changed.spots(layout, position, status.legal.join(), mode, selected)) this.#markSpots(scene);
    if (this.#changed.arrows(layout, position, JSON.stringify(scene.arrows)))
      this.#layers.arrows.replaceChildren(...arrows(layout, scene));
  }

  /** @param {Board} board @param {Layout} layout */
  #drawBackground(board, layout) {
    const hadFocus = this.focused;
    this.layout = layout;
    this.root.setAttribute("viewBox", layout.viewBox);
    this.root.dataset.game = board.game;
    this.root.classList.toggle("partners", board.sides < board.players);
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

  /** @param {Layout} layout @param {Scene} scene @param {Scene | null} sceneBefore */
  #drawPosition(layout, scene, sceneBefore) {
    const [{ board, pieces, status }, before, droppedOn] = [scene, this.#pieces, this.#droppedOn];
    const lastMoves = scene.lastMoves.filter(({ from, to }) => layout.spots.has(from) && layout.spots.has(to));
    this.putBack();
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
      ...status.jumped.map((cell) => mark(cell, "glow")),
    );

    const moves = sceneBefore?.board === board ? movesBetween(sceneBefore, scene) : [];
    const animated = moves.filter(({ to }) => to !== droppedOn);
    animateMoves(animated, layout, before, this.#pieces);
  }

  /** @param {Scene} scene */
  #markSpots({ board, status: { jumped }, pieces, legalMoves, mode }) {
    this.root.dataset.mode = mode;
    this.root.setAttribute("aria-label", mode === "view" ? "The board" : `The board. ${KEYS_HELP}`);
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
      element.setAttribute("aria-disabled", String(mode === "view"));
    }
    this.tabTo(this.focused || this.selected || legalMoves[0]?.from);
  }

  /** Makes a spot the one on which Tab lands. Tab passes a board that is only shown. @param {string} [wanted] */
  tabTo(wanted = [...this.spots.keys()][0]) {
    const isStop = this.scene?.mode !== "view";
    for (const [spot, element] of this.spots) element.tabIndex = isStop && spot === wanted ? 0 : -1;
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
    if (spot !== this.#dragged || this.#droppedOn) this.putBack();
    this.#dragged = spot;
    this.#pieces.get(spot)?.setAttribute("transform", translation(point));
    this.#raise(spot);
  }

  /** Leaves a dragged piece on a spot while its move is being played. @param {string} from @param {string} to */
  leaveOn(from, to) {
    if (this.layout) this.dragTo(from, this.layout.at(to));
    this.#droppedOn = to;
    this.#waitTimer = setTimeout(() => this.putBack(), WAIT_MS);
  }

  /** Shows a dragged piece on its own spot again. */
  putBack() {
    clearTimeout(this.#waitTimer);
    if (this.layout)
      this.#pieces.get(this.#dragged)?.setAttribute("transform", translation(this.layout.at(this.#dragged)));
    this.#dragged = this.#droppedOn = "";
  }

  /** @param {{ clientX: number, clientY: number }} event @returns {Point} */
  pointOf({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.root.getScreenCTM()?.inverse());
  }

  /** Empty for a place off the board. @param {{ clientX: number, clientY: number }} event */
  spotAt(event) {
    return (this.scene && this.layout?.spotAt(this.pointOf(event))) ?? "";
  }
}
