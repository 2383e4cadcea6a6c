// Reviews the game, and lets a player try their mistakes again. A review has an engine of its own, so that play and
// analysis go on beside it.

import { Connection } from "../engine/connection.js";
import { Engine } from "../engine/engine.js";
import { isOpen, moverOf, pathTo } from "./game.js";
import { trialOf } from "./state.js";

/** @import { SetUp } from "../engine/engine.js" */
/** @import { Game, Node } from "./game.js" */
/** @import { Review, State } from "./state.js" */
/** @import { Table } from "./table.js" */

/** The turns that a review of the game would judge. @param {Game} game */
export const reviewable = (game) => pathTo(game.end).filter((node) => !isOpen(node));

/** @param {Review} review @param {number} player */
export const faultsOf = ({ nodes, done }, player) =>
  nodes.slice(0, done).filter((node) => moverOf(node) === player && node.verdict?.label);

export class Reviewer {
  #table;
  /** Reviews, by their nodes. @type {WeakSet<Node[]>} */
  #stopped = new WeakSet();
  /** @type {WeakSet<Node>} */
  #judging = new WeakSet();

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
  }

  /** Gives each node its verdict. @param {SetUp} setUp @param {Node[]} nodes @param {(done: number, engine: Engine) => void} onProgress */
  async #judge(setUp, nodes, onProgress) {
    const connection = new Connection();
    const engine = new Engine(connection);
    let done = 0;
    try {
      return await engine.review(setUp, (verdict) => {
        nodes[done++].verdict = verdict;
        onProgress(done, engine);
      });
    } finally {
      connection.close();
    }
  }

  async start() {
    const table = this.#table;
    const game = table.state?.game;
    const nodes = game ? reviewable(game) : [];
    if (!game || nodes.length === 0 || table.state?.review?.accuracy === null) return;
    table.show({ review: { nodes, done: 0, accuracy: null } });
    /** Returns whether the review is still wanted. @param {Partial<Review>} change */
    const update = (change) => {
      const review = table.state?.review;
      if (review?.nodes === nodes) table.show({ review: { ...review, ...change } });
      return review?.nodes === nodes && !this.#stopped.has(nodes);
    };
    const judging = this.#judge(game.setUp(game.end), nodes, (done, engine) => update({ done }) || engine.stop());
    if (!(await table.attempt(judging.then((accuracy) => update({ accuracy }))))) update({ accuracy: [] });
  }

  /** It ends with the turn that is being judged. */
  stop() {
    const nodes = this.#table.state?.review?.nodes;
    if (nodes) this.#stopped.add(nodes);
  }

  /** @param {number} player */
  tryAgain(player) {
    const review = this.#table.state?.review;
    if (review) this.#ask(faultsOf(review, player), 0);
  }

  /** @param {Node[]} faults @param {number} place */
  #ask(faults, place) {
    const at = faults[place]?.parent;
    if (at && this.#table.state?.game.holds(at)) this.#table.change({ at, retry: { faults, place } });
    else this.#table.returnToGame();
  }

  /** @param {number} step 0 for the same mistake again, 1 for the next. */
  advance(step) {
    const retry = this.#table.state?.retry;
    if (retry) this.#ask(retry.faults, retry.place + step);
  }

  /** Plays the better turn in place of a fault. @param {Node} fault */
  showBetter({ verdict, parent }) {
    if (verdict && parent) this.#table.explore([verdict.best], parent);
  }

  /** Judges a try as the review would have. @param {State} state */
  async follow(state) {
    const { game, at } = state;
    if (trialOf(state)?.stage !== "judging" || !at.parent || this.#judging.has(at)) return;
    this.#judging.add(at);
    const setUp = { ...game.setUp(game.root), fen: at.parent.status.fen, moves: at.status.last };
    const isJudged = await this.#table.attempt(this.#judge(setUp, [at], () => {}));
    this.#judging.delete(at);
    this.#table.show(isJudged ? {} : { retry: null });
  }
}
