// Reviews the game, on an engine of its own, so that play and analysis go on beside it.

import { withOwnEngine } from "../engine/engine.js";
import { isOpenTurn, moverOf, pathTo } from "./game.js";
import { sideOf } from "./players.js";
import { reviewOf } from "./state.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { Judgment } from "../engine/notation.js" */
/** @import { Game, Node } from "./game.js" */
/** @import { Review, State } from "./state.js" */
/** @import { Controller } from "./controller.js" */

const LABEL_NAMES = /** @type {const} */ (["inaccuracy", "mistake", "blunder"]);

/** The turns that a review of the game would judge. @param {Game} game */
export const reviewable = (game) => pathTo(game.end).filter((node) => !isOpenTurn(node));

/** Whether a turn is a match's opening or a stand-in's, and so counts for nobody. @param {Game} game @param {Node} node */
export function isExempt({ board, openingTurns, standIns }, node) {
  const side = sideOf(board, moverOf(node));
  return node.depth <= openingTurns || standIns.some((standIn) => standIn.side === side && standIn.turn <= node.depth);
}

/** A judgment from the words of a link or a PGN. @param {Record<string, string | undefined>} words @returns {Judgment} */
export function judgmentOf({ chances = "", loss, label, best = "" }) {
  const known = LABEL_NAMES.find((name) => name === label);
  const shares = chances.split(",").map((chance) => Number(chance) || 0);
  return { chances: shares, loss: Number(loss), label: (best && known) || null, best };
}

/** @param {(number | null)[]} accuracy */
export const accuracyText = (accuracy) => accuracy.map((figure) => figure ?? "-").join(" ");

/** @param {string} text */
export const parseAccuracy = (text) =>
  (text.match(/[\d.]+|-/g) ?? []).map((word) => (word === "-" ? null : Number(word)));

/** @param {Review} review @param {number} player */
export const mistakesOf = ({ nodes, done }, player) =>
  nodes.slice(0, done).filter((node) => moverOf(node) === player && node.judgment?.label);

export class Reviewer {
  #controller;
  /** The reviews at which an engine works, by their nodes. @type {WeakSet<Node[]>} */
  #running = new WeakSet();
  /** @type {WeakSet<Node[]>} */
  #stopped = new WeakSet();

  /** @param {Controller} controller */
  constructor(controller) {
    this.#controller = controller;
  }

  start() {
    const { state } = this.#controller;
    const nodes = state ? reviewable(state.game) : [];
    if (!state || nodes.length === 0 || reviewOf(state)?.accuracy === null) return;
    state.game.isModified = true;
    this.#controller.store({ review: { nodes, done: 0, accuracy: null } });
  }

  /** Runs a review that is new, or that a reload or a lost connection has cut short. @param {State} state */
  async check({ game, review, isConnected }) {
    if (review?.accuracy !== null || !isConnected || this.#running.has(review.nodes)) return;
    const [controller, { nodes }] = [this.#controller, review];
    const isCurrent = () => controller.state?.review?.nodes === nodes;
    const except = nodes.filter((node) => isExempt(game, node)).map(({ depth }) => depth);
    let done = 0;
    const judge = async (/** @type {Engine} */ engine) => {
      const accuracy = await engine.review(game.setup(nodes[nodes.length - 1]), { except }, (judgment) => {
        nodes[done++].judgment = judgment;
        if (isCurrent()) controller.show({ review: { nodes, done, accuracy: null } });
        if (!isCurrent() || this.#stopped.has(nodes)) engine.stop();
      });
      if (isCurrent()) controller.store({ review: { nodes, done, accuracy } });
    };
    this.#running.add(nodes);
    await controller.reportErrors(withOwnEngine(judge));
    this.#running.delete(nodes);
  }

  /** The review ends after the turn that is being judged. */
  stop() {
    const review = this.#controller.state?.review;
    if (review && this.#running.has(review.nodes)) this.#stopped.add(review.nodes);
    else if (review) this.#controller.store({ review: { ...review, accuracy: [] } });
  }
}
