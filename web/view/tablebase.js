// Each legal move's exact value, where the engine has a tablebase. Pointing at one shows it, and a click plays it.

import { changeDetector, html, byId } from "../dom.js";

/** @import { State } from "../game/state.js" */
/** @import { Controller } from "../game/controller.js" */
/** @import { BoardView } from "./board.js" */

/** A table counts both players' turns, and a score only the mover's. @param {string} value As `query value` gives it. */
function describeValue(value) {
  const [outcome, count] = value.split(" ");
  const turns = Math.ceil(Number(count) / 2);
  const rank = { win: -1 / turns, loss: 1 / turns }[outcome] ?? 0;
  return { rank, words: count ? `${outcome} in ${turns}` : outcome };
}

export class TablebasePanel {
  #list = byId("tablebase", HTMLElement);
  #hasChanged = changeDetector();

  /** @param {Controller} controller @param {BoardView} view */
  constructor(controller, view) {
    const actionsOf = (/** @type {Event} */ { target }) => (target instanceof HTMLButtonElement ? [target.value] : []);
    this.#list.addEventListener(
      "pointermove",
      (event) => event.pointerType === "mouse" && view.preview(actionsOf(event)),
    );
    this.#list.addEventListener("pointerleave", () => view.preview([]));
    this.#list.addEventListener("click", (event) => {
      if (actionsOf(event).length > 0) controller.playSideLine(actionsOf(event));
    });
  }

  /** @param {State} state */
  render({ values }) {
    if (!this.#hasChanged(values)) return;
    const moves = Object.entries(values).map(([action, value]) => ({ action, ...describeValue(value) }));
    const groups = [...new Set(moves.sort((a, b) => a.rank - b.rank).map(({ words }) => words))];
    const row = (/** @type {string} */ words) => {
      const actions = moves.filter((move) => move.words === words).map(({ action }) => action);
      const buttons = actions.map((action) => html("button", { value: action }, [action]));
      return html("li", {}, [html("strong", {}, [words]), html("span", {}, buttons)]);
    };
    this.#list.hidden = groups.length === 0;
    this.#list.replaceChildren(...groups.map(row));
  }
}
