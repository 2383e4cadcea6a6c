// The arrows on the board.

import { actionOf } from "../engine/notation.js";
import { svg } from "../dom.js";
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

/** The first lies on top. Among the arrows of several turns, each has its turn's rank. @param {Layout} layout @param {Scene} scene */
export function arrows(layout, { arrows, pieces }) {
  const [shafts, labels] = [svg("g"), svg("g", { class: "ranks" })];
  const taken = pieces.map(({ spot }) => ({ ...layout.at(spot), radius: NUMBER_RADIUS }));
  const hasRanks = arrows.some(({ rank = 1 }) => rank > 1);
  for (const { rank, colour = "", dashed = false, ...move } of arrows) {
    if (!layout.spots.has(move.from) || !layout.spots.has(move.to) || move.from === move.to) continue;
    const [from, to, look] = [layout.at(move.from), layout.at(move.to), rank && rank > 1 ? "other" : "best"];
    const shaft = arrow(from, to, look === "best" && !dashed ? 15 : 10, dashed);
    shaft.style.color = colour;
    shafts.prepend(svg("g", { class: `arrow ${look}`, "data-action": actionOf(move) }, [shaft]));
    if (!rank || !hasRanks) continue;
    const place = clearPlace(from, to, taken);
    taken.push({ ...place, radius: LABEL_RADIUS });
    const parts = [svg("circle", { r: LABEL_RADIUS }), svg("text", {}, [String(rank)])];
    labels.append(svg("g", { transform: translation(place), class: `rank ${look}` }, parts));
  }
  return [shafts, labels];
}
