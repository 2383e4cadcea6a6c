// The line above the board: what is going on, and what one can do about it.

import { puzzleProgress } from "../game/state.js";
import { retryProgress } from "../game/retry-progress.js";
import { button, changeDetector, byId, setText } from "./dom.js";
import { gamePrompt } from "./prompts/game.js";
import { puzzlePrompt } from "./prompts/puzzle.js";
import { retryPrompt } from "./prompts/try-again.js";
import { variantTitle } from "./names.js";
import { badge } from "./pieces.js";
import { describePositionError } from "./errors.js";

/** @import { State } from "../game/state.js" */
/** @import { Prompt } from "./prompts/turn.js" */

const MAX_BUTTONS = 2;

/** @param {State} state @returns {Prompt} */
function promptOf(state) {
  const [{ game, draft }, retry, progress] = [state, retryProgress(state), puzzleProgress(state)];
  if (!draft) return progress ? puzzlePrompt(state, progress) : retry ? retryPrompt(state, retry) : gamePrompt(state);
  const detail = draft.error ? describePositionError(game.board, draft.error) : "This position can be played.";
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
