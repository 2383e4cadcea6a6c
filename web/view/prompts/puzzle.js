// The prompt in a puzzle.

import { moverOf } from "../../game/game.js";
import { sideOf, yourSide } from "../../game/players.js";
import { describeOutcome } from "../outcome.js";
import { plural, playerName, puzzleTitle, sideName } from "../names.js";
import { describePlayed } from "../turn-text.js";
import { turnHelp, turnButtons } from "./turn.js";

/** @import { Node } from "../../game/game.js" */
/** @import { Puzzle } from "../../game/puzzles.js" */
/** @import { State, puzzleProgress } from "../../game/state.js" */
/** @import { Prompt } from "./turn.js" */

/** @param {State} state @param {Puzzle} puzzle */
function task(state, { lesson, kind, turns }) {
  const [{ board }, { player }] = [state.game, state.current.status];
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
  `${playerName(board, moverOf(answer))} answers ${describePlayed(board, answer)}`;

/** @param {State} state */
function result({ game, current }) {
  const { title, detail } = current.outcome
    ? describeOutcome(game, current.status, current.outcome)
    : { title: "", detail: "" };
  return title && `${title}. ${detail}`;
}

/** @param {State} state @param {Puzzle} puzzle @param {Node} tried */
function refutation(state, { lesson }, tried) {
  const [{ current }, mate] = [state, tried.grade?.mate ?? 0];
  if (lesson) return lesson.task;
  if (current === tried) return result(state);
  if (current.outcome) return `${answered(state, current)}. ${result(state)}`;
  if (mate < 0) return `${answered(state, current)}, and wins in ${plural(-mate - 1, "more turn")}.`;
  return `${answered(state, current)}, and the win is gone.`;
}

/** @param {State} state @param {NonNullable<ReturnType<typeof puzzleProgress>>} progress @returns {Prompt} */
export function puzzlePrompt(state, { puzzle, tried, stage }) {
  const { game, current } = state;
  const players = [tried && stage !== "asked" ? moverOf(tried) : current.status.player];
  if (stage === "judging") {
    const detail = state.isConnected ? "" : turnHelp(state);
    return { players, title: "Judging your turn…", detail, buttons: [] };
  }
  if (stage === "doubtful") {
    const detail = `${answered(state, current)}. If you see a win that the engine does not, play on.`;
    return {
      players,
      title: "No win in sight",
      detail,
      tone: "mistake",
      buttons: [...turnButtons(state), "try-again", "solution"],
    };
  }
  if (stage === "wrong" && tried) {
    const detail = refutation(state, puzzle, tried);
    return { players, title: "That is not it", detail, tone: "blunder", buttons: ["try-again", "solution"] };
  }
  if (stage === "solved") {
    const averted = `${sideName(game.board, 3 - yourSide(state))}'s threat is stopped.`;
    const detail = puzzle.lesson?.takeaway ?? (result(state) || averted);
    return { players, title: "Solved", detail, tone: "good", buttons: ["next-puzzle"] };
  }
  const reply = tried && game.next(tried);
  const isSure = tried?.grade?.isSure;
  return {
    players,
    title: !tried ? puzzleTitle(puzzle) : isSure ? "Right: go on" : "Too deep to tell: go on",
    detail: turnHelp(state) || (reply ? `${answered(state, reply)}.` : task(state, puzzle)),
    tone: current.status.phase === "relocate" ? "relocate" : isSure ? "good" : "neutral",
    buttons: [...turnButtons(state), "solution"],
  };
}
