// The list of turns, a round to a row.

import { changeDetector, html, part } from "./dom.js";
import { playerName, playersOf } from "./words.js";

/** @import { Game } from "../game/game.js" */
/** @import { State, Table } from "../game/table.js" */

const MOST_COLUMNS = 3;

export class Moves {
  #list = part("moves", HTMLElement);
  /** @type {HTMLButtonElement[]} */
  #turns = [];
  #changed = { game: changeDetector(), frame: changeDetector() };

  /** @param {Table} table */
  constructor(table) {
    this.#list.addEventListener("click", ({ target }) => {
      const place = this.#turns.findIndex((turn) => target instanceof Node && turn.contains(target));
      if (place >= 0) table.goTo(place + 1);
    });
  }

  /** @param {Game} game */
  #rebuild({ board, frames }) {
    const columns = board.players === 4 ? 2 : Math.min(board.players, MOST_COLUMNS);
    const names = playersOf(board).map((player) => playerName(board, player));
    const rounds = document.createDocumentFragment();
    let round = html("div");
    let roundNumber = 0;
    this.#turns = frames.slice(1).map(({ last }, place) => {
      const { player } = frames[place];
      if (place === 0 || player <= frames[place - 1].player) {
        round = rounds.appendChild(
          html("div", { class: "round" }, [html("span", { class: "quiet" }, [String(++roundNumber)])]),
        );
      }
      const mover = board.players > columns ? [html("small", { "aria-hidden": "true" }, [String(player)])] : [];
      const attributes = { tabindex: -1, "aria-label": `${names[player - 1]}: ${last}`, "data-turn": last };
      const turn = html("button", attributes, [...mover, last.replaceAll(",", ",\u200b")]);
      turn.style.gridArea = `${Math.ceil(player / columns)} / ${((player - 1) % columns) + 2}`;
      return round.appendChild(turn);
    });
    this.#list.style.setProperty("--columns", String(columns));
    this.#list.replaceChildren(rounds);
  }

  /** @param {State} state */
  render({ game, at }) {
    if (this.#changed.game(game)) this.#rebuild(game);
    if (!this.#changed.frame(game, at)) return;
    this.#list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const current = this.#turns[at - 1];
    current?.setAttribute("aria-current", "true");
    // `scrollIntoView` would scroll the page too, and take the board off a phone's screen.
    this.#list.scrollTop = current ? current.offsetTop - (this.#list.clientHeight - current.offsetHeight) / 2 : 0;
  }
}
