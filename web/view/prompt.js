// The line above the board: what is going on, and what one can do about it.

import { puzzleProgress } from "../game/state.js";
import { retryProgress } from "../game/retry-progress.js";
import { button, changeDetector, byId, setText } from "../dom.js";
import { gamePrompt } from "./prompts/game.js";
import { puzzlePrompt } from "./prompts/puzzle.js";
import { retryPrompt } from "./prompts/try-again.js";
import { variantTitle } from "./names.js";
import { badge } from "../board/pieces.js";
import { describePositionError } from "./errors.js";

/** @import { Board } from "../engine/notation.js" */
/** @import { Draft, State } from "../game/state.js" */
/** @import { Prompt } from "./prompts/turn.js" */

const MAX_BUTTONS = 2;

/** Says if the captured pips are not those of the missing pieces, as they would be in a game. @param {Board} board @param {Draft} draft */
function pipsRemark({ teams, pieces: kinds }, { pieces, pips }) {
  const sum = (/** @type {number[]} */ numbers) => numbers.reduce((total, number) => total + number, 0);
  const worth = (/** @type {string[]} */ letters) =>
    sum(letters.map((one) => kinds.find(({ letter }) => letter === one)?.pips ?? 0));
  const lost = teams.map(
    (team, index) => worth(team.pieces) - worth(pieces.flatMap(({ team, letter }) => (team === index ? letter : []))),
  );
  const captured = pips.map(Number);
  const fits = sum(captured) === sum(lost) && captured.every((count, index) => count <= sum(lost) - lost[index]);
  if (pips.length === 0 || fits) return "";
  return ` But the missing pieces would give ${lost.length === 2 ? `${lost[1]} and ${lost[0]} pips` : `${sum(lost)} pips in all`}.`;
}

/** @param {State} state @returns {Prompt} */
function promptOf(state) {
  const [{ game, draft }, retry, progress] = [state, retryProgress(state), puzzleProgress(state)];
  if (!draft) return progress ? puzzlePrompt(state, progress) : retry ? retryPrompt(state, retry) : gamePrompt(state);
  const detail = draft.error
    ? describePositionError(game.board, draft.error)
    : `This position can be played.${pipsRemark(game.board, draft)}`;
  const tone = draft.error ? "blunder" : "neutral";
  return { players: [draft.player], title: "Set up a position", detail, tone, buttons: [] };
}

const isAnotherIcon = changeDetector();

/** @param {State} state */
export function renderPrompt(state) {
  const { game, draft, isPaused } = state;
  // The last prompt stays until the engine has checked the new draft.
  if (draft && !draft.isChecked) return;
  const { players, title, detail, tone = "", buttons } = promptOf(state);
  byId("prompt", HTMLElement).dataset.tone = tone;
  if (isAnotherIcon(game.board, players.join())) {
    byId("prompt-icon", HTMLElement).replaceChildren(...players.map((player) => badge(game.board, player)));
  }
  setText("prompt-title", title);
  setText("prompt-detail", detail);
  const shown = buttons.filter(Boolean).slice(0, MAX_BUTTONS);
  for (const { id } of byId("prompt-buttons", HTMLElement).children) button(id).hidden = !shown.includes(id);
  setText("pause", isPaused ? "Play on" : "Pause");
  document.title = `${title} · ${variantTitle(game.variant)} · Nebuta`;
}
