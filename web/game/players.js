// Players and their sides: who sits where, and how they stand.

/** @import { Board, Status } from "../engine/notation.js" */
/** @import { Seat, Snapshot } from "./state.js" */

/** @param {number} count */
const fromOneTo = (count) => Array.from({ length: count }, (_, index) => index + 1);

/** @param {Board} board */
export const playersOf = (board) => fromOneTo(board.players);

/** @param {Board} board */
export const sidesOf = (board) => fromOneTo(board.sides);

/** @param {Board} board */
export const hasPartners = (board) => board.sides < board.players;

/** @param {Board} board @param {number} player */
export const sideOf = (board, player) => board.teams.find((team) => team.player === player)?.side ?? player;

/** @param {Board} board @param {number} side */
export const playersOn = (board, side) => playersOf(board).filter((player) => sideOf(board, player) === side);

/** The players with no piece left. @param {Board} board @param {Status} status */
export const playersOut = (board, { pieces }) =>
  playersOf(board).filter((player) => !pieces.some(({ team }) => board.teams[team].player === player));

/** Each side's captured pips, or its pieces in the centre. @param {Board} board @param {Status} status */
export function scoresOf(board, { pieces, pips }) {
  const held = pieces.filter(({ spot }) => board.centre.includes(spot)).map(({ team }) => board.teams[team].side);
  return sidesOf(board).map((side) => pips[side - 1] ?? held.filter((holder) => holder === side).length);
}

/** @param {Board} board @param {number[]} people Their players. @param {number} level @returns {Seat[]} */
export const seatsFor = (board, people, level) =>
  playersOf(board).map((player) => (people.includes(player) ? null : level));

/** The players that people play. @param {Snapshot} snapshot */
export const peopleIn = ({ game, seats }) => playersOf(game.board).filter((player) => seats[player - 1] === null);

/** The side that the page calls "you": the only one with people on it, or 0. @param {Snapshot} snapshot */
export function yourSide(snapshot) {
  const [first = 0, ...others] = peopleIn(snapshot).map((player) => sideOf(snapshot.game.board, player));
  return others.every((side) => side === first) ? first : 0;
}

/** Whether people play against each other. @param {Snapshot} snapshot */
export const isBetweenPeople = (snapshot) =>
  peopleIn(snapshot).length > 1 && !yourSide(snapshot) && snapshot.game.names.length === 0;
