// What the page's state is, and what follows from it.

import { winnerOf } from "../engine/notation.js";
import { actionsPlayed, isOpenTurn, moverOf, pathTo, turnStart } from "./game.js";
import { sideOf, yourSide } from "./players.js";

/** @import { UserError } from "../engine/connection.js" */
/** @import { Variant } from "../engine/engine.js" */
/** @import { PvLine, Piece } from "../engine/notation.js" */
/** @import { Game, Node } from "./game.js" */
/** @import { Puzzle } from "./puzzles.js" */

/**
 * @typedef {number | null} Seat The engine's level, or null for a person.
 * @typedef {{ isPaused: boolean, isAnalysing: boolean, isFlipped: boolean }} Toggles
 * @typedef {{ nodes: Node[], done: number, accuracy: (number | null)[] | null }} Review It runs until it has `accuracy`.
 * @typedef {{ pieces: Piece[], player: number, pips: string[], isChecked: boolean, error: UserError | null }} Draft The position in the editor. Its error is known once the engine has checked it.
 */

/**
 * @typedef {object} Hint
 * @property {Node} from Where the turn begins.
 * @property {string} turn The whole turn.
 * @property {string} given The start of it that had been played already, and so is not the engine's advice.
 */

/**
 * @typedef {object} Retry
 * @property {Node[]} mistakes A player's mistakes.
 * @property {number} index That of the one being tried again.
 * @property {string} best The position that the best turn reaches.
 * @property {boolean} isRevealed
 */

/**
 * @typedef {object} Content
 * @property {Game} game
 * @property {Node} current The position shown.
 * @property {Seat[]} seats
 * @property {Draft | null} draft The position in the editor.
 * @property {Puzzle | null} puzzle
 * @property {Review | null} review The last one, also while its line is not the game.
 * @property {Retry | null} retry
 * @property {number} orientation The player at the bottom of the board, or 0 for the first person.
 */

/** @typedef {Toggles & Content} Snapshot The part of the state that a link holds. */

/**
 * @typedef {object} Activity
 * @property {Map<string, Variant>} serverVariants
 * @property {boolean} isConnected
 * @property {boolean} isSeated Whether somebody chose the seats, as nobody did for a record or a pasted game.
 * @property {"turn" | "hint" | "analysis" | null} searchKind Of the search that is running.
 * @property {PvLine[]} lines
 * @property {Record<string, string>} values While it analyses: the exact value of each action that a table has.
 * @property {Hint | null} hint
 */

/** @typedef {Snapshot & Activity} State */

/** @param {Snapshot} snapshot */
export const hasEngine = ({ seats }) => seats.some((seat) => seat !== null);

/** Whether the game's rules are those that the server has under their name. @param {State} state */
export const hasServerRules = ({ game: { variant }, serverVariants }) =>
  serverVariants.get(variant.board.variant)?.definition === variant.definition;

/** Whether the game waits for its next turn, whatever is being looked at. @param {Snapshot} snapshot */
export const isLive = ({ game }) => !game.end.outcome;

/** Whether the next turn is the game's. Any other opens a side line, and a person makes it. @param {State} state */
export function isInPlay(state) {
  const { game, current, isAnalysing, retry, draft } = state;
  return current === game.end && !current.outcome && !retry && !draft && !(isAnalysing && hasEngine(state));
}

/** @param {State} state */
export const awaitsEngine = (state) => isInPlay(state) && state.seats[state.current.status.player - 1] !== null;

/** Whether no action can follow: the rules have ended the game, or it ended within this turn. @param {Node} node */
export const isFinal = (node) => node.status.phase === "over" || (isOpenTurn(node) && Boolean(node.outcome));

/** The review, if its turns are the game's. @param {Snapshot} snapshot */
export const reviewOf = ({ game, review }) =>
  review && pathTo(game.end)[review.nodes.length - 1] === review.nodes.at(-1) ? review : null;

/** The last turn; and in play, all since the last of the person who waits or is to move. @param {State} state */
export function recentTurns(state) {
  const { current, seats } = state;
  const isYours = (/** @type {Node} */ node) =>
    awaitsEngine(state) || yourSide(state)
      ? seats[moverOf(node) - 1] === null
      : moverOf(node) === current.status.player;
  const reach = isInPlay(state) && seats.includes(null) && !isYours(current) ? seats.length - 1 : 1;
  const turns = pathTo(current).slice(-reach);
  return turns.slice(turns.slice(0, -1).findLastIndex(isYours) + 1);
}

/** @param {State} state */
export const awaitsPerson = (state) => !isFinal(state.current) && !awaitsEngine(state) && !isPuzzleStopped(state);

/** Whether a puzzle takes no move now. @param {State} state */
export const isPuzzleStopped = (state) => ["judging", "wrong", "solved"].includes(puzzleProgress(state)?.stage ?? "");

/** What is left of the hint, as long as the turn follows it. @param {State} state */
export function hintLeft({ current, hint }) {
  const played = actionsPlayed(current);
  const applies = hint?.from === turnStart(current) && played.startsWith(hint.given) && hint.turn.startsWith(played);
  return applies ? hint.turn.slice(played.length) : "";
}

/** How far the puzzle is, and the person's last whole turn in it. After a doubtful turn they may play on. @param {State} state */
export function puzzleProgress({ game, current, seats, puzzle }) {
  if (!puzzle) return null;
  const tried = pathTo(turnStart(current)).findLast((node) => seats[moverOf(node) - 1] === null);
  const now = (/** @type {"asked" | "judging" | "doubtful" | "wrong" | "solved"} */ stage) => ({
    puzzle,
    tried,
    stage,
  });
  if (!tried) return now("asked");
  if (!tried.grade || (tried === current && tried.grade.line.length > 0)) return now("judging");
  if (!tried.grade.isRight && tried.grade.isSure) return now("wrong");
  if (tried === current) return now("solved");
  if (!current.outcome) return now(tried.grade.isRight || current !== turnStart(current) ? "asked" : "doubtful");
  return now(winnerOf(current.outcome.result) === sideOf(game.board, moverOf(tried)) ? "solved" : "wrong");
}
