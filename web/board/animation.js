// Slides pieces from where they stood in the frame before.

import { applyMove } from "../engine/notation.js";

/** @import { Move, Piece } from "../engine/notation.js" */
/** @import { Layout } from "./layout.js" */
/** @import { Scene } from "./scene.js" */

const ANIMATION_MS = 220;

/** @param {Piece[]} pieces */
const keyOf = (pieces) =>
  pieces
    .map(({ team, letter, spot }) => team + letter + spot)
    .sort()
    .join();

/** The moves of a scene's last turn, if they lead to it from an earlier scene. @param {Scene} earlier @param {Scene} later */
function movesFrom(earlier, later) {
  const moves = later.turn.slice(earlier.status.phase === "relocate" ? earlier.turn.length : 0);
  return keyOf(moves.reduce(applyMove, earlier.pieces)) === keyOf(later.pieces) ? moves : null;
}

/** What moves between two scenes that are at most a turn apart, in either order. @param {Scene} before @param {Scene} now @returns {Move[]} */
export function movesBetween(before, now) {
  const undone = () => movesFrom(now, before)?.map(({ from, to }) => ({ from: to, to: from }));
  return movesFrom(before, now) ?? undone()?.reverse() ?? [];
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
