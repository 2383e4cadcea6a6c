// Lets a player try their mistakes again.

import { withOwnEngine } from "../engine/engine.js";
import { positionOf } from "../engine/notation.js";
import { faultsOf } from "./reviewer.js";
import { trialOf } from "./trial.js";

/** @import { Node } from "./game.js" */
/** @import { State } from "./state.js" */
/** @import { Controller } from "./controller.js" */

export class Retrier {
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
    if (review) this.#ask(faultsOf(review, player), 0);
  }

  /** @param {Node[]} faults @param {number} place */
  #ask(faults, place) {
    const controller = this.#controller;
    const [game, at, verdict] = [controller.state?.game, faults[place]?.parent, faults[place]?.verdict];
    if (!game || !at || !verdict) return controller.returnToGame();
    const ask = controller.ask(async (engine) => {
      const [best] = await engine.follow(game.setUp(at), [verdict.best]);
      const retry = { faults, place, best: positionOf(best), isRevealed: false };
      if (controller.state?.game === game && game.holds(at)) controller.change({ at, retry, hint: null });
    });
    controller.attempt(ask);
  }

  /** @param {number} step 0 for the same mistake again, 1 for the next. */
  advance(step) {
    const retry = this.#controller.state?.retry;
    if (retry) this.#ask(retry.faults, retry.place + step);
  }

  /** Plays the better turn in place of the fault that is being tried again, or else of the turn that is shown. */
  showBetter() {
    const controller = this.#controller;
    if (!controller.state) return;
    const { at, retry } = controller.state;
    const { verdict, parent } = retry ? retry.faults[retry.place] : at;
    if (retry) controller.show({ retry: { ...retry, isRevealed: true } });
    if (verdict && parent) controller.explore([verdict.best], parent);
  }

  /** Judges a try as the review would have. @param {State} state */
  async follow(state) {
    const { game, at } = state;
    if (trialOf(state)?.stage !== "judging" || this.#judging.has(at)) return;
    this.#judging.add(at);
    const judging = withOwnEngine((engine) =>
      engine.review(game.setUp(at), at.depth, (verdict) => (at.verdict = verdict)),
    );
    const isJudged = await this.#controller.attempt(judging);
    this.#judging.delete(at);
    this.#controller.show(isJudged ? {} : { retry: null });
  }
}
