// The players: who has each seat, and how near each is to winning.

import { capturedPips, piecesOf } from "../engine/notation.js";
import { FULL_SKILL } from "../game/thinker.js";
import { changeDetector, html, part } from "./dom.js";
import { badge } from "./pieces.js";
import { playerName, playersOf, sideOf } from "./words.js";

/** @import { Board, Status } from "../engine/notation.js" */
/** @import { State, Table } from "../game/table.js" */

const PERSON = "person";

/** @param {Board} board @param {Status} status @param {number} player */
function progressOf(board, status, player) {
  if (board.win.by === "pips")
    return { value: capturedPips(status)[player - 1], goal: board.win.pips_to_win, unit: "pips" };
  const held = piecesOf(board, status.fen).filter(
    ({ team, spot }) => board.centre.includes(spot) && board.teams[team].side === sideOf(board, player),
  );
  return { value: held.length, goal: board.centre.length, unit: "centre" };
}

/** @param {Board} board @param {number} player @param {Table} table */
function playerRow(board, player, table) {
  const name = playerName(board, player);
  const levels = Array.from({ length: FULL_SKILL + 1 }, (_, level) =>
    html("option", { value: level }, [`Engine ${level}`]),
  );
  const seat = html(
    "select",
    {
      id: `seat-${player}`,
      "aria-label": `Who plays ${name}`,
      title: "A person, or the engine at a level from 0 to 20",
    },
    [html("option", { value: PERSON }, ["Person"]), ...levels],
  );
  seat.addEventListener("change", () => table.seat(player, seat.value === PERSON ? null : Number(seat.value)));
  const [note, count] = [html("span", { class: "note quiet" }), html("span", { class: "count quiet" })];
  const bar = html("progress", { "aria-hidden": "true" });
  const title = html("span", { class: "name", title: name }, [name]);
  const row = html("li", {}, [
    badge(board, player),
    title,
    seat,
    html("div", { class: "standing" }, [note, bar, count]),
  ]);
  return { row, seat, note, bar, count };
}

export class Players {
  #table;
  /** @type {ReturnType<typeof playerRow>[]} */
  #rows = [];
  #changed = { board: changeDetector(), standing: changeDetector() };

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
  }

  /** @param {State} state */
  render({ game, at, seats }) {
    const { board, billing } = game;
    if (this.#changed.board(board)) {
      this.#rows = playersOf(board).map((player) => playerRow(board, player, this.#table));
      part("players", HTMLElement).replaceChildren(...this.#rows.map(({ row }) => row));
    }
    if (!this.#changed.standing(game, at, seats)) return;
    for (const [place, { row, seat, note, bar, count }] of this.#rows.entries()) {
      const [status, side, chosen] = [game.frames[at], sideOf(board, place + 1), String(seats[place] ?? PERSON)];
      const { value, goal, unit } = progressOf(board, status, place + 1);
      row.setAttribute("aria-current", String(status.phase !== "over" && status.player === place + 1));
      // Setting it would disturb a list that is open.
      if (seat.dataset.shown !== chosen) seat.value = seat.dataset.shown = chosen;
      note.textContent = [board.sides < board.players && `side ${side}`, billing?.names[side - 1]]
        .filter(Boolean)
        .join(" · ");
      Object.assign(bar, { max: goal, value });
      count.textContent = `${value}/${goal} ${unit}`;
    }
  }
}
