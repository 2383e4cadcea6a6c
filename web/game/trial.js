// How a try at a mistake compares with the game's turn and with the best one.

import { positionOf } from "../engine/notation.js";
import { turnStart } from "./game.js";

/** @import { State } from "./state.js" */

/** @typedef {"asked" | "away" | "judging" | "same" | "best" | "answer" | "better" | "equal" | "worse"} Stage */

/** Thousandths of the point. A smaller difference between two searches is noise. */
const LEAST_DIFFERENCE = 25;

/** How far the player is with the mistake that they are trying again. @param {State} state */
export function trialOf({ at, retry }) {
  const fault = retry?.faults[retry.place];
  if (!retry || !fault?.verdict) return null;
  const now = (/** @type {Stage} */ stage) => ({ fault, stage });
  if (turnStart(at) === fault.parent) return now("asked");
  if (at.parent !== fault.parent) return now("away");
  const reached = positionOf(at.status);
  if (reached === positionOf(fault.status)) return now("same");
  if (reached === retry.best) return now(retry.isRevealed ? "answer" : "best");
  if (!at.verdict) return now("judging");
  const gain = fault.verdict.loss - at.verdict.loss;
  if (gain >= LEAST_DIFFERENCE || (gain > at.verdict.loss && !at.verdict.label)) return now("better");
  return now(gain <= -LEAST_DIFFERENCE ? "worse" : "equal");
}
