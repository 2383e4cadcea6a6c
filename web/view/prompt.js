// The line above the board: what is going on, and what one can do about it.

import { attemptOf } from "../game/state.js";
import { trialOf } from "../game/trial.js";
import { button, changeDetector, part, setText } from "./dom.js";
import { playing } from "./messages/playing.js";
import { puzzling } from "./messages/puzzling.js";
import { retrying } from "./messages/retrying.js";
import { variantTitle } from "./names.js";
import { badge } from "./pieces.js";
import { positionFault } from "./refusals.js";

/** @import { State } from "../game/state.js" */
/** @import { Message } from "./messages/turn.js" */

const MOST_BUTTONS = 2;

/** @param {State} state @returns {Message} */
function messageOf(state) {
  const [{ game, draft }, trial, attempt] = [state, trialOf(state), attemptOf(state)];
  if (!draft) return attempt ? puzzling(state, attempt) : trial ? retrying(state, trial) : playing(state);
  const detail = draft.fault ? positionFault(game.board, draft.fault) : "This position can be played.";
  const tone = draft.fault ? "blunder" : "aside";
  return { players: [draft.player], title: "Set up a position", detail, tone, buttons: [] };
}

const isAnotherIcon = changeDetector();

/** @param {State} state */
export function renderPrompt(state) {
  const { game, draft, isPaused } = state;
  // The last word stands until the engine has looked at the new draft.
  if (draft?.fault === null) return;
  const { players, title, detail, tone = "", buttons } = messageOf(state);
  part("prompt", HTMLElement).dataset.tone = tone;
  if (isAnotherIcon(game.board, players.join())) {
    part("prompt-icon", HTMLElement).replaceChildren(...players.map((player) => badge(game.board, player)));
  }
  setText("prompt-title", title);
  setText("prompt-detail", detail);
  const shown = buttons.filter(Boolean).slice(0, MOST_BUTTONS);
  for (const { id } of part("offers", HTMLElement).children) button(id).hidden = !shown.includes(id);
  setText("pause", isPaused ? "Play on" : "Pause");
  document.title = `${title} · ${variantTitle(game.variant)} · Nebuta`;
}
