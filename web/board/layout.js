// Where each cell and each hand is drawn.

import { handOf, handPieceOf } from "../engine/notation.js";

/** @import { Board } from "../engine/notation.js" */
/** @typedef {{ x: number, y: number }} Point */

/** Between neighbours, in the picture's units. */
const SPACING = 100;
const MARGIN = 64;
const HAND_DISTANCE = 116;

/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {Point[]} points @returns {Point} */
const centroid = (points) => ({
  x: points.reduce((sum, { x }) => sum + x, 0) / points.length,
  y: points.reduce((sum, { y }) => sum + y, 0) / points.length,
});

/** For a `polygon`. @param {Point[]} points */
export const polygonPoints = (points) => points.map(({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`).join(" ");

/** Corners round the origin, the first at the top. @param {number} count @param {(corner: number) => number} radiusOf */
export const corners = (count, radiusOf) =>
  Array.from({ length: count }, (_, corner) => {
    const angle = (2 * Math.PI * corner) / count;
    return { x: radiusOf(corner) * Math.sin(angle), y: -radiusOf(corner) * Math.cos(angle) };
  });

/** @param {Point} point @param {number} angle */
const rotated = ({ x, y }, angle) => ({
  x: x * Math.cos(angle) - y * Math.sin(angle),
  y: x * Math.sin(angle) + y * Math.cos(angle),
});

/** The angle that brings a player's first team to the bottom, with rows or columns upright. @param {Board} board @param {number} player */
function angleFor({ cells, teams }, player) {
  const start = teams.find((team) => team.player === player)?.start ?? [];
  const [seat, middle] = [centroid(cells.filter(({ name }) => start.includes(name))), centroid(cells)];
  const step = Math.PI / 6;
  return step * Math.round(Math.atan2(seat.x - middle.x, seat.y - middle.y) / step);
}

/** @param {Point} point */
export const translation = ({ x, y }) => `translate(${x} ${y})`;

/** Off the board, behind the seat, and clear of other hands. @param {Point} seat @param {Point[]} cells @param {Point[]} hands */
function placeHand(seat, cells, hands) {
  const middle = centroid(cells);
  for (let angle = Math.atan2(seat.y - middle.y, seat.x - middle.x); ; angle += 0.1) {
    const [dx, dy] = [Math.cos(angle), Math.sin(angle)];
    const reach = HAND_DISTANCE + Math.max(...cells.map(({ x, y }) => (x - middle.x) * dx + (y - middle.y) * dy));
    const hand = { x: middle.x + reach * dx, y: middle.y + reach * dy };
    if (hands.every((other) => distance(hand, other) > 0.9 * SPACING)) return hand;
  }
}

export class Layout {
  /** @type {Map<string, Point>} */
  spots = new Map();
  #angle;

  /** @param {Board} board @param {number} orientation The player at the bottom. @param {boolean} isFlipped */
  constructor(board, orientation, isFlipped) {
    this.#angle = angleFor(board, orientation) + (isFlipped ? Math.PI : 0);
    for (const { name, x, y } of board.cells)
      this.spots.set(name, rotated({ x: x * SPACING, y: y * SPACING }, this.#angle));
    this.cells = [...this.spots.values()];
    for (const [index, team] of board.teams.entries()) {
      if (!handPieceOf(team)) continue;
      const hands = [...this.spots.values()].slice(this.cells.length);
      this.spots.set(handOf(index), placeHand(centroid(team.start.map((cell) => this.at(cell))), this.cells, hands));
    }
  }

  /** @param {string} spot */
  at(spot) {
    return this.spots.get(spot) ?? { x: 0, y: 0 };
  }

  /** A cell's outline round the origin. */
  hexagon(scale = 1) {
    return polygonPoints(
      corners(6, () => (scale * SPACING) / Math.sqrt(3)).map((corner) => rotated(corner, this.#angle)),
    );
  }

  get viewBox() {
    const [xs, ys] = /** @type {const} */ (["x", "y"]).map((axis) =>
      [...this.spots.values()].map((spot) => spot[axis]),
    );
    const [left, top] = [Math.min(...xs) - MARGIN, Math.min(...ys) - MARGIN];
    return `${left} ${top} ${Math.max(...xs) + MARGIN - left} ${Math.max(...ys) + MARGIN - top}`;
  }

  /** @param {Point} point @returns {string | undefined} */
  spotAt(point) {
    const [[spot, nearest]] = [...this.spots].sort(([, a], [, b]) => distance(a, point) - distance(b, point));
    return distance(nearest, point) < 0.6 * SPACING ? spot : undefined;
  }

  /** The nearest spot in a direction. Opposite directions lean opposite ways, so that one undoes the other. @param {string} spot @param {Point} direction */
  neighbour(spot, { x: dx, y: dy }) {
    const from = this.at(spot);
    const costOf = (/** @type {Point} */ to) => {
      const [along, across] = [
        (to.x - from.x) * dx + (to.y - from.y) * dy,
        (to.x - from.x) * dy - (to.y - from.y) * dx,
      ];
      return along > 1 ? distance(from, to) + 0.5 * Math.abs(across - 1) : Infinity;
    };
    const [[next, point]] = [...this.spots].sort(([, a], [, b]) => costOf(a) - costOf(b) || 0);
    return costOf(point) < Infinity ? next : spot;
  }
}
