// The line above the board: whose turn it is and what they can do, or how the game ended.

import { jumpedCells } from "../engine/notation.js";
import { moverOf } from "../game/game.js";
import { awaitsEngine, hasEngine, hintLeft, isInPlay, isLive, loneHuman, trialOf } from "../game/state.js";
import { button, changeDetector, part, setText } from "./dom.js";
import { capitalised, listed, playerName, playersOn, sideOf, variantTitle } from "./names.js";
import { badge } from "./pieces.js";
import { playersOut } from "./players.js";
import { LABELS, outcome, turnWords } from "./words.js";

/** @import { Node } from "../game/game.js" */
/** @import { Draft, State } from "../game/state.js" */

/**
 * @typedef {object} Message
 * @property {number[]} players Whose badges it has.
 * @property {string} title
 * @property {string} detail
 * @property {string} [tone]
 * @property {(string | false)[]} buttons The first two that apply are shown.
 */

const MOST_BUTTONS = 2;
const TAP = matchMedia("(pointer: coarse)").matches ? "Tap" : "Click";

/** @param {State} state @param {Node} node @param {string} turn */
const instead = ({ game }, { parent }, turn) => (parent ? turnWords(game.board, parent.status, turn) : "");

/** What a person needs to know to finish this turn, if anything. @param {State} state */
function guidance(state) {
  const [{ status }, hint] = [state.at, hintLeft(state)];
  if (!state.isConnected) return "Waiting for the connection.";
  if (state.purpose === "hint") return "Looking for a hint…";
  if (hint) return `Hint: ${turnWords(state.game.board, status, hint)}.`;
  if (awaitsEngine(state)) return state.isPaused ? "The engines are paused." : "The engine is thinking…";
  if (status.legal.includes("pass")) return "There is no move, so you must pass.";
  const count = jumpedCells(status).length;
  return count > 0 ? `Put ${count > 1 ? "each" : "the"} ringed piece on any empty point, or press Done.` : "";
}

/** What has just happened, and who is with whom. @param {State} state */
function news(state) {
  const { game, at } = state;
  const nameOf = (/** @type {number} */ player) => playerName(game.board, player);
  const { player } = at.status;
  const partners = playersOn(game.board, sideOf(game.board, player)).filter((other) => other !== player);
  const out = playersOut(game.board, at.status);
  const sentences = [
    at.parent ? `${nameOf(moverOf(at))}: ${instead(state, at, at.status.last)}.` : `${TAP} or drag a piece.`,
    partners.length > 0 && `You play with ${listed(partners.map(nameOf))}.`,
    out.length > 0 && `${listed(out.map(nameOf))} ${out.length > 1 ? "are" : "is"} out.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

/** Where one is, when that is not at the game's next turn. @param {State} state @param {boolean} isAside */
function whereabouts(state, isAside) {
  const { game, at } = state;
  const label = at.verdict?.label;
  if (at.verdict && label) {
    return `${LABELS[label].one} by ${playerName(game.board, moverOf(at))}. Better was ${instead(state, at, at.verdict.best)}.`;
  }
  if (isAside) return "A side line: you move for every player.";
  if (at === game.end) return "You move for every player, and the game waits.";
  return at.parent ? `Looking back: round ${at.round} of ${game.end.round}.` : "Looking back: the start.";
}

/** The buttons that a turn itself needs. @param {State} state */
const turnButtons = (state) =>
  ["done", "pass"].filter((action) => !awaitsEngine(state) && state.at.status.legal.includes(action));

/** @param {State} state @returns {Message} */
function playing(state) {
  const { game, at, isPaused, review } = state;
  const { player, phase } = at.status;
  const [isPlay, isAside, isFault] = [isInPlay(state), game.forksTo(at).length > 0, Boolean(at.verdict?.label)];
  const mayReturn = isAside || (!isPlay && isLive(state) && (hasEngine(state) || !isFault));
  const buttons = [...turnButtons(state), mayReturn && "return", isFault && !isPlay && "better"];
  if (at.ending && (phase === "over" || at === game.end)) {
    const { winners, title, detail } = outcome(game, at.status, at.ending);
    const offers = isAside ? [] : [!review && at !== game.root && "review-offer", game.names.length === 0 && "rematch"];
    const isYours = !isAside && winners.includes(loneHuman(state));
    return {
      players: winners,
      title: isYours ? "You win" : title,
      detail,
      tone: "over",
      buttons: [...offers, ...buttons],
    };
  }
  const [name, isYours] = [playerName(game.board, player), isPlay && player === loneHuman(state)];
  return {
    players: [player],
    title: isYours ? `Your turn${phase === "relocate" ? ": relocate" : ""}` : `${name} to ${phase}`,
    detail: guidance(state) || (isPlay ? news(state) : whereabouts(state, isAside)),
    tone: phase === "relocate" ? "relocate" : (!isPlay && at.verdict?.label) || (isAside ? "aside" : ""),
    buttons: [...buttons, awaitsEngine(state) && (isPaused || hasOnlyEngines(state)) && "pause"],
  };
}

/** Whether no person is seated, or all are out. @param {State} state */
function hasOnlyEngines({ game, at, seats }) {
  const out = playersOut(game.board, at.status);
  return seats.every((seat, place) => seat !== null || out.includes(place + 1));
}

/** @param {State} state @param {NonNullable<ReturnType<typeof trialOf>>} trial @returns {Message} */
function retrying(state, { fault, stage }) {
  const { faults = [], place = 0 } = state.retry ?? {};
  const [players, onward] = [[moverOf(fault)], place + 1 < faults.length ? "next" : "return"];
  const played = `In the game: ${instead(state, fault, fault.status.last)}.`;
  if (stage === "judging") return { players, title: "Judging your turn…", detail: played, buttons: [] };
  if (stage === "good") {
    const detail = `${capitalised(instead(state, state.at, state.at.status.last))}. ${played}`;
    return { players, title: "That is better", detail, tone: "good", buttons: [onward] };
  }
  if (stage === "bad") {
    const label = state.at.verdict?.label ?? "mistake";
    return { players, title: `${LABELS[label].one} too`, detail: played, tone: label, buttons: ["again", "answer"] };
  }
  const title = `Find a better turn (${place + 1} of ${faults.length})`;
  return {
    players,
    title,
    detail: guidance(state) || played,
    tone: "aside",
    buttons: [...turnButtons(state), "answer", onward],
  };
}

/** @param {Draft} draft @returns {Message} */
function editing({ player, fault }) {
  const detail = fault ? capitalised(fault).replace(/\.?$/, ".") : "This position can be played.";
  return { players: [player], title: "Set up a position", detail, tone: fault ? "blunder" : "aside", buttons: [] };
}

const isAnotherIcon = changeDetector();

/** @param {State} state */
export function renderPrompt(state) {
  const { game, draft, isPaused } = state;
  // The last word stands until the engine has looked at the new draft.
  if (draft?.fault === null) return;
  const trial = trialOf(state);
  const {
    players,
    title,
    detail,
    tone = "",
    buttons,
  } = draft ? editing(draft) : trial ? retrying(state, trial) : playing(state);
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
