// What the page says about turns.

import { isHand, shiftsIn } from "../engine/notation.js";
import { kindName, listed } from "./names.js";

/** @import { Board, Status } from "../engine/notation.js" */
/** @import { Node } from "../game/game.js" */

export const LABELS = {
  inaccuracy: { mark: "?!", one: "An inaccuracy" },
  mistake: { mark: "?", one: "A mistake" },
  blunder: { mark: "??", one: "A blunder" },
};

/** A turn, or the rest of one, as a phrase. @param {Board} board @param {Status} before @param {string} turn */
export function turnWords(board, before, turn) {
  const [first, ...others] = shiftsIn(board, before, turn).map(({ from, to }, place) => {
    const taken = place === 0 && before.pieces.find(({ spot }) => spot === to);
    if (taken) return `${from} takes the ${kindName(board, taken.letter)} on ${to}`;
    return isHand(from) ? `the captain to ${to}` : `${from} to ${to}`;
  });
  if (!first) return turn === "pass" ? "a pass" : "leave the rest";
  return others.length > 0 ? `${first}, then ${listed(others)}` : first;
}

/** The turn that led to a node, or another in its place. @param {Board} board @param {Node} node */
export const playedWords = (board, { parent, status }, turn = status.last) =>
  parent ? turnWords(board, parent.status, turn) : "";
