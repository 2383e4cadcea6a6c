// Reviews the game, on an engine of its own, so that play and analysis go on beside it.

import { withOwnEngine } from "../engine/engine.js";
import { isOpenTurn, moverOf, pathTo } from "./game.js";
import { sideOf } from "./players.js";

/** @import { Game, Node } from "./game.js" */
/** @import { Review } from "./state.js" */
/** @import { Controller } from "./controller.js" */

/** The turns that a review of the game would judge. @param {Game} game */
export const reviewable = (game) => pathTo(game.end).filter((node) => !isOpenTurn(node));

/** Whether a turn is a match's opening or a stand-in's, and so counts for nobody. @param {Game} game @param {Node} node */
export function isExempt({ board, openingTurns, standIns }, node) {
  const side = sideOf(board, moverOf(node));
  return node.depth <= openingTurns || standIns.some((standIn) => standIn.side === side && standIn.turn <= node.depth);
}

/** @param {Review} review @param {number} player */
export const mistakesOf = ({ nodes, done }, player) =>
  nodes.slice(0, done).filter((node) => moverOf(node) === player && node.judgment?.label);

export class Reviewer {
  #controller;
  /** Reviews, by their nodes. @type {WeakSet<Node[]>} */
  #stopped = new WeakSet();

  /** @param {Controller} controller */
  constructor(controller) {
    this.#controller = controller;
  }

  async start() {
    const controller = this.#controller;
    const game = controller.state?.game;
    const nodes = game ? reviewable(game) : [];
    if (!game || nodes.length === 0 || controller.state?.review?.accuracy === null) return;
    controller.show({ review: { nodes, done: 0, accuracy: null } });
    /** Returns whether the review is still wanted. @param {Partial<Review>} change */
    const update = (change) => {
      const review = controller.state?.review;
      if (review?.nodes === nodes) controller.show({ review: { ...review, ...change } });
      return review?.nodes === nodes && !this.#stopped.has(nodes);
    };
    let done = 0;
    const except = nodes.filter((node) => isExempt(game, node)).map(({ depth }) => depth);
    const judging = withOwnEngine((engine) =>
      engine.review(game.setup(game.end), { except }, (judgment) => {
        nodes[done++].judgment = judgment;
        if (!update({ done })) engine.stop();
      }),
    );
    if (!(await controller.reportErrors(judging.then((accuracy) => update({ accuracy }))))) update({ accuracy: [] });
  }

  /** The review ends after the turn that is being judged. */
  stop() {
    const nodes = this.#controller.state?.review?.nodes;
    if (nodes) this.#stopped.add(nodes);
  }
}
