// What the page's state is, and what follows from it.

import { isOpen, turnStart } from "./game.js";

/** @import { Variant } from "../engine/engine.js" */
/** @import { Line, Piece } from "../engine/notation.js" */
/** @import { Game, Node } from "./game.js" */

/**
 * @typedef {number | null} Seat The engine's level, or null for a person.
 * @typedef {{ isPaused: boolean, isAnalysing: boolean, isFlipped: boolean }} Switches
 * @typedef {Switches & { game: Game, at: Node, seats: Seat[], served: Map<string, Variant> }} View What makes the address. `at` is the position shown.
 * @typedef {{ nodes: Node[], done: number, accuracy: (number | null)[] | null }} Review It runs until it has `accuracy`.
 * @typedef {{ faults: Node[], place: number }} Retry A player's mistakes, and the one being tried again.
 * @typedef {{ pieces: Piece[], player: number, pips: string[], fault: string | null }} Draft Its fault is null until the engine has looked.
 */

/**
 * @typedef {object} Doings
 * @property {boolean} isConnected
 * @property {"turn" | "hint" | "analysis" | null} purpose Of the search that is running.
 * @property {Line[]} lines
 * @property {Record<string, string>} values While it analyses: the exact value of each action that a table has.
 * @property {{ from: Node, turn: string } | null} hint A whole turn.
 * @property {Review | null} review
 * @property {Retry | null} retry
 * @property {Draft | null} draft The position in the editor.
 */

/** @typedef {View & Doings} State */

/** @param {View} view */
export const hasEngine = ({ seats }) => seats.some((seat) => seat !== null);

/** Whether the game's rules are those that the server has under their name. @param {View} view */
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
export const awaitsPerson = (state) => state.at.status.phase !== "over" && !awaitsEngine(state);

/** The player whom the page calls "you": the one person among engines, or 0. @param {View} view */
export const loneHuman = ({ seats }) =>
  seats.filter((seat) => seat === null).length === 1 ? seats.indexOf(null) + 1 : 0;

/** Where `undo` leads: to the last position in which a person began a turn. @param {State} state */
export function undoTarget(state) {
  const { game, at, seats } = state;
  const skipsEngines = seats.includes(null) && !state.isAnalysing && game.forksTo(at).length === 0;
  let node = at.parent;
  while (skipsEngines && node && seats[node.status.player - 1] !== null) node = node.parent;
  return node;
}

/** What is left of the hint, as long as the turn follows it. @param {State} state */
export function hintLeft({ at, hint }) {
  const played = isOpen(at) ? `${at.status.last},` : "";
  return hint?.from === turnStart(at) && hint.turn.startsWith(played) ? hint.turn.slice(played.length) : "";
}

/** How far the player is with the mistake that they are trying again. @param {State} state */
export function trialOf({ at, retry }) {
  const fault = retry?.faults[retry.place];
  if (!fault?.verdict) return null;
  if (turnStart(at) === fault.parent) return { fault, stage: "asked" };
  if (at.parent !== fault.parent) return null;
  if (at.status.last === fault.verdict.best) return { fault, stage: "good" };
  return { fault, stage: !at.verdict ? "judging" : at.verdict.label ? "bad" : "good" };
}
