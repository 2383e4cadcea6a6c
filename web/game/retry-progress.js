// How a try at a mistake compares with the game's turn and with the best one.

import { positionKey } from "../engine/notation.js";
import { turnStart } from "./game.js";

/** @import { State } from "./state.js" */

/** @typedef {"asked" | "away" | "judging" | "same" | "best" | "answer" | "better" | "equal" | "worse"} Stage */

/** Thousandths of the point. A smaller difference between two searches is noise. */
const MIN_DIFFERENCE = 25;

/** How far the player is with the mistake that they are trying again. @param {State} state */
export function retryProgress({ current, retry }) {
  const mistake = retry?.mistakes[retry.index];
  if (!retry || !mistake?.judgment) return null;
  const now = (/** @type {Stage} */ stage) => ({ mistake, stage });
  if (turnStart(current) === mistake.parent) return now("asked");
  if (current.parent !== mistake.parent) return now("away");
  const reached = positionKey(current.status);
  if (reached === positionKey(mistake.status)) return now("same");
  if (reached === retry.best) return now(retry.isRevealed ? "answer" : "best");
  if (!current.judgment) return now("judging");
  const gain = mistake.judgment.loss - current.judgment.loss;
  // A PGN from elsewhere marks a turn without giving its loss.
  const isSound = !current.judgment.label && (gain > current.judgment.loss || Number.isNaN(gain));
  if (gain >= MIN_DIFFERENCE || isSound) return now("better");
  return now(gain <= -MIN_DIFFERENCE ? "worse" : "equal");
}
