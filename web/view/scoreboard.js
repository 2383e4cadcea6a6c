// The line beside the board: the goal and the score, and a warning when a draw is near.

import { positionKey } from "../engine/notation.js";
import { pathTo } from "../game/game.js";
import { scoresOf, yourSide } from "../game/players.js";
import { withBandColour } from "./eval-bar.js";
import { changeDetector, html, byId, setText } from "../dom.js";
import { plural, quietAction, sideName } from "./names.js";

/** @import { Board } from "../engine/notation.js" */
/** @import { State } from "../game/state.js" */

/** The countdown to the quiet limit begins this many rounds before it. */
const NEAR_ROUNDS = 10;
/** More sides go by their numbers. */
const MAX_NAMED_SIDES = 3;

/** @param {Board} board */
function goalOf({ win }) {
  if (win.by === "pips") return `Goal: capture ${plural(win.pips_to_win, "pip")}, the dots on the pieces.`;
  return `Goal: fill the golden centre, holding ${win.centre_to_win ? `the most, at least ${win.centre_to_win}` : "the most"}.`;
}

/** @param {State} state @param {number[]} scores */
function warningOf({ game: { board, root }, current }, scores) {
  const { status } = current;
  if (current.outcome) return "";
  const left = board.quiet_limit - status.quiet;
  if (board.quiet_limit && left <= Math.min(NEAR_ROUNDS * board.players, board.quiet_limit / 2)) {
    return `Draw in ${plural(left, "turn")}, unless there is a ${quietAction(board)}.`;
  }
  const times = [root, ...pathTo(current)].filter((node) => positionKey(node.status) === positionKey(status)).length;
  if (times > 1 && times === board.repetitions - 1) return "Draw if this position stands once more.";
  const isFull = board.win.by === "centre" && scores.reduce((sum, score) => sum + score) === board.centre.length;
  if (!isFull || status.phase !== "move") return "";
  const isTied = scores.filter((score) => score === Math.max(...scores)).length > 1;
  return `The centre is full, but ${isTied ? "tied" : "nobody holds enough"}: play goes on.`;
}

const hasChanged = changeDetector();

/** @param {State} state */
export function renderScoreboard(state) {
  const { game, current, seats, draft } = state;
  if (!hasChanged(current, current.outcome, seats, Boolean(draft))) return;
  const { board } = game;
  const scores = scoresOf(board, current.status);
  const warning = draft ? "" : warningOf(state, scores);
  setText("goal", warning || goalOf(board));
  byId("goal", HTMLElement).classList.toggle("warning", Boolean(warning));
  const chips = scores.map((score, index) => {
    const [side, isYours] = [index + 1, index + 1 === yourSide(state)];
    const name = `${sideName(board, side)}${isYours ? " (you)" : ""}`;
    const short = isYours ? "You" : board.sides > MAX_NAMED_SIDES ? `${side}:` : name;
    const label = html("span", {}, [board.sides > 2 ? short : name]);
    return withBandColour(html("li", { title: name }, [label, " ", html("b", {}, [String(score)])]), board, side);
  });
  byId("scores", HTMLElement).replaceChildren(...(draft ? [] : chips));
}
