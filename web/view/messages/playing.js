// In a game: whose turn it is and what they can do, or how it ended.

import { moverOf } from "../../game/game.js";
import { mayRedo } from "../../game/revising.js";
import { isBetweenPeople, peopleIn, playersOn, playersOut, sideOf, yourSide } from "../../game/seating.js";
import { awaitsEngine, hasEngine, isInPlay, isLive } from "../../game/state.js";
import { outcome } from "../endings.js";
import { listed, playerName, sideName } from "../names.js";
import { LABELS, playedWords } from "../words.js";
import { guidance, turnButtons } from "./turn.js";

/** @import { State } from "../../game/state.js" */
/** @import { Message } from "./turn.js" */

const HOW_TO_MOVE = matchMedia("(pointer: coarse)").matches
  ? "Tap a piece, or hold it to drag."
  : "Click or drag a piece.";

/** What has just happened, and who is with whom. @param {State} state */
function news(state) {
  const [{ board }, { at, seats }] = [state.game, state];
  const nameOf = (/** @type {number} */ player) => playerName(board, player);
  const side = sideOf(board, at.status.player);
  const partners = playersOn(board, side).filter((other) => other !== at.status.player);
  const isWholeSide = side === yourSide(state) && partners.every((partner) => seats[partner - 1] === null);
  const company = isWholeSide
    ? at.round < 2 && `You play all of ${sideName(board, side)}, one team a turn.`
    : `You play with ${listed(partners.map(nameOf))}.`;
  const out = playersOut(board, at.status);
  const sentences = [
    at.parent ? `${nameOf(moverOf(at))}: ${playedWords(board, at)}.` : HOW_TO_MOVE,
    partners.length > 0 && company,
    out.length > 0 && `${listed(out.map(nameOf))} ${out.length > 1 ? "are" : "is"} out.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

/** Where one is, when that is not at the game's next turn. @param {State} state @param {boolean} isAside */
function whereabouts({ game, at }, isAside) {
  if (at.verdict?.label) {
    const better = playedWords(game.board, at, at.verdict.best);
    return `${LABELS[at.verdict.label].one} by ${playerName(game.board, moverOf(at))}. Better was ${better}.`;
  }
  if (isAside) return "A side line: you move for every player.";
  if (at === game.end) return "You move for every player, and the game waits.";
  return at.parent ? `Looking back: round ${at.round} of ${game.end.round}.` : "Looking back: the start.";
}

/** Whether no person is seated, or all are out. @param {State} state */
function hasOnlyEngines(state) {
  const out = playersOut(state.game.board, state.at.status);
  return peopleIn(state).every((player) => out.includes(player));
}

/** @param {State} state */
function whoseTurn(state) {
  const [{ player, phase }, people] = [state.at.status, peopleIn(state)];
  const name = playerName(state.game.board, player);
  if (!isInPlay(state) || !yourSide(state) || !people.includes(player)) return `${name} to ${phase}`;
  return phase === "relocate" ? "Your turn: relocate" : people.length > 1 ? `Your turn: ${name}` : "Your turn";
}

/** @param {State} state @returns {Message} */
export function playing(state) {
  const { game, at, isPaused, review } = state;
  const { player, phase } = at.status;
  const [isPlay, isAside, isFault] = [isInPlay(state), game.forksTo(at).length > 0, Boolean(at.verdict?.label)];
  const mayReturn = isAside || (!isPlay && isLive(state) && (hasEngine(state) || !isFault));
  const buttons = [...turnButtons(state), mayReturn && "return", isFault && !isPlay && "better"];
  if (at.ending && (phase === "over" || at === game.end)) {
    const { winner, title, detail } = outcome(game, at.status, at.ending);
    const offers = isAside ? [] : [!review && at !== game.root && "review-offer", game.names.length === 0 && "rematch"];
    const isYours = !isAside && winner > 0 && winner === yourSide(state);
    return {
      players: playersOn(game.board, winner),
      title: isYours ? "You win" : title,
      detail,
      tone: "over",
      buttons: [...offers, ...buttons],
    };
  }
  return {
    players: [player],
    title: whoseTurn(state),
    detail: guidance(state) || (isPlay ? news(state) : whereabouts(state, isAside)),
    tone: phase === "relocate" ? "relocate" : (!isPlay && at.verdict?.label) || (isAside ? "aside" : ""),
    buttons: [
      ...buttons,
      awaitsEngine(state) && (isPaused || hasOnlyEngines(state)) && "pause",
      mayRedo(state) && "redo",
      isPlay && phase === "move" && game.isTouched && !awaitsEngine(state) && isBetweenPeople(state) && "send",
    ],
  };
}
