// What the board should show of a state.

import { movesInTurn, movesOf } from "../engine/notation.js";
import { awaitsPerson, hintLeft, recentTurns } from "../game/state.js";

/** @import { Piece, Move, Status } from "../engine/notation.js" */
/** @import { Node } from "../game/game.js" */
/** @import { State } from "../game/state.js" */

/**
 * @typedef {object} Scene
 * @property {Node | null} node The position, unless it is a draft or a preview.
 * @property {Piece[]} pieces
 * @property {Move[]} lastMoves What has just moved.
 * @property {string[]} jumped
 * @property {Move[]} legalMoves What a person may do.
 * @property {{ turns: string[], kind: "suggestion" | "better", isRelocating: boolean, before?: Status }} arrows
 */

/** @type {Scene["arrows"]} */
const NO_ARROWS = { turns: [], kind: "suggestion", isRelocating: false };

/** @param {Node} node */
const movesTo = ({ parent, status }) => (parent ? movesInTurn(parent.status, status.last) : []);

/** One move for each piece, however often it was moved. @param {Move[]} moves */
function joined(moves) {
  /** @type {Move[]} */
  const ways = [];
  for (const { from, to } of moves) {
    const way = ways.findLast((way) => way.to === from);
    if (way) way.to = to;
    else ways.push({ from, to });
  }
  return ways;
}

/** @param {State} state @returns {Scene["arrows"]} */
function arrowsOf(state) {
  const { current, lines, isAnalysing, retry } = state;
  const [before, beforeLast] = [current.status, current.parent?.status];
  const [hint, isRelocating] = [hintLeft(state), current.status.phase === "relocate"];
  if (hint) return { turns: [hint], kind: "suggestion", isRelocating, before };
  if (retry) return NO_ARROWS;
  if (current.judgment?.label)
    return { turns: [current.judgment.best], kind: "better", isRelocating: false, before: beforeLast };
  return isAnalysing
    ? { turns: lines.map((line) => line.turns[0]), kind: "suggestion", isRelocating, before }
    : NO_ARROWS;
}

/** @param {State} state @param {Status[]} preview After each of some turns, to show as if they had been played. @returns {Scene} */
export function sceneOf(state, preview = []) {
  const { current, draft } = state;
  const still = { node: null, lastMoves: [], jumped: [], legalMoves: [], arrows: NO_ARROWS };
  if (draft) return { ...still, pieces: draft.pieces };
  const now = current.status;
  const [before, after] = [now, ...preview].slice(-2);
  if (after)
    return {
      ...still,
      pieces: after.pieces,
      lastMoves: movesInTurn(before, after.last.slice(before.phase === "relocate" ? before.last.length : 0)),
    };
  return {
    node: current,
    pieces: now.pieces,
    lastMoves: joined(recentTurns(state).flatMap(movesTo)),
    jumped: current.outcome ? [] : now.jumped,
    legalMoves: awaitsPerson(state) ? movesOf(now, now.legal) : [],
    arrows: arrowsOf(state),
  };
}
