// The players, by side, and who has each seat.

import { hasPartners, peopleIn, playersOf, playersOn, playersOut, sideOf, sidesOf, yourSide } from "../game/players.js";
import { FULL_SKILL } from "../game/search.js";
import { withBandColour } from "./eval-bar.js";
import { changeDetector, html, byId } from "../dom.js";
import { causeOf } from "./outcome.js";
import { levelOf, playerName, sideName } from "./names.js";
import { badge } from "../board/pieces.js";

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
  const note = html("span", { class: "note muted" });
  const title = html("span", { class: "name", title: name }, [name]);
  return { row: html("li", { id: `player-${player}` }, [badge(board, player), title, seat, note]), seat, note };
}

export class PlayersPanel {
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
    this.#sides = sidesOf(board).map((side) => withBandColour(html("li", { class: "side" }), board, side));
    const groups = this.#sides.map((heading, index) => {
      const players = playersOn(board, index + 1).map((player) => this.#players[player - 1].row);
      return html("ol", {}, hasPartners(board) ? [heading, ...players] : players);
    });
    byId("players", HTMLElement).replaceChildren(...groups);
  }

  /** @param {State} state */
  render(state) {
    const { game, current, seats } = state;
    const [{ board }, { status }] = [game, current];
    if (this.#changed.board(board)) this.#build(board);
    if (!this.#changed.standing(current, current.outcome, seats)) return;
    const [yours, people, out] = [yourSide(state), peopleIn(state), playersOut(board, status)];
    for (const [index, heading] of this.#sides.entries()) {
      const standing = yours ? ` · ${yours === index + 1 ? "your side" : "rivals"}` : "";
      heading.textContent = sideName(board, index + 1) + standing;
    }
    for (const [index, { row, seat, note }] of this.#players.entries()) {
      const [player, level, side] = [index + 1, seats[index], sideOf(board, index + 1)];
      row.setAttribute("aria-current", String(!current.outcome && status.player === player));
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
