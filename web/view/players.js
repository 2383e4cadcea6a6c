// The players, by side: who has each seat, and how near each side is to winning.

import { capturedPips, piecesOf } from "../engine/notation.js";
import { loneHuman } from "../game/state.js";
import { FULL_SKILL } from "../game/thinker.js";
import { painted } from "./chances.js";
import { changeDetector, html, part } from "./dom.js";
import { levelOf, playerName, playersOf, playersOn, sideName, sideOf, sidesOf } from "./names.js";
import { badge } from "./pieces.js";

/** @import { Board, Status } from "../engine/notation.js" */
/** @import { State } from "../game/state.js" */
/** @import { Table } from "../game/table.js" */

const PERSON = "person";

export const levelOptions = () =>
  Array.from({ length: FULL_SKILL + 1 }, (_, level) => html("option", { value: level }, [levelOf(level).name]));

/** The players with no piece left. @param {Board} board @param {Status} status */
export function playersOut(board, status) {
  const owners = piecesOf(board, status.fen).map(({ team }) => board.teams[team].player);
  return playersOf(board).filter((player) => !owners.includes(player));
}

/** What some players have together, and what there is to have. @param {Board} board @param {Status} status @param {number[]} players */
function progressOf(board, status, players) {
  if (board.win.by === "pips")
    return { value: capturedPips(status)[players[0] - 1], max: board.win.pips_to_win, unit: "pips" };
  const held = piecesOf(board, status.fen).filter(
    ({ team, spot }) => board.centre.includes(spot) && players.includes(board.teams[team].player),
  );
  return { value: held.length, max: board.centre.length, unit: "centre" };
}

/** @param {Board} board @param {number} player @param {Table} table */
function playerRow(board, player, table) {
  const name = playerName(board, player);
  const seat = html("select", { id: `seat-${player}`, "aria-label": `Who plays ${name}` }, [
    html("option", { value: PERSON }, ["Person"]),
    html("optgroup", { label: "The engine" }, levelOptions()),
  ]);
  seat.addEventListener("change", () => table.seat(player, seat.value === PERSON ? null : Number(seat.value)));
  const note = html("span", { class: "note quiet" });
  const title = html("span", { class: "name", title: name }, [name]);
  return { row: html("li", { id: `player-${player}` }, [badge(board, player), title, seat, note]), seat, note };
}

/** @param {Board} board @param {number} side */
function sideRow(board, side) {
  const [name, count] = [html("span", { class: "side-name" }), html("span", { class: "count quiet" })];
  const bar = html("progress", { "aria-hidden": "true" });
  return { row: painted(html("li", { class: "standing" }, [name, bar, count]), board, side), name, bar, count };
}

export class Players {
  #table;
  /** @type {ReturnType<typeof playerRow>[]} */
  #players = [];
  /** @type {ReturnType<typeof sideRow>[]} */
  #sides = [];
  #changed = { board: changeDetector(), standing: changeDetector() };

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
  }

  /** @param {Board} board */
  #build(board) {
    this.#players = playersOf(board).map((player) => playerRow(board, player, this.#table));
    this.#sides = sidesOf(board).map((side) => sideRow(board, side));
    const groups = this.#sides.map(({ row }, place) => {
      const players = playersOn(board, place + 1).map((player) => this.#players[player - 1].row);
      return html("ol", {}, board.sides < board.players ? [row, ...players] : [...players, row]);
    });
    part("players", HTMLElement).replaceChildren(...groups);
  }

  /** @param {State} state */
  render(state) {
    const { game, at, seats } = state;
    const [{ board }, { status }] = [game, at];
    if (this.#changed.board(board)) this.#build(board);
    if (!this.#changed.standing(at, seats)) return;
    const [you, out, hasPartners] = [loneHuman(state), playersOut(board, status), board.sides < board.players];
    const yourSide = you && sideOf(board, you);
    for (const [place, { name, bar, count }] of this.#sides.entries()) {
      const { value, max, unit } = progressOf(board, status, playersOn(board, place + 1));
      const standing = yourSide ? ` · ${yourSide === place + 1 ? "your side" : "rivals"}` : "";
      name.textContent = hasPartners ? sideName(board, place + 1) + standing : "";
      Object.assign(bar, { max, value });
      count.textContent = `${value}/${max} ${unit}`;
    }
    for (const [place, { row, seat, note }] of this.#players.entries()) {
      const [player, level, side] = [place + 1, seats[place], sideOf(board, place + 1)];
      row.setAttribute("aria-current", String(!at.ending && status.player === player));
      row.classList.toggle("out", out.includes(player));
      // Setting it would disturb a list that is open.
      if (seat.dataset.shown !== String(level)) seat.value = String(level ?? PERSON);
      seat.dataset.shown = String(level);
      seat.title = level === null ? "A person, or the engine at a level from 0 to 20" : levelOf(level).description;
      const facts = [
        game.names[side - 1],
        player === you ? "you" : side === yourSide && "partner",
        out.includes(player) && "out",
        hasPartners && `${progressOf(board, status, [player]).value} in centre`,
      ];
      note.textContent = note.title = facts.filter(Boolean).join(" · ");
    }
  }
}
