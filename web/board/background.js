// The empty board: intersections for Haneto, hexagons for Hexachess.

import { handOf, handPieceOf } from "../engine/notation.js";
import { svg } from "../dom.js";
import { polygonPoints, translation } from "./layout.js";
import { teamColours } from "./pieces.js";

/** @import { Board } from "../engine/notation.js" */
/** @import { Layout, Point } from "./layout.js" */

/** The convex hull, by the monotone chain. @param {Point[]} points */
function hull(points) {
  const sorted = points.toSorted((a, b) => a.x - b.x || a.y - b.y);
  return [sorted, sorted.toReversed()].flatMap((run) => {
    /** @type {Point[]} */
    const chain = [];
    for (const c of run) {
      while (chain.length > 1) {
        const [a, b] = chain.slice(-2);
        if ((b.x - a.x) * (c.y - a.y) > (b.y - a.y) * (c.x - a.x)) break;
        chain.pop();
      }
      chain.push(c);
    }
    return chain;
  });
}

/** @param {Board} board @param {Layout} layout */
function intersections(board, layout) {
  const isCentral = (/** @type {string} */ cell) => board.centre.includes(cell);
  const paths = board.cells.flatMap(({ name, neighbours }) =>
    neighbours
      .filter((other) => other > name)
      .map((other) => {
        const points = polygonPoints([layout.at(name), layout.at(other)]);
        return svg("polyline", { points, class: isCentral(name) && isCentral(other) ? "path central" : "path" });
      }),
  );
  const centre = ["centre-edge", "centre"].flatMap((kind) =>
    board.centre.map((cell) =>
      svg("polygon", { points: layout.hexagon(), class: kind, transform: translation(layout.at(cell)) }),
    ),
  );
  const crossings = board.cells.map(({ name }) =>
    svg("circle", {
      r: 18,
      class: isCentral(name) ? "crossing central" : "crossing",
      transform: translation(layout.at(name)),
    }),
  );
  const seats = board.teams.flatMap((team, index) => {
    if (!handPieceOf(team)) return [];
    const ring = (/** @type {string} */ spot, /** @type {number} */ r, /** @type {string} */ kind) =>
      svg("circle", {
        r,
        class: kind,
        stroke: teamColours(board, index).fill,
        transform: translation(layout.at(spot)),
      });
    // Where several captains may enter, each ring lies outside the last.
    const earlier = (/** @type {string} */ cell) =>
      board.teams.slice(0, index).filter(({ drop }) => drop.includes(cell));
    return [
      ring(handOf(index), 46, "hand"),
      ...team.drop.map((cell) => ring(cell, 25 + 4 * earlier(cell).length, "start")),
    ];
  });
  const points = polygonPoints(hull(layout.cells));
  const plate = ["board-edge", "board-face"].map((kind) => svg("polygon", { points, class: kind }));
  return [...plate, ...centre, ...paths, ...seats, ...crossings];
}

/** @param {Board} board @param {Layout} layout */
function hexagons(board, layout) {
  return ["edge", "tile"].flatMap((kind) =>
    board.cells.map(({ name, x }) => {
      // Columns are half a cell apart, and three tones by column never put one beside itself.
      const tone = ((Math.round(2 * x) % 3) + 3) % 3;
      return svg("polygon", {
        points: layout.hexagon(),
        class: `${kind} tone-${tone}`,
        transform: translation(layout.at(name)),
      });
    }),
  );
}

/** @param {Board} board @param {Layout} layout */
export function background(board, layout) {
  const isHaneto = board.game === "haneto";
  const names = board.cells.map(({ name }) =>
    svg("text", { y: isHaneto ? 0 : 37, class: "cell-name", transform: translation(layout.at(name)) }, [name]),
  );
  return [...(isHaneto ? intersections : hexagons)(board, layout), ...names];
}
