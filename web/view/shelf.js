// Earlier games: whatever is taken off the table is kept here, as its link.

import { hashOf } from "../game/address.js";
import { html, part } from "./dom.js";
import { counted, variantTitle } from "./names.js";
import { recall, remember } from "./storage.js";
import { outcome } from "./words.js";

/** @import { View } from "../game/state.js" */
/** @typedef {{ hash: string, label: string, time: number }} Entry */

/** Another form of entry needs another key. */
const KEY = "nebuta-games-1";
const MOST_GAMES = 30;
const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export class Shelf {
  #open;

  /** @param {(hash: string) => void} open */
  constructor(open) {
    this.#open = open;
    addEventListener("storage", () => this.#render());
    this.#render();
  }

  /** Other tabs write there too. @returns {Entry[]} */
  get #entries() {
    return JSON.parse(recall(KEY) || "[]");
  }

  /** @param {string} hash @param {string} label */
  add(hash, label) {
    const others = this.#entries.filter((entry) => entry.hash !== hash);
    remember(KEY, JSON.stringify([{ hash, label, time: Date.now() }, ...others].slice(0, MOST_GAMES)));
    this.#render();
  }

  /** Returns its link, or nothing for a game in which there is nothing to lose. @param {View} view */
  keep(view) {
    const { variant, root, end } = view.game;
    if (root.children.length === 0 && root.status.fen === variant.usualFen) return "";
    const result = end.ending ? outcome(view.game, end.status, end.ending).title : "unfinished";
    const hash = hashOf({ ...view, at: end });
    this.add(hash, `${variantTitle(variant)} · ${counted(end.round, "round")} · ${result}`);
    return hash;
  }

  #render() {
    const rows = this.#entries.map(({ hash, label, time }) => {
      const row = html("button", {}, [label, html("small", {}, [TIME.format(time)])]);
      row.addEventListener("click", () => this.#open(hash));
      return html("li", {}, [row]);
    });
    part("shelf", HTMLElement).hidden = rows.length === 0;
    part("earlier", HTMLElement).replaceChildren(...rows);
  }
}
