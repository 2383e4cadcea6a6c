// A position for the editor, which need not be legal.

import { fenOf, handOf, handPieceOf, isHand } from "../engine/notation.js";

/** @import { Board, Piece } from "../engine/notation.js" */
/** @import { Draft, Snapshot } from "./state.js" */

/**
 * A captain that is not on the board is in hand.
 * @param {Board} board @param {{ pieces: Piece[], player: number, pips: (number | string)[] }} position @returns {Draft}
 */
export function draftOf({ teams }, { pieces, player, pips }) {
  const placed = pieces.filter(({ spot }) => !isHand(spot));
  const inHand = teams.map(handPieceOf).flatMap((letter, team) => {
    const isPlaced = placed.some((piece) => piece.team === team && piece.letter === letter);
    return letter && !isPlaced ? { team, letter, spot: handOf(team) } : [];
  });
  return { pieces: [...placed, ...inHand], player, pips: pips.map(String), isChecked: false, error: null };
}

/** Whether the editor has a position that the game has not. @param {Snapshot} snapshot */
export const isEdited = ({ game: { board }, current, draft }) =>
  draft !== null && fenOf(board, draft) !== fenOf(board, draftOf(board, current.status));
