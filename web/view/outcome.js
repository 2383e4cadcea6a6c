// What the page says about how a game ended.

import { winnerOf } from "../engine/notation.js";
import { RESIGNATION } from "../game/game.js";
import { playersOn, scoresOf } from "../game/players.js";
import { plural, quietAction, sideName } from "./names.js";

/** @import { Status } from "../engine/notation.js" */
/** @import { Outcome, Game } from "../game/game.js" */

const FORFEITS = new Map([
  ["illegal-move", "an illegal turn"],
  ["unfinished-turn", "an unfinished turn"],
  ["time", "running out of time"],
  ["hang", "giving no answer"],
  ["flood", "a flood of output"],
  ["crash", "a crash"],
]);

const DECISIONS = new Map([
  ["max-turns", "The match's limit on turns was reached."],
  ["adjudication", "The match adjudicated it."],
  ["agreement", "The players agreed on it."],
  [RESIGNATION, "By resignation."],
]);

/** @param {string} reason A forfeit's. */
export const causeOf = (reason) => FORFEITS.get(reason) ?? reason;

/** @param {Game} game @param {Status} status @param {Outcome} outcome */
function whyItEnded({ board, names }, status, { reason, forfeit }) {
  const scores = scoresOf(board, status).sort((a, b) => b - a);
  if (reason === "centre") return `The centre is full, ${scores.join("–")}.`;
  if (reason === "pips") return `With ${plural(scores[0], "pip")} captured.`;
  if (reason === "survivor") return "Nobody else has pieces left.";
  if (reason === "repetition") return `By repetition: the same position stood ${board.repetitions} times.`;
  if (reason === "quiet") return `There was no ${quietAction(board)} for ${plural(board.quiet_limit, "turn")}.`;
  if (!forfeit || playersOn(board, forfeit.side).length === 0)
    return DECISIONS.get(reason) ?? `It was forfeited by ${causeOf(reason)}.`;
  const [side, name] = [sideName(board, forfeit.side), names[forfeit.side - 1]];
  if (reason === RESIGNATION) return `${side} resigned. Undo takes that back.`;
  const detail = forfeit.detail ? `: ${forfeit.detail}` : "";
  return `${name ? `${name} (${side})` : side} forfeited by ${causeOf(reason)}${detail}.`;
}

/** `winner` is a side, or 0. @param {Game} game @param {Status} status @param {Outcome} outcome */
export function describeOutcome(game, status, outcome) {
  const [{ board }, named, onBoard] = [game, winnerOf(outcome.result), winnerOf(status.result)];
  const winner = named <= board.sides ? named : 0;
  const title = winner ? `${sideName(board, winner)} wins` : outcome.result === "draw" ? "Draw" : "No winner";
  if (winner || !onBoard) return { winner, title, detail: whyItEnded(game, status, outcome) };
  return { winner, title, detail: `A stand-in won for ${sideName(board, onBoard)}, so the others share the point.` };
}
