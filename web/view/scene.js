// What the board should show of a state.

import { applyMove, movesInTurn, movesOf } from "../engine/notation.js";
import { moverOf } from "../game/game.js";
import { yourSide } from "../game/players.js";
import { awaitsEngine, awaitsPerson, hintLeft, isInPlay } from "../game/state.js";

/** @import { Board, Placement, Piece, Move } from "../engine/notation.js" */
/** @import { Node } from "../game/game.js" */
/** @import { State } from "../game/state.js" */

/**
 * @typedef {object} Scene
 * @property {Node | null} node The position, unless it is a draft or a preview.
 * @property {Piece[]} pieces
 * @property {Move[]} lastMoves What has just moved.
 * @property {string[]} jumped
 * @property {Move[]} legalMoves What a person may do.
 * @property {{ turns: string[], kind: "suggestion" | "better", isRelocating: boolean, before?: Placement }} arrows
 */

/** @type {Scene["arrows"]} */
const NO_ARROWS = { turns: [], kind: "suggestion", isRelocating: false };

/** What the last turn moved; and in play, all since the last of the person who waits or is to move. @param {State} state */
function lastMovesOf(state) {
  const { game, current, seats } = state;
  const isYours = (/** @type {Node} */ node) =>
    awaitsEngine(state) || yourSide(state)
      ? seats[moverOf(node) - 1] === null
      : moverOf(node) === current.status.player;
  const reach = isInPlay(state) && seats.includes(null) && !isYours(current) ? seats.length - 1 : 1;
  const nodes = [current];
  for (let node = current.parent; node && !isYours(node) && nodes.length < reach; node = node.parent)
    nodes.unshift(node);
  return nodes.flatMap(({ parent, status }) => (parent ? movesInTurn(game.board, parent.status, status.last) : []));
}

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

/** The pieces after some turns, and what the last of those moved. @param {Board} board @param {Placement} now @param {string[]} turns */
function after(board, { pieces, player }, turns) {
  /** @type {Move[]} */
  let lastMoves = [];
  for (const turn of turns) {
    lastMoves = movesOf(board, { pieces, player }, turn.split(","));
    [pieces, player] = [lastMoves.reduce(applyMove, pieces), (player % board.players) + 1];
  }
  return { pieces, lastMoves };
}

/** @param {State} state @param {string[]} preview Turns to show as if they had been played. @returns {Scene} */
export function sceneOf(state, preview = []) {
  const { game, current, draft } = state;
  const { board } = game;
  const still = { node: null, lastMoves: [], jumped: [], legalMoves: [], arrows: NO_ARROWS };
  if (draft) return { ...still, pieces: draft.pieces };
  const now = current.status;
  if (preview.length > 0) return { ...still, ...after(board, now, preview) };
  return {
    node: current,
    pieces: now.pieces,
    lastMoves: joined(lastMovesOf(state)),
    jumped: now.jumped,
    legalMoves: awaitsPerson(state) ? movesOf(board, now, now.legal) : [],
    arrows: arrowsOf(state),
  };
}
