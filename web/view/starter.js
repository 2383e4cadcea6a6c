// The dialog that starts a game. Nothing changes on the table until Start is pressed.

import { hasEngine, loneHuman } from "../game/state.js";
import { BEGINNERS_LEVEL } from "../game/thinker.js";
import { html, onPress, part, setText } from "./dom.js";
import { levelOf, playerName, playersOf, variantDescription, variantTitle } from "./names.js";
import { levelOptions } from "./players.js";

/** @import { Table } from "../game/table.js" */

const [EVERYONE, NOBODY] = ["everyone", "nobody"];

export class Starter {
  #table;
  #dialog = part("starter", HTMLDialogElement);
  #variants = part("variants", HTMLElement);
  #seat = part("your-seat", HTMLSelectElement);
  #level = part("level", HTMLSelectElement);
  #variant = "";

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    this.#level.replaceChildren(...levelOptions());
    this.#level.value = String(BEGINNERS_LEVEL);
    this.#dialog.addEventListener("change", () => this.#update());
    const show = () => this.#show();
    onPress({
      "new-game": show,
      variant: show,
      "start-cancel": () => this.#dialog.close(),
      start: () => this.#start(),
    });
  }

  /** It offers the seats of a game against the engine again, and otherwise what was chosen last. */
  #show() {
    const { state, served } = this.#table;
    if (!state) return;
    const present = served.has(state.game.board.variant) ? state.game.board.variant : [...served.keys()][0];
    const rows = [...served].map(([value, variant]) => {
      const choice = html("input", { type: "radio", name: "variant", value });
      choice.checked = value === present;
      return html("label", {}, [
        choice,
        html("b", {}, [variantTitle(variant)]),
        html("small", {}, [variantDescription(variant)]),
      ]);
    });
    this.#variants.replaceChildren(...rows);
    if (hasEngine(state)) this.#level.value = String(state.seats.find((seat) => seat !== null));
    this.#update(hasEngine(state) && loneHuman(state) ? String(loneHuman(state)) : this.#seat.value);
    this.#dialog.showModal();
    this.#chosen?.focus();
  }

  get #chosen() {
    return [...this.#variants.querySelectorAll("input")].find(({ checked }) => checked);
  }

  #update(seat = this.#seat.value) {
    this.#variant = this.#chosen?.value ?? "";
    const board = this.#table.served.get(this.#variant)?.board;
    if (!board) return;
    const choices = [
      ...playersOf(board).map((player) => [
        String(player),
        `${playerName(board, player)}${player === 1 ? " (first)" : ""}`,
      ]),
      [EVERYONE, "Every player: no engine"],
      [NOBODY, "Nobody: watch the engine"],
    ];
    this.#seat.replaceChildren(...choices.map(([value, label]) => html("option", { value }, [label])));
    this.#seat.value = choices.some(([value]) => value === seat) ? seat : "1";
    this.#level.disabled = this.#seat.value === EVERYONE;
    setText(
      "level-note",
      this.#level.disabled ? "People play each other at this screen." : levelOf(Number(this.#level.value)).description,
    );
  }

  #start() {
    const board = this.#table.served.get(this.#variant)?.board;
    const isPerson = (/** @type {number} */ player) => [EVERYONE, String(player)].includes(this.#seat.value);
    const seats = board && playersOf(board).map((player) => (isPerson(player) ? null : Number(this.#level.value)));
    this.#dialog.close();
    this.#table.attempt(this.#table.open({ variant: this.#variant, seats }));
  }
}
