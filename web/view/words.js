// What the page says about turns, endings and refusals.

import { capturedPips, isHand, piecesOf, shiftsIn, winnerOf } from "../engine/notation.js";
import { awaitsEngine } from "../game/state.js";
import { capitalised, counted, kindName, listed, playerName, playersOn, sideName } from "./names.js";

/** @import { Refusal } from "../engine/connection.js" */
/** @import { Board, Piece, Status } from "../engine/notation.js" */
/** @import { Ending, Game } from "../game/game.js" */
/** @import { State } from "../game/state.js" */

export const LABELS = {
  inaccuracy: { mark: "?!", one: "An inaccuracy" },
  mistake: { mark: "?", one: "A mistake" },
  blunder: { mark: "??", one: "A blunder" },
};

/** A turn, or the rest of one, as a phrase. @param {Board} board @param {Status} before @param {string} turn */
export function turnWords(board, before, turn) {
  const pieces = piecesOf(board, before.fen);
  const [first, ...others] = shiftsIn(board, before, turn).map(({ from, to }, place) => {
    const taken = place === 0 && pieces.find(({ spot }) => spot === to);
    if (taken) return `${from} takes the ${kindName(board, taken.letter)} on ${to}`;
    return isHand(from) ? `the captain to ${to}` : `${from} to ${to}`;
  });
  if (!first) return turn === "pass" ? "a pass" : "leave the rest";
  return others.length > 0 ? `${first}, then ${listed(others)}` : first;
}

/** @type {Record<string, string>} */
const FORFEITS = {
  "illegal-move": "an illegal turn",
  "unfinished-turn": "an unfinished turn",
  time: "running out of time",
  hang: "giving no answer",
  flood: "a flood of output",
  crash: "a crash",
};

/** @param {Game} game @param {Status} status @param {Ending} ending */
function whyItEnded({ board, names }, status, { result, reason, forfeit }) {
  if (reason === "centre") return "The centre is full, and the most of it decides.";
  if (reason === "pips") return `With ${counted(capturedPips(status)[winnerOf(result) - 1], "pip")} captured.`;
  if (reason === "survivor") return "Nobody else has pieces left.";
  if (reason === "repetition") return `By repetition: the same position stood ${board.repetitions} times.`;
  if (reason === "quiet") return `There was no drop or capture for ${counted(board.quiet_limit, "turn")}.`;
  if (reason === "max-turns") return "The match's limit on turns was reached.";
  const cause = Object.hasOwn(FORFEITS, reason) ? FORFEITS[reason] : reason;
  if (!forfeit || playersOn(board, forfeit.side).length === 0) return `It was forfeited by ${cause}.`;
  const [side, name] = [sideName(board, forfeit.side), names[forfeit.side - 1]];
  return `${name ? `${name} (${side})` : side} forfeited by ${cause}${forfeit.detail ? `: ${forfeit.detail}` : ""}.`;
}

/** @param {Game} game @param {Status} status @param {Ending} ending */
export function outcome(game, status, ending) {
  const winners = playersOn(game.board, winnerOf(ending.result));
  const names = listed(winners.map((player) => playerName(game.board, player)));
  const undecided = ending.result === "draw" ? "Draw" : "No winner";
  const title = winners.length > 0 ? `${names} ${winners.length > 1 ? "win" : "wins"}` : undecided;
  return { winners, title, detail: whyItEnded(game, status, ending) };
}

/** Why a piece cannot be moved. @param {State} state @param {Piece | undefined} piece */
export function whyUnmovable(state, piece) {
  const { board } = state.game;
  const { phase, player } = state.at.status;
  if (phase === "over") return "The game is over. Step back to try another line.";
  if (awaitsEngine(state)) return `It is ${playerName(board, player)}'s turn, which the engine plays.`;
  if (phase === "relocate" || !piece) return "Only a jumped piece may move now. Pick a ringed one, or press Done.";
  const { player: owner, start, drop } = board.teams[piece.team];
  if (owner !== player)
    return `Not your piece: it is ${playerName(board, owner)}'s, and ${playerName(board, player)} is to move.`;
  if (!isHand(piece.spot)) return "That piece has nowhere to go now.";
  if (drop.length === 0) return "By these rules that captain never enters.";
  if (drop.join() !== start.join()) return `That captain has no empty point of its own among ${listed(drop)}.`;
  return `That captain enters only on its team's starting points, and ${listed(start)} are taken.`;
}

/** The engine's message, as a sentence. @param {Refusal} refusal */
export function explanation({ message, facts: { code, detail, action, place } }) {
  if (code === "unknown-variant") return `On this server ${detail}. Start it with --variants FILE to load your own.`;
  return action && place === 1 ? `${action} is illegal: ${detail}.` : capitalised(message);
}
