// The rules beside the board, put into words from `query board`.

import { hasPartners, playersOf, playersOn, sidesOf } from "../game/players.js";
import { plural, listOf, playerName, quietAction } from "./names.js";

/** @import { Board } from "../engine/notation.js" */

const SIZES = ["small", "middling", "large"];

/** Whether a gap parts two cells of a row, and no line joins them. @param {Board} board */
const hasHole = ({ cells }) =>
  cells.some(({ y, neighbours }, index) => y === cells[index + 1]?.y && !neighbours.includes(cells[index + 1].name));

/** @param {Board} board @param {number} toWin */
function haneto(board, toWin) {
  const namesOf = (/** @type {number[]} */ players) => listOf(players.map((player) => playerName(board, player)));
  const doubled = playersOf(board).filter((player) => board.teams.filter((team) => team.player === player).length > 1);
  const entersAtStart = board.teams.every(({ start, drop }) => start.join() === drop.join());
  const partners = sidesOf(board).map((side) => playersOn(board, side));
  return [
    `When a turn ends with all ${plural(board.centre.length, "golden centre point")} taken, whoever holds the most${toWin ? `, and at least ${toWin},` : ""} wins. If the most is tied${toWin ? " or too few" : ""}, play goes on.`,
    hasPartners(board) &&
      `Partners win together and count their points together, but each moves only their own pieces. The sides are: ${partners.map(namesOf).join("; ")}.`,
    "On your turn, step a piece to an empty neighbour, or jump, or drop a captain. Pass only if you can do none of these.",
    `A jump goes straight over an unbroken row of pieces, anyone's, to the first empty point. There is one jump a turn, and it cannot ${hasHole(board) ? "cross a hole in the board or leave it" : "leave the board"}.`,
    board.bridged.length > 0 &&
      "Where a line runs across a gap, the points on either side are neighbours, for steps and for jumps. Nothing stands in the gap.",
    "After a jump you may relocate each jumped piece, once, to any empty point.",
    `A team is two round members and a captain, the star beside the board. Drop it on an empty one of its team's ${entersAtStart ? "two dotted starting" : "dotted"} points; from then on it moves as they do.`,
    doubled.length > 0 &&
      `${namesOf(doubled)} ${doubled.length > 1 ? "each have" : "has"} more than one team, and may use any of them on a turn.`,
    "A piece bears its player's number. A lit middle marks a bright team, and a dark one a shadow team; they move alike.",
  ];
}

/** @param {Board} board @param {number} toWin */
function hexachess(board, toWin) {
  return [
    `Capture ${plural(toWin, "pip")}${board.players > 2 ? ", from all rivals together," : ""} to win, or be the last with any pieces.`,
    "Move one pyramid a turn, to an empty cell or onto another player's, which it captures. Pass only if you have no move.",
    ...board.pieces.map(
      ({ name, pips, slides, moves }, index) =>
        `A ${name}, the ${SIZES[index]} pyramid, is ${plural(pips, "pip")}. It ${moves}.${slides.length > 0 ? ` As it slides it cannot pass a piece${hasHole(board) ? " or a hole" : ""}.` : ""}`,
    ),
    board.players > 2 && "A player with no pieces left is out, and is skipped.",
  ];
}

/** @param {Board} board @returns {string[]} */
export function rules(board) {
  const { win, repetitions, quiet_limit: quietLimit } = board;
  const draws = [
    repetitions && `a position stands ${repetitions} times`,
    quietLimit && `there is no ${quietAction(board)} for ${plural(quietLimit, "turn")}`,
  ].filter(Boolean);
  return [
    ...(win.by === "pips" ? hexachess(board, win.pips_to_win) : haneto(board, win.centre_to_win)),
    draws.length > 0 && `It is a draw if ${draws.join(", or if ")}.`,
  ].filter((rule) => typeof rule === "string");
}
