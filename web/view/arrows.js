// Turns drawn on the board as arrows. A relocation's is dashed.

import { shiftsOf } from "../engine/notation.js";
import { svg } from "./dom.js";
import { distance, outline, translation } from "./layout.js";

/** @import { Board } from "../engine/notation.js" */
/** @import { Layout, Point } from "./layout.js" */
/** @import { Scene } from "./scene.js" */

const LABEL_RADIUS = 13;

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
 * The first turn is drawn in full, and each other as far as the action in which it differs from those before it. An
 * arrow is drawn once, with the numbers of all its lines.
 * @param {Board} board @param {Layout} layout @param {Scene["arrows"]} arrows The best turn is first.
 */
export function arrows(board, layout, { turns, kind, isRelocating, before }) {
  /** @type {Map<string, { ranks: number[], isRelocation: boolean }>} */
  const byAction = new Map();
  for (const [place, turn] of turns.entries()) {
    for (const [step, action] of turn.split(",").entries()) {
      const known = byAction.get(action);
      byAction.set(action, { isRelocation: isRelocating || step > 0, ranks: [...(known?.ranks ?? []), place + 1] });
      if (place > 0 && !known) break;
    }
  }
  const [shafts, labels] = [svg("g"), svg("g", { class: "ranks" })];
  for (const [action, { ranks, isRelocation }] of byAction) {
    for (const shift of before ? shiftsOf(board, before, [action]) : []) {
      const [from, to, isBest] = [layout.at(shift.from), layout.at(shift.to), ranks[0] === 1];
      const look = `${kind}${isBest ? " best" : ""}`;
      const shaft = arrow(from, to, isBest && !isRelocation ? 15 : 10, isRelocation);
      shafts.prepend(svg("g", { class: `arrow ${look}`, "data-action": action }, [shaft]));
      for (const [place, rank] of turns.length > 1 ? ranks.entries() : []) {
        const share = 0.5 + ((place - (ranks.length - 1) / 2) * 2 * LABEL_RADIUS) / distance(from, to);
        const transform = translation({ x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) });
        const parts = [svg("circle", { r: LABEL_RADIUS }), svg("text", {}, [String(rank)])];
        labels.append(svg("g", { transform, class: `rank ${rank === 1 ? look : kind}` }, parts));
      }
    }
  }
  return [shafts, labels];
}
