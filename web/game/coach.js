// Judges the turns of a puzzle, and answers them.

import { sleep } from "../engine/connection.js";
import { withOwnEngine } from "../engine/engine.js";
import { positionOf, winnerOf } from "../engine/notation.js";
import { turnStart } from "./game.js";
import { undo } from "./revising.js";
import { yourSide } from "./seating.js";
import { attemptOf } from "./state.js";
import { BEGINNERS_LEVEL, SHORTEST_MS } from "./thinker.js";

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
async function isListed(engine, { game, at }, { answers }) {
  for (const answer of at.depth === 1 ? answers : []) {
    const [reached] = await engine.follow(game.setUp(game.root), [answer]);
    if (positionOf(reached) === positionOf(at.status)) return true;
  }
  return false;
}

/** @param {State} state @param {Puzzle} puzzle @returns {Promise<Grade>} */
async function gradeOf(state, puzzle) {
  const { game, at } = state;
  const plain = (/** @type {boolean} */ isRight) => ({ isRight, isSure: true, mate: 0, line: [] });
  if (puzzle.lesson) return plain(puzzle.lesson.right.test(at.status.last));
  if (at.ending) return plain(winnerOf(at.status.result) === yourSide(state));
  return withOwnEngine(async (engine) => {
    const isAnswer = await isListed(engine, state, puzzle);
    if (isAnswer && puzzle.kind === "defence") return plain(true);
    const [{ score, turns }] = await Promise.all([engine.bestLine(game.setUp(at), PROOF_NODES), sleep(SHORTEST_MS)]);
    const mate = "mate" in score ? -score.mate : 0;
    const keepsWin = isAnswer || (mate > 0 && puzzle.kind === "win");
    // While the win lies beyond the engine's sight, a turn gets the benefit of the doubt.
    const isOutOfSight = at.parent?.parent?.grade?.mate === 0 && puzzle.turns - (at.depth + 1) / 2 >= HARD_TO_PROVE;
    const isSure = keepsWin || mate < 0 || !isOutOfSight;
    const isRight = keepsWin || !isSure;
    if (!isRight || mate > 0) return { isRight, isSure, mate, line: turns };
    // From the winner's side the win is found sooner, and it may be asked for.
    const setUp = game.setUp(at);
    const onward = await engine.bestLine({ ...setUp, moves: `${setUp.moves} ${turns[0]}` }, PROOF_NODES);
    return { isRight, isSure, mate, line: [turns[0], ...(onward?.turns ?? [])] };
  });
}

export class Coach {
  #controller;
  /** @type {WeakSet<Node>} */
  #judging = new WeakSet();

  /** @param {Controller} controller */
  constructor(controller) {
    this.#controller = controller;
  }

  /** @param {State} state */
  async follow(state) {
    const { at, puzzle } = state;
    if (!puzzle || attemptOf(state)?.stage !== "judging" || this.#judging.has(at)) return;
    this.#judging.add(at);
    const judge = async () => {
      at.grade ??= await gradeOf(state, puzzle);
      if (at.grade.line.length > 0) await this.#controller.reply(at.grade.line[0], at);
    };
    await this.#controller.attempt(judge());
    this.#judging.delete(at);
    this.#controller.show({});
  }

  /** Goes back before a wrong or an open turn, and shows a right one as a hint. */
  showAnswer() {
    const controller = this.#controller;
    if (controller.state && attemptOf(controller.state)?.stage === "wrong") undo(controller);
    if (!controller.state?.puzzle) return;
    const { game, at, puzzle } = controller.state;
    const from = turnStart(at);
    const turn = from.parent?.grade?.line[1] ?? puzzle.answers[0];
    if (from !== at && !turn.startsWith(`${at.status.last},`)) game.takeBack(from);
    controller.change({ at: game.end, hint: { from, turn } });
  }

  /** Opens the puzzle's position as a game, with the turns that were tried. */
  analyse() {
    const controller = this.#controller;
    if (!controller.state) return;
    const { game } = controller.state;
    const start = { at: { line: 0, depth: 0 }, rivals: BEGINNERS_LEVEL };
    controller.attempt(
      controller.open({ ...game.setUp(game.end), ...start, switches: { isAnalysing: true, isPaused: true } }),
    );
  }
}
