// A position for the editor, which need not be legal.

import { handOf, handPieceOf } from "../engine/notation.js";
import { playersOf } from "./players.js";

/** @import { Board, Piece } from "../engine/notation.js" */
/** @import { Draft } from "./state.js" */

/** A captain that is not on the board is in hand. @param {Board} board @param {number} team @param {string} list @returns {Piece[]} */
function piecesOf({ teams, cells }, team, list = "") {
  const placed = list
    .split(",")
    .map((item) => ({ team, letter: item[0], spot: item.slice(1) }))
    .filter(({ letter, spot }) => teams[team].pieces.includes(letter) && cells.some(({ name }) => name === spot));
  const letter = handPieceOf(teams[team]);
  const isInHand = letter && !placed.some((piece) => piece.letter === letter);
  return isInHand ? [...placed, { team, letter, spot: handOf(team) }] : placed;
}

/** The FEN may come from a link, so what the board cannot show is left out. @param {Board} board @param {string} fen @returns {Draft} */
export function draftOf(board, fen) {
  const [lists, mover, counts = ""] = fen.split(" ");
  return {
    pieces: board.teams.flatMap((_, team) => piecesOf(board, team, lists.split("/")[team])),
    player: playersOf(board).find((player) => String(player) === mover) ?? 1,
    pips: board.win.by === "pips" ? playersOf(board).map((player) => counts.split(",")[player - 1] || "0") : [],
    isChecked: false,
    error: null,
  };
}
