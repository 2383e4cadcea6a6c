// Slides pieces from where they stood in the frame before.

import { movesOf } from "../engine/notation.js";

/** @import { Move } from "../engine/notation.js" */
/** @import { Node } from "../game/game.js" */
/** @import { Layout } from "./layout.js" */

const ANIMATION_MS = 220;

/** The actions from a base to a node that is at most a turn further. @param {Node} base @param {Node} node */
const actionsSince = (base, node) => (node === base ? [] : node.status.last.split(","));

/** What moves between two positions of one line that are at most a turn apart. @param {Node} before @param {Node} now @returns {Move[]} */
export function movesBetween(before, now) {
  const base = [before, before.parent].find((node) => node && [now, now.parent].includes(node));
  if (!base) return [];
  const [old, fresh] = [actionsSince(base, before), actionsSince(base, now)];
  if (old.some((action, index) => index < fresh.length && action !== fresh[index])) return [];
  const undone = movesOf(base.status, old.slice(fresh.length)).map(({ from, to }) => ({ from: to, to: from }));
  return [...movesOf(base.status, fresh.slice(old.length)), ...undone.reverse()];
}

/**
 * @param {Move[]} moves In one turn no piece moves twice.
 * @param {Layout} layout
 * @param {Map<string, SVGGElement>} before The pieces of the frame before, by their spots.
 * @param {Map<string, SVGGElement>} now
 */
export function animateMoves(moves, layout, before, now) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const [index, { from, to }] of moves.entries()) {
    const [start, end, piece] = [layout.at(from), layout.at(to), now.get(to)];
    /** @type {KeyframeAnimationOptions} */
    const timing = { duration: ANIMATION_MS, delay: index * ANIMATION_MS, easing: "ease-in-out", fill: "backwards" };
    const captured = moves.some((move) => move.from === to) ? undefined : before.get(to);
    if (captured) {
      piece?.before(captured);
      captured.animate({ opacity: [1, 1, 0] }, timing).addEventListener("finish", () => captured.remove());
    }
    piece?.parentNode?.append(piece);
    piece?.firstElementChild?.animate({ translate: [`${start.x - end.x}px ${start.y - end.y}px`, "0 0"] }, timing);
  }
}
