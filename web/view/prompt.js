// The line above the board: whose turn it is and what they can do, or how the game ended.

import { jumpedCells } from "../engine/notation.js";
import { awaitsPerson } from "../game/table.js";
import { button, changeDetector, part, setText } from "./dom.js";
import { badge } from "./pieces.js";
import { playerName, verdict } from "./words.js";

/** @import { State } from "../game/table.js" */

/** @param {State} state */
function advice(state) {
  const { game, at, isPaused, purpose, hint } = state;
  const status = game.frames[at];
  if (purpose === "hint") return "Looking for a hint…";
  if (hint) return `Hint: ${hint}`;
  if (awaitsPerson(state) && status.phase === "relocate") {
    return `Put ${jumpedCells(status).length > 1 ? "each ringed piece" : "the ringed piece"} on any empty point, or press Done.`;
  }
  if (at < game.length) return `Looking back: turn ${at} of ${game.length}.`;
  if (!awaitsPerson(state)) return isPaused ? "The engines are paused." : "The engine is thinking…";
  if (status.legal.includes("pass")) return "There is no move, so you must pass.";
  return at === 0 ? "Click or drag a piece." : `Last turn: ${status.last}`;
}

const isAnotherIcon = changeDetector();

/** @param {State} state */
export function renderPrompt(state) {
  const { game, at, seats, isPaused } = state;
  const { player, phase, legal } = game.frames[at];
  const ending = game.endingAt(at);
  const { winners, title, detail } = ending
    ? verdict(game.board, ending)
    : { winners: [player], title: `${playerName(game.board, player)} to ${phase}`, detail: advice(state) };
  part("prompt", HTMLElement).dataset.phase = ending ? "over" : phase;
  if (isAnotherIcon(game.board, winners.join())) {
    part("prompt-icon", HTMLElement).replaceChildren(...winners.map((player) => badge(game.board, player)));
  }
  setText("prompt-title", title);
  setText("prompt-detail", detail);
  for (const action of ["done", "pass"]) button(action).hidden = !awaitsPerson(state) || !legal.includes(action);
  button("pause").hidden = phase === "over" || at < game.length || (seats.includes(null) && !isPaused);
  setText("pause", isPaused ? "Play on" : "Pause");
  document.title = `${title} · ${game.board.variant} · Nebuta`;
}
