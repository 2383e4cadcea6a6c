// Buttons, their keys, and the field for typing a move.

import { Table, awaitsPerson } from "../game/table.js";
import { button, changeDetector, part } from "./dom.js";

/** @import { State } from "../game/table.js" */

/** Each key presses a button. @type {Map<string, string>} */
const KEYS = new Map(
  Object.entries({
    home: "first",
    arrowleft: "back",
    arrowright: "forward",
    end: "last",
    u: "undo",
    h: "hint",
    f: "flip",
    d: "done",
    a: "analyse",
  }),
);

/** Whether a key belongs to a field or a dialog. @param {EventTarget | null} target */
export const isTyping = (target) => target instanceof Element && target.closest("dialog, select, #typed-move") !== null;

export class Controls {
  #field = part("typed-move", HTMLInputElement);
  #isAnotherTurn = changeDetector();

  /** @param {Table} table @param {() => void} focusBoard */
  constructor(table, focusBoard) {
    const step = (/** @type {number} */ turns) => () => table.goTo((table.state?.at ?? 0) + turns);
    const effects = {
      first: step(-Infinity),
      back: step(-1),
      forward: step(1),
      last: step(Infinity),
      undo: () => table.undo(),
      hint: () => table.hint(),
      flip: () => table.toggle("isFlipped"),
      pause: () => table.toggle("isPaused"),
      done: () => table.play("done"),
      pass: () => table.play("pass"),
    };
    for (const [id, effect] of Object.entries(effects)) button(id).addEventListener("click", effect);

    this.#field.addEventListener("keydown", async ({ key }) => {
      const typed = this.#field.value;
      if (key === "Escape") this.#field.blur();
      if (key !== "Enter" || !typed.trim()) return;
      this.#field.value = "";
      if (!(await table.play(typed))) this.#field.value ||= typed;
    });

    document.addEventListener("keydown", (event) => {
      if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || isTyping(event.target)) return;
      const key = event.key.toLowerCase();
      const control = document.getElementById(KEYS.get(key) ?? "");
      if (key === "b") focusBoard();
      else if (key === "m") this.#field.focus();
      else if (control && !control.hidden) control.click();
      else return;
      event.preventDefault();
    });
  }

  /** @param {State} state */
  render(state) {
    const { game, at } = state;
    const [isFirst, isLast, mayMove] = [at === 0, at === game.length, awaitsPerson(state)];
    const idle = {
      first: isFirst,
      back: isFirst,
      forward: isLast,
      last: isLast,
      undo: Table.undoTarget(state) < 0,
      hint: !mayMove,
    };
    // A disabled button would drop the keyboard's focus.
    for (const [id, isIdle] of Object.entries(idle)) button(id).setAttribute("aria-disabled", String(isIdle));
    if (!this.#isAnotherTurn(game.frames[at], mayMove)) return;
    const legal = mayMove ? game.frames[at].legal : [];
    this.#field.placeholder = legal.length > 0 ? `Type a move, as ${legal[legal.length >> 1]}` : "Type a move";
  }
}
