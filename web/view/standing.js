// The line beside the board: the goal and the score, and a warning when a draw is near.

import { positionOf } from "../engine/notation.js";
import { pathTo } from "../game/game.js";
import { scoresOf, yourSide } from "../game/seating.js";
import { painted } from "./chances.js";
import { changeDetector, html, part, setText } from "./dom.js";
import { counted, quietAction, sideName } from "./names.js";

/** @import { Board } from "../engine/notation.js" */
/** @import { State } from "../game/state.js" */

/** The countdown to the quiet limit begins this many rounds before it. */
const NEAR_ROUNDS = 10;
/** More sides go by their numbers. */
const MOST_NAMED = 3;

/** @param {Board} board */
function goalOf({ win }) {
  if (win.by === "pips") return `Goal: capture ${counted(win.pips_to_win, "pip")}, the dots on the pieces.`;
  return `Goal: fill the golden centre, holding ${win.centre_to_win ? `the most, at least ${win.centre_to_win}` : "the most"}.`;
}

/** @param {State} state @param {number[]} scores */
function warningOf({ game: { board, root }, at }, scores) {
  const { status } = at;
  if (at.ending) return "";
  const left = board.quiet_limit - status.quiet;
  if (board.quiet_limit && left <= Math.min(NEAR_ROUNDS * board.players, board.quiet_limit / 2)) {
    return `Draw in ${counted(left, "turn")}, unless there is a ${quietAction(board)}.`;
  }
  const times = [root, ...pathTo(at)].filter((node) => positionOf(node.status) === positionOf(status)).length;
  if (times > 1 && times === board.repetitions - 1) return "Draw if this position stands once more.";
  const isFull = board.win.by === "centre" && scores.reduce((sum, score) => sum + score) === board.centre.length;
  if (!isFull || status.phase !== "move") return "";
  const isTied = scores.filter((score) => score === Math.max(...scores)).length > 1;
  return `The centre is full, but ${isTied ? "tied" : "nobody holds enough"}: play goes on.`;
}

const hasChanged = changeDetector();

/** @param {State} state */
export function renderStanding(state) {
  const { game, at, seats, draft } = state;
  if (!hasChanged(at, at.ending, seats, Boolean(draft))) return;
  const { board } = game;
  const scores = scoresOf(board, at.status);
  const warning = draft ? "" : warningOf(state, scores);
  setText("goal", warning || goalOf(board));
  part("goal", HTMLElement).classList.toggle("warning", Boolean(warning));
  const chips = scores.map((score, place) => {
    const [side, isYours] = [place + 1, place + 1 === yourSide(state)];
    const name = `${sideName(board, side)}${isYours ? " (you)" : ""}`;
    const label = html("span", {}, [board.sides > MOST_NAMED ? `${side}:` : name]);
    return painted(html("li", { title: name }, [label, " ", html("b", {}, [String(score)])]), board, side);
  });
  part("scores", HTMLElement).replaceChildren(...(draft ? [] : chips));
}
