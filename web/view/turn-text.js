// What the page says about turns.

import { kindName } from "../board/pieces.js";
import { isHand, movesInTurn } from "../engine/notation.js";
import { listOf } from "./names.js";

/** @import { Board, Status } from "../engine/notation.js" */
/** @import { Node } from "../game/game.js" */

export const LABELS = {
  inaccuracy: { mark: "?!", one: "An inaccuracy", several: "inaccuracies" },
  mistake: { mark: "?", one: "A mistake", several: "mistakes" },
  blunder: { mark: "??", one: "A blunder", several: "blunders" },
};

/** A turn, or the rest of one, as a phrase. @param {Board} board @param {Status} before @param {string} turn */
export function describeTurn(board, before, turn) {
  const [first, ...others] = movesInTurn(before, turn).map(({ from, to }, index) => {
    const taken = index === 0 && before.pieces.find(({ spot }) => spot === to);
    if (taken) return `${from} takes the ${kindName(board, taken.letter)} on ${to}`;
    return isHand(from) ? `the captain to ${to}` : `${from} to ${to}`;
  });
  if (!first) return turn === "pass" ? "a pass" : "leave the rest";
  const other = others.length > 0 || before.phase === "relocate" ? "other " : "";
  const end = turn.endsWith(",done") ? `, with no ${other}relocation` : "";
  return (others.length > 0 ? `${first}, then ${listOf(others)}` : first) + end;
}

/** The turn that led to a node, or another in its place. @param {Board} board @param {Node} node */
export const describePlayed = (board, { parent, status }, turn = status.last) =>
  parent ? describeTurn(board, parent.status, turn) : "";
