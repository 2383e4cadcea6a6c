// What the board should show of a state.

import { isHand, movesInTurn } from "../engine/notation.js";
import { awaitsPerson, hintLeft, recentTurns } from "../game/state.js";

/** @import { Arrow, BoardStatus } from "../board/element.js" */
/** @import { Piece, Move, Status } from "../engine/notation.js" */
/** @import { Node } from "../game/game.js" */
/** @import { State } from "../game/state.js" */

/** Of the turn that a review found better than the one played. */
const BETTER_COLOUR = "#15781b";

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

/** @param {State} state @returns {Arrow[]} */
function arrowsOf(state) {
  const [{ current, lines, isAnalysing, retry }, hint] = [state, hintLeft(state)];
  if (hint) return [hint];
  if (retry) return [];
  if (current.parent && current.judgment?.label) {
    const moves = movesInTurn(current.parent.status, current.judgment.best);
    return moves.map((move, step) => ({ ...move, colour: BETTER_COLOUR, dashed: step > 0 }));
  }
  return isAnalysing ? lines.map((line) => line.turns[0]) : [];
}

/** The status of pieces that only stand there. @param {{ pieces: Piece[], player: number }} position @returns {BoardStatus} */
const still = ({ pieces, player }) => ({
  pieces: pieces.map(({ team, letter, spot }) => ({ team: team + 1, letter, cell: isHand(spot) ? null : spot })),
  player,
  phase: "move",
  last: null,
  legal: [],
  drops: {},
  jumped: [],
});

/**
 * @param {State} state @param {Status[]} preview After each of some turns, to show as if they had been played.
 * @returns {{ status: BoardStatus, lastMoves: Move[], arrows: Arrow[] }}
 */
export function sceneOf(state, preview) {
  const { current, draft } = state;
  if (draft) return { status: still(draft), lastMoves: [], arrows: [] };
  const now = current.status;
  const [before, after] = [now, ...preview].slice(-2);
  if (after) {
    const lastMoves = movesInTurn(before, after.last.slice(before.phase === "relocate" ? before.last.length : 0));
    return { status: still(after), lastMoves, arrows: [] };
  }
  const [legal, jumped] = [awaitsPerson(state) ? now.legal : [], current.outcome ? [] : now.jumped];
  return {
    status: { ...now, pieces: still(now).pieces, legal, jumped },
    lastMoves: joined(recentTurns(state).flatMap(movesTo)),
    arrows: arrowsOf(state),
  };
}
