// In a puzzle.

import { moverOf } from "../../game/game.js";
import { sideOf, yourSide } from "../../game/seating.js";
import { outcome } from "../endings.js";
import { counted, playerName, puzzleTitle, sideName } from "../names.js";
import { playedWords } from "../words.js";
import { guidance, turnButtons } from "./turn.js";

/** @import { Node } from "../../game/game.js" */
/** @import { Puzzle } from "../../game/puzzles.js" */
/** @import { State, attemptOf } from "../../game/state.js" */
/** @import { Message } from "./turn.js" */

/** @param {State} state @param {Puzzle} puzzle */
function task(state, { lesson, kind, turns }) {
  const [{ board }, { player }] = [state.game, state.at.status];
  if (lesson) return lesson.task;
  const mover = `${playerName(board, player)} to move.`;
  if (kind === "defence") {
    const threat = turns > 1 ? `in ${turns} turns` : "at once";
    return `${mover} ${sideName(board, 3 - sideOf(board, player))} threatens to win ${threat}: prevent it.`;
  }
  return `${mover} Find the ${turns > 1 ? `win in ${turns} turns of your side` : "turn that wins"}.`;
}

/** @param {State} state @param {Node} answer The engine's. */
const answered = ({ game: { board } }, answer) =>
  `${playerName(board, moverOf(answer))} answers ${playedWords(board, answer)}`;

/** @param {State} state */
function result({ game, at }) {
  const { title, detail } = at.ending ? outcome(game, at.status, at.ending) : { title: "", detail: "" };
  return title && `${title}. ${detail}`;
}

/** @param {State} state @param {Puzzle} puzzle @param {Node} tried */
function refutation(state, { lesson }, tried) {
  const [{ at }, mate] = [state, tried.grade?.mate ?? 0];
  if (lesson) return lesson.task;
  if (at === tried) return result(state);
  if (at.ending) return `${answered(state, at)}. ${result(state)}`;
  if (mate < 0) return `${answered(state, at)}, and wins in ${counted(-mate - 1, "more turn")}.`;
  return `${answered(state, at)}, and no forced win is in sight.`;
}

/** @param {State} state @param {NonNullable<ReturnType<typeof attemptOf>>} attempt @returns {Message} */
export function puzzling(state, { puzzle, tried, stage }) {
  const { game, at } = state;
  const players = [tried && stage !== "asked" ? moverOf(tried) : at.status.player];
  if (stage === "judging") {
    const detail = state.isConnected ? "" : guidance(state);
    return { players, title: "Judging your turn…", detail, buttons: [] };
  }
  if (stage === "wrong" && tried) {
    const detail = refutation(state, puzzle, tried);
    return { players, title: "That is not it", detail, tone: "blunder", buttons: ["try-again", "solution"] };
  }
  if (stage === "solved") {
    const averted = `${sideName(game.board, 3 - yourSide(state))}'s threat is stopped.`;
    const detail = puzzle.lesson?.moral ?? (result(state) || averted);
    return { players, title: "Solved", detail, tone: "good", buttons: ["next-puzzle"] };
  }
  const reply = tried && game.next(tried);
  const isSure = tried?.grade?.isSure;
  return {
    players,
    title: !tried ? puzzleTitle(puzzle) : isSure ? "Right: go on" : "Too deep to tell: go on",
    detail: guidance(state) || (reply ? `${answered(state, reply)}.` : task(state, puzzle)),
    tone: at.status.phase === "relocate" ? "relocate" : isSure ? "good" : "aside",
    buttons: [...turnButtons(state), "solution"],
  };
}
