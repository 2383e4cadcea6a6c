// The players, by side, and who has each seat.

import { hasPartners, peopleIn, playersOf, playersOn, playersOut, sideOf, sidesOf, yourSide } from "../game/seating.js";
import { FULL_SKILL } from "../game/thinker.js";
import { painted } from "./chances.js";
import { changeDetector, html, part } from "./dom.js";
import { causeOf } from "./endings.js";
import { levelOf, playerName, sideName } from "./names.js";
import { badge } from "./pieces.js";

/** @import { Board } from "../engine/notation.js" */
/** @import { State } from "../game/state.js" */
/** @import { Controller } from "../game/controller.js" */

const PERSON = "person";

export const levelOptions = () =>
  Array.from({ length: FULL_SKILL + 1 }, (_, level) => html("option", { value: level }, [levelOf(level).name]));

/** @param {Board} board @param {number} player @param {Controller} controller */
function playerRow(board, player, controller) {
  const name = playerName(board, player);
  const seat = html("select", { id: `seat-${player}`, "aria-label": `Who plays ${name}` }, [
    html("option", { value: PERSON }, ["Person"]),
    html("optgroup", { label: "The engine" }, levelOptions()),
  ]);
  seat.addEventListener("change", () => controller.seat(player, seat.value === PERSON ? null : Number(seat.value)));
  const note = html("span", { class: "note quiet" });
  const title = html("span", { class: "name", title: name }, [name]);
  return { row: html("li", { id: `player-${player}` }, [badge(board, player), title, seat, note]), seat, note };
}

export class Players {
  #controller;
  /** @type {ReturnType<typeof playerRow>[]} */
  #players = [];
  /** @type {HTMLElement[]} */
  #sides = [];
  #changed = { board: changeDetector(), standing: changeDetector() };

  /** @param {Controller} controller */
  constructor(controller) {
    this.#controller = controller;
  }

  /** @param {Board} board */
  #build(board) {
    this.#players = playersOf(board).map((player) => playerRow(board, player, this.#controller));
    this.#sides = sidesOf(board).map((side) => painted(html("li", { class: "side" }), board, side));
    const groups = this.#sides.map((heading, place) => {
      const players = playersOn(board, place + 1).map((player) => this.#players[player - 1].row);
      return html("ol", {}, hasPartners(board) ? [heading, ...players] : players);
    });
    part("players", HTMLElement).replaceChildren(...groups);
  }

  /** @param {State} state */
  render(state) {
    const { game, at, seats } = state;
    const [{ board }, { status }] = [game, at];
    if (this.#changed.board(board)) this.#build(board);
    if (!this.#changed.standing(at, at.ending, seats)) return;
    const [yours, people, out] = [yourSide(state), peopleIn(state), playersOut(board, status)];
    for (const [place, heading] of this.#sides.entries()) {
      const standing = yours ? ` · ${yours === place + 1 ? "your side" : "rivals"}` : "";
      heading.textContent = sideName(board, place + 1) + standing;
    }
    for (const [place, { row, seat, note }] of this.#players.entries()) {
      const [player, level, side] = [place + 1, seats[place], sideOf(board, place + 1)];
      row.setAttribute("aria-current", String(!at.ending && status.player === player));
      row.classList.toggle("out", out.includes(player));
      // Setting it would disturb a list that is open.
      if (seat.dataset.shown !== String(level)) seat.value = String(level ?? PERSON);
      seat.dataset.shown = String(level);
      seat.title = level === null ? "A person, or the engine at a level from 0 to 20" : levelOf(level).description;
      const standIn = game.standIns.find((one) => one.side === side);
      const facts = [
        game.names[side - 1],
        standIn && `a stand-in plays from turn ${standIn.turn}, after ${causeOf(standIn.reason)}`,
        side === yours && (people.includes(player) ? "you" : "partner"),
        out.includes(player) && "out",
      ];
      note.textContent = facts.filter(Boolean).join(" · ");
    }
  }
}
