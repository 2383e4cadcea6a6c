// Turns drawn on the board as arrows. A relocation's is dashed.

import { shiftsOf } from "../engine/notation.js";
import { svg } from "./dom.js";
import { distance, outline, translation } from "./layout.js";

/** @import { Board } from "../engine/notation.js" */
/** @import { Layout, Point } from "./layout.js" */

/** @param {Point} from @param {Point} to @param {number} width @param {boolean} isDashed */
function arrow(from, to, width, isDashed) {
  const [tip, head] = [distance(from, to) - 8, 2.1 * width];
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const dashes = isDashed ? `${1.5 * width} ${0.7 * width}` : "none";
  return svg("g", { transform: `${translation(from)} rotate(${degrees})` }, [
    svg("line", { x1: 22, x2: tip - head + 1, "stroke-width": width, "stroke-dasharray": dashes }),
    svg("polygon", {
      points: outline([
        { x: tip, y: 0 },
        { x: tip - head, y: 0.68 * head },
        { x: tip - head, y: -0.68 * head },
      ]),
    }),
  ]);
}

/**
 * The first is drawn in full. Of the others only the first action is, which keeps the board readable.
 * @param {Board} board @param {Layout} layout @param {string[]} turns The best first. @param {boolean} isRelocating
 */
export function arrows(board, layout, turns, isRelocating) {
  const drawn = turns.map((turn, rank) => {
    const shifts = shiftsOf(board, turn.split(",")).slice(0, rank === 0 ? Infinity : 1);
    const parts = shifts.map(({ from, to }, place) => {
      const isRelocation = isRelocating || place > 0;
      return arrow(layout.at(from), layout.at(to), rank > 0 || isRelocation ? 10 : 15, isRelocation);
    });
    const labels = shifts.slice(0, turns.length > 1 ? 1 : 0).map(({ from, to }) => {
      const [a, b] = [layout.at(from), layout.at(to)];
      const transform = translation({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });
      return svg("g", { transform, class: "rank" }, [svg("circle", { r: 12 }), svg("text", {}, [String(rank + 1)])]);
    });
    return svg("g", { class: rank === 0 ? "arrow best" : "arrow" }, [...parts, ...labels]);
  });
  return drawn.reverse();
}
