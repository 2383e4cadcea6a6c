// The Resign button. Where people play each other, either may press it at any time, so it asks who.

import { resign, resigningSides } from "../game/commands.js";
import { button, byId, html, onClick } from "../dom.js";
import { sideName } from "./names.js";

/** @import { Controller } from "../game/controller.js" */
/** @import { State } from "../game/state.js" */

export class ResignButton {
  #controller;
  #dialog = byId("resign-dialog", HTMLDialogElement);

  /** @param {Controller} controller */
  constructor(controller) {
    this.#controller = controller;
    onClick({
      resign: () => controller.state && this.#resign(controller.state),
      "resign-cancel": () => this.#dialog.close(),
    });
  }

  /** @param {State} state */
  #resign(state) {
    const sides = resigningSides(state);
    if (sides.length === 1) return resign(this.#controller, sides[0]);
    const choices = sides.map((side) => {
      const choice = html("button", {}, [`${sideName(state.game.board, side)} resigns`]);
      choice.addEventListener("click", () => {
        this.#dialog.close();
        if (this.#controller.state?.game === state.game) resign(this.#controller, side);
      });
      return choice;
    });
    byId("resigning-sides", HTMLElement).replaceChildren(...choices);
    this.#dialog.showModal();
  }

  /** @param {State} state */
  render(state) {
    button("resign").setAttribute("aria-disabled", String(resigningSides(state).length === 0));
  }
}
