// What the board should show of a state.

import { shifted, shiftsIn, shiftsOf } from "../engine/notation.js";
import { moverOf } from "../game/game.js";
import { yourSide } from "../game/seating.js";
import { awaitsEngine, awaitsPerson, hintLeft, isInPlay } from "../game/state.js";

/** @import { Board, Moment, Piece, Shift } from "../engine/notation.js" */
/** @import { Node } from "../game/game.js" */
/** @import { State } from "../game/state.js" */

/**
 * @typedef {object} Scene
 * @property {Node | null} node The position, unless it is a draft or a preview.
 * @property {Piece[]} pieces
 * @property {Shift[]} trail What has just moved.
 * @property {string[]} jumped
 * @property {Shift[]} offered What a person may do.
 * @property {{ turns: string[], kind: "advice" | "better", isRelocating: boolean, before?: Moment }} arrows
 */

/** @type {Scene["arrows"]} */
const NO_ARROWS = { turns: [], kind: "advice", isRelocating: false };

/** What the last turn moved; and in play, all since the last of the person who waits or is to move. @param {State} state */
function recentShifts(state) {
  const { game, at, seats } = state;
  const isYours = (/** @type {Node} */ node) =>
    awaitsEngine(state) || yourSide(state) ? seats[moverOf(node) - 1] === null : moverOf(node) === at.status.player;
  const reach = isInPlay(state) && seats.includes(null) && !isYours(at) ? seats.length - 1 : 1;
  const nodes = [at];
  for (let node = at.parent; node && !isYours(node) && nodes.length < reach; node = node.parent) nodes.unshift(node);
  return nodes.flatMap(({ parent, status }) => (parent ? shiftsIn(game.board, parent.status, status.last) : []));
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
  const [before, beforeLast] = [at.status, at.parent?.status];
  const [hint, isRelocating] = [hintLeft(state), at.status.phase === "relocate"];
  if (hint) return { turns: [hint], kind: "advice", isRelocating, before };
  if (retry) return NO_ARROWS;
  if (at.verdict?.label) return { turns: [at.verdict.best], kind: "better", isRelocating: false, before: beforeLast };
  return isAnalysing ? { turns: lines.map((line) => line.turns[0]), kind: "advice", isRelocating, before } : NO_ARROWS;
}

/** The pieces after some turns, and what the last of those moved. @param {Board} board @param {Moment} now @param {string[]} turns */
function after(board, { pieces, player }, turns) {
  /** @type {Shift[]} */
  let trail = [];
  for (const turn of turns) {
    trail = shiftsOf(board, { pieces, player }, turn.split(","));
    [pieces, player] = [trail.reduce(shifted, pieces), (player % board.players) + 1];
  }
  return { pieces, trail };
}

/** @param {State} state @param {string[]} preview Turns to show as if they had been played. @returns {Scene} */
export function sceneOf(state, preview = []) {
  const { game, at, draft } = state;
  const { board } = game;
  const still = { node: null, trail: [], jumped: [], offered: [], arrows: NO_ARROWS };
  if (draft) return { ...still, pieces: draft.pieces };
  const now = at.status;
  if (preview.length > 0) return { ...still, ...after(board, now, preview) };
  return {
    node: at,
    pieces: now.pieces,
    trail: joined(recentShifts(state)),
    jumped: now.jumped,
    offered: awaitsPerson(state) ? shiftsOf(board, now, now.legal) : [],
    arrows: arrowsOf(state),
  };
}
