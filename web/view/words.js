// What the page says about a game.

import { winnerOf } from "../engine/notation.js";
import { awaitsPerson } from "../game/table.js";

/** @import { Refusal } from "../engine/connection.js" */
/** @import { Board, Line, Piece } from "../engine/notation.js" */
/** @import { View } from "../game/table.js" */

/** Beyond this the search sees the end and has not proved it. */
const DECISIVE_CP = 19000;

/** @param {string} text */
const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string[]} names */
const listed = (names) => new Intl.ListFormat("en-GB").format(names);

/** @param {Board} board */
export const playersOf = (board) => Array.from({ length: board.players }, (_, place) => place + 1);

/** @param {Board} board @param {number} player */
export const sideOf = (board, player) => board.teams.find((team) => team.player === player)?.side ?? player;

/** The words that the player's teams have in common, if they tell the player from the others. @param {Board} board @param {number} player */
export function playerName(board, player) {
  const names = playersOf(board).map((player) => {
    const [first, ...others] = board.teams.filter((team) => team.player === player).map((team) => team.name.split(" "));
    return first
      .filter((word) => others.every((words) => words.includes(word)))
      .join(" ")
      .trim();
  });
  const name = names[player - 1];
  return name && names.indexOf(name) === names.lastIndexOf(name) ? capitalised(name) : `Player ${player}`;
}

/** @param {Board} board @param {Piece} piece */
export function pieceName(board, { team, letter }) {
  return `${board.teams[team].name} ${board.pieces.find((kind) => kind.letter === letter)?.name}`;
}

/** @param {Board} board */
export function rules({ win, centre, players, sides, repetitions, quiet_limit: quietLimit }) {
  const draws = [
    repetitions && `a position stands ${repetitions} times`,
    quietLimit && `${quietLimit} turns pass with no ${win.by === "pips" ? "capture" : "drop"}`,
  ];
  const drawn = draws.some(Boolean) ? [`It is a draw if ${draws.filter(Boolean).join(", or if ")}.`] : [];
  if (win.by === "pips") {
    return [
      `Capture ${win.pips_to_win} pips to win. Move one pyramid a turn, and capture by landing on another player's.`,
      "One pip is a pawn: it goes to a neighbour.",
      "Two pips are a knight: it leaps exactly two steps, over anything.",
      "Three pips are a rook: it slides any way along a line.",
      ...drawn,
    ];
  }
  const least = win.centre_to_win ? `, and at least ${win.centre_to_win},` : "";
  return [
    `When all ${centre.length} golden centre points are taken, whoever holds the most${least} wins.${sides < players ? " Partners count together." : ""}`,
    "Step a piece to a neighbour, or jump it straight over a row of pieces.",
    "After a jump you may relocate each jumped piece, anyone's, to any empty point.",
    "Or drop your captain, the star beside the board, on an empty starting point of its team.",
    ...drawn,
  ];
}

/** @type {Map<string, (board: Board) => string>} */
const REASONS = new Map([
  ["centre", () => "The centre is full, and they hold the most of it."],
  [
    "pips",
    (/** @type {Board} */ { win }) => `They have captured ${win.by === "pips" ? win.pips_to_win : "enough"} pips.`,
  ],
  ["survivor", () => "Nobody else has pieces left."],
  ["repetition", (/** @type {Board} */ board) => `By repetition: the same position stood ${board.repetitions} times.`],
  ["quiet", (/** @type {Board} */ board) => `${board.quiet_limit} quiet turns passed, with no drop or capture.`],
  ["max-turns", () => "The match's limit on turns was reached."],
]);

/** @param {Board} board @param {{ result: string, reason: string }} ending */
export function verdict(board, { result, reason }) {
  const winners = playersOf(board).filter((player) => sideOf(board, player) === winnerOf(result));
  const names = listed(winners.map((player) => playerName(board, player)));
  const title =
    winners.length > 0 ? `${names} ${winners.length > 1 ? "win" : "wins"}` : result === "draw" ? "Draw" : "No winner";
  return { winners, title, detail: REASONS.get(reason)?.(board) ?? `By forfeit: ${reason}.` };
}

/** Why a click takes nothing up. @param {View} view @param {Piece | undefined} piece */
export function whyUnmovable(view, piece) {
  const { board, frames } = view.game;
  const { phase, player } = frames[view.at];
  if (phase === "over") return "The game is over. Undo, or start a new game.";
  if (!awaitsPerson(view)) return `It is ${playerName(board, player)}'s turn, which the engine plays.`;
  if (phase === "relocate" || !piece) return "Only a jumped piece may move now. Pick a ringed one, or press Done.";
  const owner = board.teams[piece.team].player;
  if (owner === player) return "That piece has nowhere to go now.";
  return `Not your piece: it is ${playerName(board, owner)}'s, and ${playerName(board, player)} is to move.`;
}

/** The engine's message, as a sentence. @param {Refusal} refusal */
export function explanation({ code, message }) {
  if (code === "unknown-variant")
    return `${capitalised(message.split(";")[0])} on this server. Start it with --variants FILE to load your own.`;
  const [, action, cause] = message.match(/^action 1 '(.*?)': (.*)$/) ?? [];
  return action ? `${action} is illegal: ${cause}.` : capitalised(message);
}

/** @param {Line} line */
export function scoreText({ unit, score }) {
  if (unit === "mate") return score > 0 ? `wins in ${score}` : `loses in ${-score}`;
  if (Math.abs(score) > DECISIVE_CP) return score > 0 ? "winning" : "losing";
  return `${score > 0 ? "+" : score < 0 ? "−" : ""}${(Math.abs(score) / 100).toFixed(2)}`;
}
