// Buttons, their keys, and the field for typing a move.

import { awaitsPerson, trialOf, undoTarget } from "../game/state.js";
import { button, changeDetector, onPress, part } from "./dom.js";

/** @import { Reviewer } from "../game/reviewer.js" */
/** @import { State } from "../game/state.js" */
/** @import { Table } from "../game/table.js" */

/** Each key presses a button, if that is shown. @type {Map<string, string>} */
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
    g: "return",
    r: "review",
  }),
);

/** @type {Record<string, number | undefined>} */
const ACROSS_LINES = { arrowup: -1, arrowdown: 1 };

/** Whether text belongs to a field or a dialog. @param {EventTarget | null} target */
export const isTyping = (target) => target instanceof Element && target.closest("dialog, input:not(#analyse)") !== null;

/** Where each button of the list leads. @param {State} state */
const stepsOf = ({ game, at }) => ({
  first: game.root,
  back: at.parent ?? at,
  forward: game.next(at) ?? (at === game.end ? at.children[0] : at) ?? at,
  last: game.lastAfter(at),
});

export class Controls {
  #field = part("typed-move", HTMLInputElement);
  #isAnotherTurn = changeDetector();

  /** @param {Table} table @param {Reviewer} reviewer @param {() => void} focusBoard */
  constructor(table, reviewer, focusBoard) {
    const step = (/** @type {keyof ReturnType<typeof stepsOf>} */ name) => () =>
      table.goTo(table.state && stepsOf(table.state)[name]);
    const showBetter = () => table.state && reviewer.showBetter(trialOf(table.state)?.fault ?? table.state.at);
    onPress({
      first: step("first"),
      back: step("back"),
      forward: step("forward"),
      last: step("last"),
      undo: () => table.undo(),
      hint: () => table.hint(),
      flip: () => table.flip(),
      pause: () => table.toggle("isPaused"),
      done: () => table.play("done"),
      pass: () => table.play("pass"),
      return: () => table.returnToGame(),
      rematch: () => table.rematch(),
      better: showBetter,
      answer: showBetter,
      again: () => reviewer.advance(0),
      next: () => reviewer.advance(1),
    });
    // The buttons of the prompt change places, so the second half of a double click would press another.
    part("offers", HTMLElement).addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), true);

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
      // A list keeps its arrow keys, but a letter would choose from it.
      if (event.target instanceof HTMLSelectElement && !/^[a-z]$/.test(key)) return;
      const control = document.getElementById(KEYS.get(key) ?? "");
      const { at, draft } = table.state ?? {};
      const siblings = at?.parent?.children ?? [];
      if (key === "b") focusBoard();
      else if (key === "m") this.#field.focus();
      else if (control?.checkVisibility()) control.click();
      else if (at && !draft && ACROSS_LINES[key] && siblings.length > 1) {
        table.goTo(siblings[siblings.indexOf(at) + ACROSS_LINES[key]]);
      } else if (!(event.target instanceof HTMLSelectElement)) return;
      event.preventDefault();
    });
  }

  /** @param {State} state */
  render(state) {
    const [{ at }, mayMove] = [state, awaitsPerson(state)];
    const steps = Object.entries(stepsOf(state)).map(([id, node]) => [id, node === at]);
    const idle = { ...Object.fromEntries(steps), undo: !undoTarget(state), hint: !mayMove };
    // A disabled button would drop the keyboard's focus.
    for (const [id, isIdle] of Object.entries(idle)) button(id).setAttribute("aria-disabled", String(isIdle));
    if (!this.#isAnotherTurn(at, mayMove)) return;
    const legal = mayMove ? at.status.legal : [];
    this.#field.placeholder = legal.length > 0 ? `Type a move, as ${legal[legal.length >> 1]}` : "Type a move";
  }
}
