// Try again: a player replays their mistakes from a review, and learns how each new turn compares.

import { withOwnEngine } from "../engine/engine.js";
import { positionKey } from "../engine/notation.js";
import { mistakesOf } from "./review.js";
import { retryProgress } from "./retry-progress.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { Game, Node } from "./game.js" */
/** @import { State } from "./state.js" */
/** @import { Controller } from "./controller.js" */

/** @param {Engine} engine @param {Game} game @param {Node[]} mistakes @param {number} index */
export async function retryOf(engine, game, mistakes, index) {
  const { parent, judgment } = mistakes[index] ?? {};
  if (!parent || !judgment) return null;
  const [best] = await engine.play(game.setup(parent), [judgment.best]);
  return { mistakes, index, best: positionKey(best), isRevealed: false };
}

export class TryAgain {
  #controller;
  /** @type {WeakSet<Node>} */
  #judging = new WeakSet();

  /** @param {Controller} controller */
  constructor(controller) {
    this.#controller = controller;
  }

  /** @param {number} player */
  begin(player) {
    const review = this.#controller.state?.review;
    if (review) this.#showMistake(mistakesOf(review, player), 0);
  }

  /** @param {Node[]} mistakes @param {number} index */
  #showMistake(mistakes, index) {
    const controller = this.#controller;
    const [game, current] = [controller.state?.game, mistakes[index]?.parent];
    if (!game || !current) return controller.returnToGame();
    const ask = controller.ask(async (engine) => {
      const retry = await retryOf(engine, game, mistakes, index);
      if (controller.state?.game === game && game.contains(current)) controller.change({ current, retry, hint: null });
    });
    controller.reportErrors(ask);
  }

  /** @param {number} step 0 for the same mistake again, 1 for the next. */
  advance(step) {
    const retry = this.#controller.state?.retry;
    if (retry) this.#showMistake(retry.mistakes, retry.index + step);
  }

  /** Plays the better turn in place of the mistake that is being tried again, or else of the turn that is shown. */
  showBetter() {
    const controller = this.#controller;
    if (!controller.state) return;
    const { current, retry } = controller.state;
    const { judgment, parent } = retry ? retry.mistakes[retry.index] : current;
    if (retry) controller.show({ retry: { ...retry, isRevealed: true } });
    if (judgment && parent) controller.playSideLine([judgment.best], parent);
  }

  /** Judges a try as the review would have. @param {State} state */
  async check(state) {
    const { game, current } = state;
    if (retryProgress(state)?.stage !== "judging" || this.#judging.has(current)) return;
    this.#judging.add(current);
    const judging = withOwnEngine((engine) =>
      engine.review(game.setup(current), { from: current.depth }, (judgment) => (current.judgment = judgment)),
    );
    const isJudged = await this.#controller.reportErrors(judging);
    this.#judging.delete(current);
    if (isJudged) this.#controller.store({});
  }
}
