// What the board should show of a state.

import { jumpedCells, piecesOf, shifted, shiftsIn, shiftsOf } from "../engine/notation.js";
import { moverOf } from "../game/game.js";
import { awaitsEngine, awaitsPerson, hintLeft, isInPlay } from "../game/state.js";

/** @import { Piece, Shift } from "../engine/notation.js" */
/** @import { Node } from "../game/game.js" */
/** @import { State } from "../game/state.js" */

/**
 * @typedef {object} Scene
 * @property {Node | null} node The position, unless it is a draft or a preview.
 * @property {Piece[]} pieces
 * @property {Shift[]} trail What has just moved.
 * @property {string[]} jumped
 * @property {Shift[]} offered What a person may do.
 * @property {{ turns: string[], kind: "advice" | "better", isRelocating: boolean }} arrows
 */

/** @type {Scene["arrows"]} */
const NO_ARROWS = { turns: [], kind: "advice", isRelocating: false };

/** The last turn; and in play, all since the last of the person who waits or is to move. @param {State} state */
function recentTurns(state) {
  const { at, seats } = state;
  const isYours = (/** @type {Node} */ node) =>
    awaitsEngine(state) ? seats[moverOf(node) - 1] === null : moverOf(node) === at.status.player;
  const reach = isInPlay(state) && seats.includes(null) && !isYours(at) ? seats.length - 1 : 1;
  const turns = [at.status.last];
  for (let node = at.parent; node && !isYours(node) && turns.length < reach; node = node.parent) {
    turns.unshift(node.status.last);
  }
  return turns;
}

/** One shift for each piece, however often it was moved. @param {Shift[]} shifts */
function joined(shifts) {
  /** @type {Shift[]} */
  const ways = [];
  for (const { from, to } of shifts) {
    const way = ways.findLast((way) => way.to === from);
    if (way) way.to = to;
    else ways.push({ from, to });
  }
  return ways;
}

/** @param {State} state @returns {Scene["arrows"]} */
function arrowsOf(state) {
  const { at, lines, isAnalysing, retry } = state;
  const [hint, isRelocating] = [hintLeft(state), at.status.phase === "relocate"];
  if (hint) return { turns: [hint], kind: "advice", isRelocating };
  if (retry) return NO_ARROWS;
  if (at.verdict?.label) return { turns: [at.verdict.best], kind: "better", isRelocating: false };
  return isAnalysing ? { turns: lines.map((line) => line.turns[0]), kind: "advice", isRelocating } : NO_ARROWS;
}

/** @param {State} state @param {string[]} preview Turns to show as if they had been played. @returns {Scene} */
export function sceneOf(state, preview = []) {
  const { game, at, draft } = state;
  const { board } = game;
  const still = { node: null, trail: [], jumped: [], offered: [], arrows: NO_ARROWS };
  if (draft) return { ...still, pieces: draft.pieces };
  const pieces = piecesOf(board, at.status.fen);
  const ahead = preview.map((turn) => shiftsIn(board, turn));
  if (ahead.length > 0)
    return { ...still, pieces: ahead.flat().reduce(shifted, pieces), trail: ahead[ahead.length - 1] };
  return {
    node: at,
    pieces,
    trail: joined(recentTurns(state).flatMap((turn) => shiftsIn(board, turn))),
    jumped: jumpedCells(at.status),
    offered: awaitsPerson(state) ? shiftsOf(board, at.status.legal) : [],
    arrows: arrowsOf(state),
  };
}
