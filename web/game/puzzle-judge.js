// Judges the turns of a puzzle, and answers them.

import { sleep } from "../engine/connection.js";
import { withOwnEngine } from "../engine/engine.js";
import { positionKey, winnerOf } from "../engine/notation.js";
import { actionsPlayed, pathTo, turnStart } from "./game.js";
import { yourSide } from "./players.js";
import { puzzleProgress } from "./state.js";
import { MIN_TURN_MS } from "./search.js";

/** @import { Engine, Setup } from "../engine/engine.js" */
/** @import { PvLine } from "../engine/notation.js" */
/** @import { Game, Grade, Node } from "./game.js" */
/** @import { Puzzle } from "./puzzles.js" */
/** @import { State } from "./state.js" */
/** @import { Controller } from "./controller.js" */

/** A limit of nodes gives the same verdict on every machine. */
const LIMIT = "nodes 2000000";
/** The longest win that is sought, in the winner's turns. */
const MAX_MATE = 20;

/** The turns to a proven win of the side that searched: negative for a loss, and 0 for neither. @param {PvLine} line */
const mateOf = ({ score }) => ("mate" in score ? score.mate : 0);

/** The right turns that are known at a node: the suite's, or later the engine's. @param {Puzzle} puzzle @param {Node} node */
const answersAt = ({ answers }, { parent }) => (parent ? (parent.grade?.line.slice(1, 2) ?? []) : answers);

/** Compares positions, since relocations can come in any order. @param {Engine} engine @param {Setup} before @param {string[]} turns @param {Node} node */
async function isAmong(engine, before, turns, node) {
  for (const turn of turns) {
    const [reached] = await engine.play(before, [turn]);
    if (positionKey(reached) === positionKey(node.status)) return true;
  }
  return false;
}

/**
 * The defender's search can miss a win that the winner's finds, so the turn is also searched from the winner's side.
 * @param {Engine} engine @param {Game} game @param {Node} from @param {Node} tried @param {string} defence The engine's best.
 */
async function seekWin(engine, game, from, tried, defence) {
  const proof = await engine.bestLine(game.setup(from), `mate ${MAX_MATE} ${LIMIT} searchmoves ${tried.status.last}`);
  if (mateOf(proof) > 1 && proof.turns.length > 2) {
    return { isProven: true, mate: mateOf(proof) - 1, line: proof.turns.slice(1) };
  }
  // A win against this one defence is no proof, but it is enough to go on with.
  const setup = game.setup(tried);
  const onward = await engine.bestLine({ ...setup, moves: `${setup.moves} ${defence}` }, LIMIT);
  return { isProven: false, mate: onward ? Math.max(mateOf(onward), 0) : 0, line: [defence, ...(onward?.turns ?? [])] };
}

/** @param {State} state @param {Puzzle} puzzle @returns {Promise<Grade>} */
async function gradeOf(state, puzzle) {
  const { game, current } = state;
  const from = current.parent ?? game.root;
  const plain = (/** @type {boolean} */ isRight) => ({ isRight, isSure: true, mate: 0, line: [] });
  if (puzzle.lesson) return plain(puzzle.lesson.right.test(current.status.last));
  if (current.outcome) return plain(winnerOf(current.status.result) === yourSide(state));
  return withOwnEngine(async (engine) => {
    const isAnswer = await isAmong(engine, game.setup(from), answersAt(puzzle, from), current);
    if (isAnswer && puzzle.kind === "defence") return plain(true);
    const [defence] = await Promise.all([engine.bestLine(game.setup(current), LIMIT), sleep(MIN_TURN_MS)]);
    const [mate, previous] = [-mateOf(defence), from.parent?.grade];
    // A suite lists every defence, but only the quickest wins.
    const isRefuted = mate < 0 || puzzle.kind === "defence" || (await engine.isDrawn(game.setup(current)));
    if (isRefuted || mate > 0) return { isRight: !isRefuted, isSure: true, mate, line: defence.turns };

    const win = await seekWin(engine, game, from, current, defence.turns[0]);
    const isSure = win.isProven || (isAnswer && (!previous || previous.mate > 0));
    return { isRight: isSure || isAnswer || win.mate > 0, isSure, mate: win.mate, line: win.line };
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
    const { puzzle, tried, stage } = puzzleProgress(state) ?? {};
    if (!puzzle || !tried || stage !== "judging" || this.#judging.has(tried)) return;
    this.#judging.add(tried);
    const judge = async () => {
      tried.grade ??= await gradeOf({ ...state, current: tried }, puzzle);
      this.#controller.store({});
      if (tried.grade.line.length > 0) await this.#controller.reply(tried.grade.line[0], tried);
    };
    await this.#controller.reportErrors(judge());
    this.#judging.delete(tried);
  }

  /** Goes back before the first wrong turn, or an open one, and shows a right one as a hint. */
  showAnswer() {
    const controller = this.#controller;
    if (!controller.state?.puzzle) return;
    const { game, current, puzzle } = controller.state;
    const isLost = puzzleProgress(controller.state)?.stage === "wrong";
    const tries = pathTo(current).filter(({ grade }) => grade);
    const wrong = tries.find(({ grade }) => !grade?.isRight) ?? (isLost ? tries.at(-1) : undefined);
    const from = wrong?.parent ?? turnStart(current);
    const [turn = ""] = answersAt(puzzle, from);
    if (from !== current && (wrong || !turn.startsWith(actionsPlayed(current)))) game.takeBack(from);
    controller.change({ current: game.end, hint: { from, turn, given: "" } });
  }

  /** Opens the puzzle's position as a game, with the turns that were tried. */
  analyse() {
    const controller = this.#controller;
    if (!controller.state) return;
    const { game } = controller.state;
    const start = { current: { line: 0, depth: 0 } };
    controller.reportErrors(
      controller.open({ ...game.setup(game.end), ...start, toggles: { isAnalysing: true, isPaused: true } }),
    );
  }
}
