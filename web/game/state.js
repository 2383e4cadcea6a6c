// What the page's state is, and what follows from it.

import { winnerOf } from "../engine/notation.js";
import { isOpen, moverOf, pathTo, turnStart } from "./game.js";
import { sideOf } from "./seating.js";

/** @import { Variant } from "../engine/engine.js" */
/** @import { Line, Piece } from "../engine/notation.js" */
/** @import { Game, Node } from "./game.js" */
/** @import { Puzzle } from "./puzzles.js" */

/**
 * @typedef {number | null} Seat The engine's level, or null for a person.
 * @typedef {{ isPaused: boolean, isAnalysing: boolean, isFlipped: boolean }} Switches
 * @typedef {{ nodes: Node[], done: number, accuracy: (number | null)[] | null }} Review It runs until it has `accuracy`.
 * @typedef {{ pieces: Piece[], player: number, pips: string[], fault: string | null }} Draft Its fault is null until the engine has looked.
 */

/**
 * @typedef {object} Retry
 * @property {Node[]} faults A player's mistakes.
 * @property {number} place That of the one being tried again.
 * @property {string} best The position that the best turn reaches.
 * @property {boolean} isRevealed
 */

/**
 * @typedef {object} Setting
 * @property {Game} game
 * @property {Node} at The position shown.
 * @property {Seat[]} seats
 * @property {Draft | null} draft The position in the editor.
 * @property {Puzzle | null} puzzle
 */

/** @typedef {Switches & Setting} View What makes the address. */

/**
 * @typedef {object} Doings
 * @property {Map<string, Variant>} served
 * @property {boolean} isConnected
 * @property {number} nearest The player at the bottom of the board, or 0 for the first person.
 * @property {boolean} isSeated Whether somebody chose the seats, as nobody did for a record or a pasted game.
 * @property {"turn" | "hint" | "analysis" | null} purpose Of the search that is running.
 * @property {Line[]} lines
 * @property {Record<string, string>} values While it analyses: the exact value of each action that a table has.
 * @property {{ from: Node, turn: string } | null} hint A whole turn.
 * @property {Review | null} review
 * @property {Retry | null} retry
 */

/** @typedef {View & Doings} State */

/** @param {View} view */
export const hasEngine = ({ seats }) => seats.some((seat) => seat !== null);

/** Whether the game's rules are those that the server has under their name. @param {State} state */
export const isServed = ({ game: { variant }, served }) =>
  served.get(variant.board.variant)?.definition === variant.definition;

/** Whether the game waits for its next turn, whatever is being looked at. @param {View} view */
export const isLive = ({ game }) => !game.end.ending;

/** Whether the next turn is the game's. Any other opens a side line, and a person makes it. @param {State} state */
export function isInPlay(state) {
  const { game, at, isAnalysing, retry, draft } = state;
  return at === game.end && !at.ending && !retry && !draft && !(isAnalysing && hasEngine(state));
}

/** @param {State} state */
export const awaitsEngine = (state) => isInPlay(state) && state.seats[state.at.status.player - 1] !== null;

/** @param {State} state */
export const awaitsPerson = (state) =>
  state.at.status.phase !== "over" && !awaitsEngine(state) && (attemptOf(state)?.stage ?? "asked") === "asked";

/** What is left of the hint, as long as the turn follows it. @param {State} state */
export function hintLeft({ at, hint }) {
  const played = isOpen(at) ? `${at.status.last},` : "";
  return hint?.from === turnStart(at) && hint.turn.startsWith(played) ? hint.turn.slice(played.length) : "";
}

/** How far the puzzle is, and the person's last whole turn in it. @param {State} state */
export function attemptOf({ game, at, seats, puzzle }) {
  if (!puzzle) return null;
  const tried = pathTo(turnStart(at)).findLast((node) => seats[moverOf(node) - 1] === null);
  const now = (/** @type {"asked" | "judging" | "wrong" | "solved"} */ stage) => ({ puzzle, tried, stage });
  if (!tried) return now("asked");
  if (!tried.grade || (tried === at && tried.grade.line.length > 0)) return now("judging");
  if (!tried.grade.isRight) return now("wrong");
  if (tried === at) return now("solved");
  if (!at.ending) return now("asked");
  return now(winnerOf(at.ending.result) === sideOf(game.board, moverOf(tried)) ? "solved" : "wrong");
}
