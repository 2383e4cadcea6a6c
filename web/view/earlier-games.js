// The list of earlier games, and the offer to bring one back.

import { EarlierGames } from "../game/earlier-games.js";
import { playersOn, sidesOf } from "../game/players.js";
import { changeDetector, html, byId } from "./dom.js";
import { describeOutcome } from "./outcome.js";
import { plural, levelOf, variantTitle } from "./names.js";
import { notify } from "./notice.js";
import { storageItem } from "../game/storage.js";

/** @import { Caption, Entry } from "../game/earlier-games.js" */
/** @import { Snapshot } from "../game/state.js" */

const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {Snapshot} view @returns {Caption} */
function captionOf({ game, seats, draft }) {
  const { board, variant, end, names, number } = game;
  const result = end.outcome ? describeOutcome(game, end.status, end.outcome).title : "unfinished";
  const seated = (/** @type {number} */ side) => {
    const words = playersOn(board, side).map((player) => seats[player - 1]);
    return [...new Set(words.map((seat) => (seat === null ? "Person" : levelOf(seat).name)))].join(" and ");
  };
  const players = sidesOf(board).map((side) => names[side - 1] ?? seated(side));
  return {
    label: [variantTitle(variant), plural(end.round, "round"), draft ? "being edited" : result].join(" · "),
    players: `${number ? `Game ${number}: ` : ""}${players.join(" v ")}`,
  };
}

export class EarlierGamesPanel {
  /** An entry's fields may grow. Another form needs another key. */
  #games = new EarlierGames(storageItem("nebuta-games-1"));
  #open;
  /** The game on the board, which the list leaves out. @type {Entry | undefined} */
  #present;
  /** The unfinished game that was put aside. @type {Entry | undefined} */
  #missed;
  #hasChanged = changeDetector();

  /** @param {(hash: string) => void} open */
  constructor(open) {
    this.#open = open;
    addEventListener("storage", () => this.#render());
    this.#render();
  }

  /** @param {Snapshot} view What is on the board. */
  keep(view) {
    this.#present = this.#games.keep(view, captionOf(view));
    if (this.#present?.kind === "own" || this.#present?.hash === this.#missed?.hash) this.#missed = undefined;
    this.#render();
  }

  /** @param {string} hash */
  keepUnopened(hash) {
    this.#games.keepUnopened(hash);
    this.#render();
  }

  /** Games that were only looked at do not take over the offer. @param {Snapshot} view What has left the board. */
  putAside(view) {
    const entry = this.#games.keep(view, captionOf(view));
    this.#render();
    if (!entry || entry.hash === this.#present?.hash) return;
    if (entry.isUnfinished !== false && (entry.kind === "own" || !this.#missed)) this.#missed = entry;
    if (this.#missed) this.#offer(this.#missed);
  }

  /** For a visit that names no game. */
  offerUnfinished() {
    const latest = this.#games.entries.find(({ kind }) => kind === "own");
    if (latest?.isUnfinished) this.#offer(latest);
  }

  /** @param {Entry} entry */
  #offer({ hash }) {
    const offer = { label: "Bring it back", effect: () => this.#open(hash) };
    notify("Your game is under Earlier games.", { isError: false, offer });
  }

  #render() {
    const entries = this.#games.entries.filter(({ hash }) => hash !== this.#present?.hash);
    if (!this.#hasChanged(JSON.stringify(entries))) return;
    const rows = entries.map(({ hash, label, players, time }) => {
      const facts = [players, TIME.format(time)].filter(Boolean).join(" · ");
      const row = html("button", {}, [label, html("small", {}, [facts])]);
      row.addEventListener("click", () => this.#open(hash));
      return html("li", {}, [row]);
    });
    byId("earlier-games", HTMLElement).hidden = rows.length === 0;
    byId("earlier", HTMLElement).replaceChildren(...rows);
  }
}
