// Each legal move's exact value, where the server has a table. Pointing at one shows it, and a click plays it.

import { changeDetector, html, part } from "./dom.js";

/** @import { State } from "../game/state.js" */
/** @import { Table } from "../game/table.js" */
/** @import { BoardView } from "./board.js" */

/** The better for the mover, the lower. @param {string} value As `query value` words it. */
function rankOf(value) {
  const [outcome, turns = "0"] = value.split(" ");
  return { win: -1 / Number(turns), loss: 1 / Number(turns) }[outcome] ?? 0;
}

export class ExactValues {
  #list = part("exact", HTMLElement);
  #hasChanged = changeDetector();

  /** @param {Table} table @param {BoardView} view */
  constructor(table, view) {
    const actionsOf = (/** @type {Event} */ { target }) => (target instanceof HTMLButtonElement ? [target.value] : []);
    this.#list.addEventListener(
      "pointermove",
      (event) => event.pointerType === "mouse" && view.preview(actionsOf(event)),
    );
    this.#list.addEventListener("pointerleave", () => view.preview([]));
    this.#list.addEventListener("click", (event) => {
      if (actionsOf(event).length > 0 && event.detail < 2) table.explore(actionsOf(event));
    });
  }

  /** @param {State} state */
  render({ values }) {
    if (!this.#hasChanged(values)) return;
    const groups = [...new Set(Object.values(values))].sort((a, b) => rankOf(a) - rankOf(b));
    const row = (/** @type {string} */ value) => {
      const actions = Object.keys(values).filter((action) => values[action] === value);
      const buttons = actions.map((action) => html("button", { value: action }, [action]));
      return html("li", {}, [html("strong", {}, [value.replace(" ", " in ")]), html("span", {}, buttons)]);
    };
    this.#list.hidden = groups.length === 0;
    this.#list.replaceChildren(...groups.map(row));
  }
}
