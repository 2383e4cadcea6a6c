// Judges the turns of a puzzle, and answers them.

import { sleep } from "../engine/connection.js";
import { withOwnEngine } from "../engine/engine.js";
import { positionKey, winnerOf } from "../engine/notation.js";
import { turnStart } from "./game.js";
import { undo } from "./commands.js";
import { yourSide } from "./players.js";
import { puzzleProgress } from "./state.js";
import { DEFAULT_LEVEL, MIN_TURN_MS } from "./search.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { Grade, Node } from "./game.js" */
/** @import { Puzzle } from "./puzzles.js" */
/** @import { State } from "./state.js" */
/** @import { Controller } from "./controller.js" */

/** A limit of nodes gives the same verdict on every machine. */
const PROOF_NODES = 2_000_000;
/** Within that limit the engine proves any shorter win. */
const HARD_TO_PROVE = 3;

/** Whether a first turn reaches the position of one of the puzzle's answers. @param {Engine} engine @param {State} state @param {Puzzle} puzzle */
async function isListed(engine, { game, current }, { answers }) {
  for (const answer of current.depth === 1 ? answers : []) {
    const [reached] = await engine.play(game.setup(game.root), [answer]);
    if (positionKey(reached) === positionKey(current.status)) return true;
  }
  return false;
}

/** @param {State} state @param {Puzzle} puzzle @returns {Promise<Grade>} */
async function gradeOf(state, puzzle) {
  const { game, current } = state;
  const plain = (/** @type {boolean} */ isRight) => ({ isRight, isSure: true, mate: 0, line: [] });
  if (puzzle.lesson) return plain(puzzle.lesson.right.test(current.status.last));
  if (current.outcome) return plain(winnerOf(current.status.result) === yourSide(state));
  return withOwnEngine(async (engine) => {
    const isAnswer = await isListed(engine, state, puzzle);
    if (isAnswer && puzzle.kind === "defence") return plain(true);
    const [{ score, turns }] = await Promise.all([
      engine.bestLine(game.setup(current), PROOF_NODES),
      sleep(MIN_TURN_MS),
    ]);
    const mate = "mate" in score ? -score.mate : 0;
    const keepsWin = isAnswer || (mate > 0 && puzzle.kind === "win");
    // While the win lies beyond the engine's sight, a turn gets the benefit of the doubt.
    const isOutOfSight =
      current.parent?.parent?.grade?.mate === 0 && puzzle.turns - (current.depth + 1) / 2 >= HARD_TO_PROVE;
    const isSure = keepsWin || mate < 0 || !isOutOfSight;
    const isRight = keepsWin || !isSure;
    if (!isRight || mate > 0) return { isRight, isSure, mate, line: turns };
    // From the winner's side the win is found sooner, and it may be asked for.
    const setup = game.setup(current);
    const onward = await engine.bestLine({ ...setup, moves: `${setup.moves} ${turns[0]}` }, PROOF_NODES);
    return { isRight, isSure, mate, line: [turns[0], ...(onward?.turns ?? [])] };
  });
}

export class PuzzleJudge {
  #controller;
  /** @type {WeakSet<Node>} */
  #judging = new WeakSet();

  /** @param {Controller} controller */
  constructor(controller) {
    this.#controller = controller;
  }

  /** @param {State} state */
  async check(state) {
    const { current, puzzle } = state;
    if (!puzzle || puzzleProgress(state)?.stage !== "judging" || this.#judging.has(current)) return;
    this.#judging.add(current);
    const judge = async () => {
      current.grade ??= await gradeOf(state, puzzle);
      if (current.grade.line.length > 0) await this.#controller.reply(current.grade.line[0], current);
    };
    await this.#controller.reportErrors(judge());
    this.#judging.delete(current);
    this.#controller.show({});
  }

  /** Goes back before a wrong or an open turn, and shows a right one as a hint. */
  showAnswer() {
    const controller = this.#controller;
    if (controller.state && puzzleProgress(controller.state)?.stage === "wrong") undo(controller);
    if (!controller.state?.puzzle) return;
    const { game, current, puzzle } = controller.state;
    const from = turnStart(current);
    const turn = from.parent?.grade?.line[1] ?? puzzle.answers[0];
    if (from !== current && !turn.startsWith(`${current.status.last},`)) game.takeBack(from);
    controller.change({ current: game.end, hint: { from, turn } });
  }

  /** Opens the puzzle's position as a game, with the turns that were tried. */
  analyse() {
    const controller = this.#controller;
    if (!controller.state) return;
    const { game } = controller.state;
    const start = { current: { line: 0, depth: 0 }, engineLevel: DEFAULT_LEVEL };
    controller.reportErrors(
      controller.open({ ...game.setup(game.end), ...start, toggles: { isAnalysing: true, isPaused: true } }),
    );
  }
}
