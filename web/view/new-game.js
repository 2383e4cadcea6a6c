// The dialog that starts a game. Nothing changes on the board until Start is pressed.

import { hasPartners, peopleIn, playersOf, playersOn, sidesOf } from "../game/players.js";
import { DEFAULT_LEVEL } from "../game/search.js";
import { html, onClick, byId, setText } from "../dom.js";
import { levelOf, listOf, playerName, sideName, variantDescription, variantTitle } from "./names.js";
import { levelOptions } from "./players.js";

/** @import { Variant } from "../engine/engine.js" */
/** @import { Board } from "../engine/notation.js" */
/** @import { Controller } from "../game/controller.js" */

/** @typedef {{ value: string, label: string, people: number[] }} Seating */

const EVERYONE = "everyone";
const MIXED = "mixed";

/** Games that end come first, the shortest on top, and those that are mostly drawn last. @param {Variant} variant */
const rankOf = ({ board: { outlook } }) => (outlook ? outlook.turns + (outlook.draws > 50 ? 2e6 : 0) : 1e6);

/** @param {Board} board @returns {Seating[]} */
function seatingsOf(board) {
  const first = (/** @type {number} */ number) => (number === 1 ? " (first)" : "");
  const sides = sidesOf(board).map((side) => ({
    value: `side-${side}`,
    label: `${sideName(board, side)}${hasPartners(board) ? ", a whole side" : first(side)}`,
    people: playersOn(board, side),
  }));
  const players = playersOf(board).map((player) => ({
    value: `player-${player}`,
    label: `${playerName(board, player)} alone`,
    people: [player],
  }));
  return [
    ...sides,
    ...(hasPartners(board) ? players : []),
    { value: EVERYONE, label: "Every player: no engine", people: playersOf(board) },
    { value: "nobody", label: "Nobody: watch the engine", people: [] },
  ];
}

export class NewGameDialog {
  #controller;
  #dialog = byId("new-game-dialog", HTMLDialogElement);
  #variants = byId("variants", HTMLElement);
  #seat = byId("your-seat", HTMLSelectElement);
  #level = byId("level", HTMLSelectElement);
  #mixed = html("option", { value: MIXED }, ["As now, by seat"]);
  /** @type {Seating[]} */
  #seatings = [];
  /** The people's players in the game on the board, where no usual seating has just those. @type {number[]} */
  #unusual = [];

  /** @param {Controller} controller */
  constructor(controller) {
    this.#controller = controller;
    this.#level.replaceChildren(...levelOptions(), this.#mixed);
    this.#level.value = String(DEFAULT_LEVEL);
    this.#dialog.addEventListener("change", () => this.#update());
    this.#variants.addEventListener(
      "keydown",
      (event) => event.key === "Enter" && (event.preventDefault(), this.#start()),
    );
    const show = () => controller.ready.then(() => this.#show());
    onClick({
      "new-game": show,
      variant: show,
      "start-cancel": () => this.#dialog.close(),
      start: () => this.#start(),
    });
  }

  /** It offers the seats of the game on the board again, if somebody chose them, and otherwise what was chosen last. */
  #show() {
    const { state, serverVariants } = this.#controller;
    if (!state) return;
    const { board } = state.game;
    const sorted = [...serverVariants].sort(([, a], [, b]) => rankOf(a) - rankOf(b));
    // Two-player lessons and puzzles must not lead a newcomer into a game that does not end.
    const fitting = sorted.find(([, variant]) => variant.board.game === board.game) ?? sorted[0];
    const present = serverVariants.has(board.variant) && !state.puzzle ? board.variant : fitting[0];
    const rows = sorted.map(([value, variant]) => {
      const choice = html("input", { type: "radio", name: "variant", value });
      choice.checked = value === present;
      return html("label", {}, [
        choice,
        html("b", {}, [variantTitle(variant)]),
        html("small", {}, [variantDescription(variant)]),
      ]);
    });
    this.#variants.replaceChildren(...rows);
    const people = peopleIn(state);
    const usual = seatingsOf(board).find((seating) => seating.people.join() === people.join());
    this.#unusual = state.isSeated && !usual ? people : [];
    const levels = new Set(state.isSeated ? state.seats.filter((seat) => seat !== null) : []);
    this.#mixed.hidden = levels.size < 2;
    if (levels.size > 0 || this.#mixed.selected)
      this.#level.value = levels.size > 1 ? MIXED : String([...levels][0] ?? DEFAULT_LEVEL);
    this.#update(state.isSeated ? (usual?.value ?? "same") : this.#seat.value);
    this.#dialog.showModal();
    this.#chosen?.focus();
  }

  get #chosen() {
    return [...this.#variants.querySelectorAll("input")].find(({ checked }) => checked);
  }

  get #board() {
    return this.#controller.serverVariants.get(this.#chosen?.value ?? "")?.board;
  }

  #update(seat = this.#seat.value) {
    const [board, people] = [this.#board, this.#unusual];
    if (!board) return;
    this.#seatings = seatingsOf(board);
    if (people.length > 0 && people.every((player) => player <= board.players)) {
      this.#seatings.push({ value: "same", label: listOf(people.map((player) => playerName(board, player))), people });
    }
    this.#seat.replaceChildren(...this.#seatings.map(({ value, label }) => html("option", { value }, [label])));
    this.#seat.selectedIndex = Math.max(
      this.#seatings.findIndex(({ value }) => value === seat),
      0,
    );
    this.#level.disabled = this.#seat.value === EVERYONE;
    const note = this.#mixed.selected ? "Each engine keeps its level." : levelOf(Number(this.#level.value)).description;
    setText("level-note", this.#level.disabled ? "People play each other at this screen." : note);
  }

  #start() {
    const board = this.#board;
    if (!board) return;
    const [{ people }, present] = [this.#seatings[this.#seat.selectedIndex], this.#controller.state?.seats ?? []];
    const levelFor = (/** @type {number} */ player) =>
      this.#mixed.selected ? (present[player - 1] ?? DEFAULT_LEVEL) : Number(this.#level.value);
    const seats = playersOf(board).map((player) => (people.includes(player) ? null : levelFor(player)));
    this.#dialog.close();
    this.#controller.reportErrors(this.#controller.open({ variant: board.variant, seats }));
  }
}
