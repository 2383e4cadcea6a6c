// What every prompt says about the turn that is to be played.

import { awaitsEngine, hintLeft, isFinal } from "../../game/state.js";
import { describeTurn } from "../turn-text.js";

/** @import { State } from "../../game/state.js" */

/**
 * @typedef {object} Prompt
 * @property {number[]} players Whose badges it has.
 * @property {string} title
 * @property {string} detail
 * @property {string} [tone]
 * @property {(string | false)[]} buttons The first two that apply are shown.
 */

/** What a person needs to know to finish this turn, if anything. @param {State} state */
export function turnHelp(state) {
  const [{ status }, hint] = [state.current, hintLeft(state)];
  if (!state.isConnected) return "Waiting for the connection.";
  if (state.searchKind === "hint") return "Looking for a hint…";
  if (hint) return `${state.puzzle ? "Play" : "Hint:"} ${describeTurn(state.game.board, status, hint)}.`;
  if (state.current.outcome) return "";
  if (awaitsEngine(state)) return state.isPaused ? "The engines are paused." : "The engine is thinking…";
  if (status.legal.includes("pass")) return "There is no move, so you must pass.";
  const count = status.jumped.length;
  return count > 0 ? `Put ${count > 1 ? "each" : "the"} ringed piece on any empty point, or press Done.` : "";
}

/** The buttons that a turn itself needs. @param {State} state */
export const turnButtons = (state) =>
  ["done", "pass"].filter(
    (action) => !awaitsEngine(state) && !isFinal(state.current) && state.current.status.legal.includes(action),
  );
