// The fields for the game's name and for a comment on the turn that is shown.

import { commentOf } from "../game/game.js";
import { byId } from "../dom.js";

/** @import { Controller } from "../game/controller.js" */
/** @import { State } from "../game/state.js" */

export class NoteFields {
  #title = byId("game-title", HTMLInputElement);
  #comment = byId("comment", HTMLInputElement);
  /** What the comment is about. That stays the same while it is typed, though an engine may play on. @type {State | null} */
  #subject = null;

  /** @param {Controller} controller */
  constructor(controller) {
    this.#title.addEventListener("input", () => {
      controller.state?.game.rename(this.#title.value.trim());
      if (controller.state) controller.store({});
    });
    this.#comment.addEventListener("input", () => {
      this.#subject?.game.comment(this.#subject.current, this.#comment.value.trim());
      if (controller.state) controller.store({});
    });
    for (const field of [this.#title, this.#comment]) {
      field.addEventListener("keydown", ({ key }) => ["Enter", "Escape"].includes(key) && field.blur());
      field.addEventListener("blur", () => controller.state && this.render(controller.state));
    }
  }

  /** @param {State} state */
  render(state) {
    const { game, current } = state;
    const isTyped = (/** @type {Element} */ field) => field === document.activeElement && game === this.#subject?.game;
    if (!isTyped(this.#title)) this.#title.value = game.tags.Event ?? "";
    if (isTyped(this.#comment) && this.#subject && game.contains(this.#subject.current)) return;
    this.#subject = state;
    this.#comment.value = commentOf(current);
    this.#comment.placeholder = `Comment on ${current.status.last || "the start"}`;
  }
}
