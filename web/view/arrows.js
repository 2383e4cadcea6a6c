// Turns drawn on the board as arrows. A relocation's is dashed.

import { actionOf, movesInTurn } from "../engine/notation.js";
import { svg } from "./dom.js";
import { distance, polygonPoints, translation } from "./layout.js";

/** @import { Layout, Point } from "./layout.js" */
/** @import { Scene } from "./scene.js" */

const LABEL_RADIUS = 13;
/** That of the number on a piece. */
const NUMBER_RADIUS = 20;

/**
 * The place for a label: on the arrow or just beside it, near its middle, and clear of what is there.
 * @param {Point} from @param {Point} to @param {(Point & { radius: number })[]} taken
 */
function clearPlace(from, to, taken) {
  const [length, dx, dy] = [distance(from, to), to.x - from.x, to.y - from.y];
  const places = [0, 1, -1].flatMap((side) =>
    Array.from({ length: 21 }, (_, step) => {
      const [along, across] = [step / 20, (2 * LABEL_RADIUS * side) / length];
      const place = { x: from.x + along * dx - across * dy, y: from.y + along * dy + across * dx };
      const overlap = Math.max(0, ...taken.map((one) => one.radius + LABEL_RADIUS - distance(one, place) - 0.1));
      return { ...place, cost: 100 * overlap + Math.abs(along - 0.5) + Math.abs(side) / 4 };
    }),
  );
  return places.reduce((best, place) => (place.cost < best.cost ? place : best));
}

/** @param {Point} from @param {Point} to @param {number} width @param {boolean} isDashed */
function arrow(from, to, width, isDashed) {
  const [tip, head] = [distance(from, to) - 8, 2.1 * width];
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const dashes = isDashed ? `${1.5 * width} ${0.7 * width}` : "none";
  return svg("g", { transform: `${translation(from)} rotate(${degrees})` }, [
    svg("line", { x1: 22, x2: tip - head + 1, "stroke-width": width, "stroke-dasharray": dashes }),
    svg("polygon", {
      points: polygonPoints([
        { x: tip, y: 0 },
        { x: tip - head, y: 0.68 * head },
        { x: tip - head, y: -0.68 * head },
      ]),
    }),
  ]);
}

/**
 * The first turn is drawn in full, and of each other the first action. Among several, an arrow has its line's number.
 * @param {Layout} layout @param {Scene["arrows"]} arrows The best turn is first.
 */
export function arrows(layout, { turns, kind, isRelocating, before }) {
  const [shafts, labels] = [svg("g"), svg("g", { class: "ranks" })];
  const taken = before?.pieces.map(({ spot }) => ({ ...layout.at(spot), radius: NUMBER_RADIUS })) ?? [];
  for (const [index, turn] of turns.entries()) {
    const [isBest, moves] = [index === 0, before ? movesInTurn(before, turn) : []];
    for (const [step, move] of moves.slice(0, isBest ? moves.length : 1).entries()) {
      const [from, to, isRelocation] = [layout.at(move.from), layout.at(move.to), isRelocating || step > 0];
      const look = `${kind}${isBest ? " best" : ""}`;
      const shaft = arrow(from, to, isBest && !isRelocation ? 15 : 10, isRelocation);
      shafts.prepend(svg("g", { class: `arrow ${look}`, "data-action": actionOf(move) }, [shaft]));
      if (turns.length === 1) continue;
      const place = clearPlace(from, to, taken);
      taken.push({ ...place, radius: LABEL_RADIUS });
      const parts = [svg("circle", { r: LABEL_RADIUS }), svg("text", {}, [String(index + 1)])];
      labels.append(svg("g", { transform: translation(place), class: `rank ${look}` }, parts));
    }
  }
  return [shafts, labels];
}
