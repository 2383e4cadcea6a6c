// Buttons, their keys, and the field for typing a move.

import { mayRedo, redo, undo, undoTarget } from "../game/commands.js";
import { awaitsPerson } from "../game/state.js";
import { button, changeDetector, onClick, byId } from "../dom.js";

/** @import { State } from "../game/state.js" */
/** @import { Controller } from "../game/controller.js" */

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
    n: "skip-puzzle",
  }),
);

/** @type {Record<string, number | undefined>} */
const ACROSS_LINES = { arrowup: -1, arrowdown: 1 };

/** Whether text belongs to a field or a dialog. @param {EventTarget | null} target */
export const isTyping = (target) => target instanceof Element && target.closest("dialog, input:not(#analyse)") !== null;

/** Where each button of the list leads. @param {State} state */
const stepsOf = ({ game, current }) => ({
  first: game.root,
  back: current.parent ?? current,
  forward: game.next(current) ?? (current === game.end ? current.children[0] : current) ?? current,
  last: game.lastAfter(current),
});

export class Controls {
  #field = byId("typed-move", HTMLInputElement);
  #isAnotherTurn = changeDetector();

  /** @param {Controller} controller @param {() => void} focusBoard */
  constructor(controller, focusBoard) {
    const step = (/** @type {keyof ReturnType<typeof stepsOf>} */ name) => () =>
      controller.goTo(controller.state && stepsOf(controller.state)[name]);
    onClick({
      first: step("first"),
      back: step("back"),
      forward: () => (controller.state && mayRedo(controller.state) ? redo(controller) : step("forward")()),
      last: step("last"),
      undo: () => undo(controller),
      redo: () => redo(controller),
      hint: () => controller.hint(),
      flip: () => controller.flip(),
      pause: () => controller.toggle("isPaused"),
      done: () => controller.play("done"),
      pass: () => controller.play("pass"),
      return: () => controller.returnToGame(),
      rematch: () => controller.rematch(),
    });

    this.#field.addEventListener("keydown", async ({ key }) => {
      const typed = this.#field.value;
      if (key === "Escape") this.#field.blur();
      if (key !== "Enter" || !typed.trim()) return;
      this.#field.value = "";
      if (!(await controller.play(typed))) this.#field.value ||= typed;
    });

    document.addEventListener("keydown", (event) => {
      if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || isTyping(event.target)) return;
      const key = event.key.toLowerCase();
      // A list keeps its arrow keys, but a letter would choose from it.
      if (event.target instanceof HTMLSelectElement && !/^[a-z]$/.test(key)) return;
      const control = document.getElementById(KEYS.get(key) ?? "");
      const { current, draft, puzzle } = controller.state ?? {};
      const siblings = current?.parent?.children ?? [];
      if (key === "b") focusBoard();
      else if (key === "m") this.#field.focus();
      else if (key === "c") byId("comment", HTMLElement).focus();
      else if (control?.checkVisibility()) control.click();
      else if (current && !draft && !puzzle && ACROSS_LINES[key] && siblings.length > 1) {
        controller.goTo(siblings[siblings.indexOf(current) + ACROSS_LINES[key]]);
      } else if (!(event.target instanceof HTMLSelectElement)) return;
      event.preventDefault();
    });
  }

  /** @param {State} state */
  render(state) {
    const [{ current }, mayMove] = [state, awaitsPerson(state)];
    const steps = Object.entries(stepsOf(state)).map(([id, node]) => [id, node === current]);
    const idle = {
      ...Object.fromEntries(steps),
      undo: !undoTarget(state),
      hint: !mayMove,
    };
    // A disabled button would drop the keyboard's focus.
    for (const [id, isIdle] of Object.entries(idle)) button(id).setAttribute("aria-disabled", String(isIdle));
    if (!this.#isAnotherTurn(current, mayMove)) return;
    const legal = mayMove ? current.status.legal : [];
    this.#field.placeholder = legal.length > 0 ? `Type a move, as ${legal[legal.length >> 1]}` : "Type a move";
  }
}
