// The prompt in a game: whose turn it is and what they can do, or how it ended.

import { moverOf } from "../../game/game.js";
import { mayRedo } from "../../game/commands.js";
import { isBetweenPeople, peopleIn, playersOn, playersOut, sideOf, yourSide } from "../../game/players.js";
import { awaitsEngine, hasEngine, isInPlay, isLive, recentTurns, reviewOf } from "../../game/state.js";
import { describeOutcome } from "../outcome.js";
import { listOf, playerName, sideName } from "../names.js";
import { LABELS, describePlayed } from "../turn-text.js";
import { turnHelp, turnButtons } from "./turn.js";

/** @import { State } from "../../game/state.js" */
/** @import { Prompt } from "./turn.js" */

const HOW_TO_MOVE = matchMedia("(pointer: coarse)").matches
  ? "Tap a piece, or hold it to drag."
  : "Click or drag a piece.";

/** What has just happened, and who is with whom. @param {State} state */
function latestEvents(state) {
  const [{ board }, { current, seats }] = [state.game, state];
  const nameOf = (/** @type {number} */ player) => playerName(board, player);
  const side = sideOf(board, current.status.player);
  const partners = playersOn(board, side).filter((other) => other !== current.status.player);
  const isWholeSide = side === yourSide(state) && partners.every((partner) => seats[partner - 1] === null);
  const company = isWholeSide
    ? current.round < 2 && `You play all of ${sideName(board, side)}, one team a turn.`
    : `You play with ${listOf(partners.map(nameOf))}.`;
  const [out, turns] = [playersOut(board, current.status), recentTurns(state)];
  const sentences = [
    !current.parent && HOW_TO_MOVE,
    ...turns.map((node) => `${nameOf(moverOf(node))}: ${describePlayed(board, node)}.`),
    // A phone has no room for both.
    partners.length > 0 && turns.length < 3 && company,
    out.length > 0 && `${listOf(out.map(nameOf))} ${out.length > 1 ? "are" : "is"} out.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

/** What a review has against the turn that is shown, if anything. @param {State} state */
function betterText({ game: { board }, current }) {
  if (!current.judgment?.label) return "";
  const better = describePlayed(board, current, current.judgment.best);
  return `${LABELS[current.judgment.label].one} by ${playerName(board, moverOf(current))}. Better was ${better}.`;
}

/** Where one is, when that is not at the game's next turn. @param {State} state @param {boolean} isSideLine */
function locationText({ game, current }, isSideLine) {
  if (isSideLine) return "A side line: you move for every player.";
  if (current === game.end) return "You move for every player, and the game waits.";
  return current.parent ? `Looking back: round ${current.round} of ${game.end.round}.` : "Looking back: the start.";
}

/** Whether no person is seated, or all are out. @param {State} state */
function hasOnlyEngines(state) {
  const out = playersOut(state.game.board, state.current.status);
  return peopleIn(state).every((player) => out.includes(player));
}

/** @param {State} state */
function whoseTurn(state) {
  const [{ player, phase }, people] = [state.current.status, peopleIn(state)];
  const name = playerName(state.game.board, player);
  if (!isInPlay(state) || !yourSide(state) || !people.includes(player)) return `${name} to ${phase}`;
  return phase === "relocate" ? "Your turn: relocate" : people.length > 1 ? `Your turn: ${name}` : "Your turn";
}

/** @param {State} state @returns {Prompt} */
export function gamePrompt(state) {
  const { game, current, isPaused } = state;
  const { player, phase } = current.status;
  const [isPlay, isSideLine, isMarked] = [
    isInPlay(state),
    game.branchesTo(current).length > 0,
    Boolean(current.judgment?.label),
  ];
  const mayReturn = isSideLine || (!isPlay && isLive(state) && (hasEngine(state) || !isMarked));
  const buttons = [...turnButtons(state), mayReturn && "return", isMarked && !isPlay && "better"];
  const maySend = game.end !== game.root && isBetweenPeople(state);
  if (current.outcome && (phase === "over" || current === game.end)) {
    const { winner, title, detail } = describeOutcome(game, current.status, current.outcome);
    const offers = [
      !reviewOf(state) && current !== game.root && "review-offer",
      game.isFromLink && maySend && "send",
      game.names.length === 0 && "rematch",
    ];
    const isYours = !isSideLine && winner > 0 && winner === yourSide(state);
    return {
      players: playersOn(game.board, winner),
      title: isYours ? "You win" : title,
      detail: turnHelp(state) || `${detail} ${betterText(state)}`.trim(),
      tone: "over",
      buttons: [...(isSideLine ? [] : offers), ...buttons],
    };
  }
  const isOut = isPlay && peopleIn(state).length > 0 && hasOnlyEngines(state);
  const urgent = [isOut && "You are out: you have no piece left.", betterText(state), turnHelp(state)].filter(Boolean);
  return {
    players: [player],
    title: whoseTurn(state),
    detail: urgent.join(" ") || (isPlay ? latestEvents(state) : locationText(state, isSideLine)),
    tone: phase === "relocate" ? "relocate" : (!isPlay && current.judgment?.label) || (isSideLine ? "neutral" : ""),
    buttons: [
      ...buttons,
      awaitsEngine(state) && (isPaused || hasOnlyEngines(state)) && "pause",
      mayRedo(state) && "redo",
      isPlay && phase === "move" && !awaitsEngine(state) && maySend && "send",
      isMarked && "better",
    ],
  };
}
