// The list of earlier games, and the offer to bring one back.

import { EarlierGames } from "../game/earlier-games.js";
import { playersOn, sidesOf } from "../game/players.js";
import { changeDetector, html, byId, setText } from "../dom.js";
import { describeOutcome } from "./outcome.js";
import { plural, levelOf, variantTitle } from "./names.js";
import { notify } from "./notice.js";

/** @import { Caption } from "../game/earlier-games.js" */
/** @import { Game } from "../game/game.js" */
/** @import { Row } from "../game/game-rows.js" */
/** @import { Snapshot } from "../game/state.js" */

const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const STORAGE_WARNING =
  "The browser's storage is full or blocked, so your games are not being stored. To keep one, copy its link.";

/** @param {Snapshot} snapshot @returns {Caption} */
function captionOf({ game, seats, draft }) {
  const { board, variant, end, names, number } = game;
  const result = end.outcome ? describeOutcome(game, end.status, end.outcome).title : "unfinished";
  const seated = (/** @type {number} */ side) => {
    const words = playersOn(board, side).map((player) => seats[player - 1]);
    return [...new Set(words.map((seat) => (seat === null ? "Person" : levelOf(seat).name)))].join(" and ");
  };
  const players = sidesOf(board).map((side) => names[side - 1] ?? seated(side));
  return {
    label: [game.tags.Event || variantTitle(variant), plural(end.round, "round"), draft ? "being edited" : result].join(
      " · ",
    ),
    players: `${number ? `Game ${number}: ` : ""}${players.join(" v ")}`,
  };
}

export class EarlierGamesPanel {
  #games = new EarlierGames(() => this.#render());
  #open;
  /** The link of the game on the board, which the list leaves out. @type {string | undefined} */
  #currentLink;
  /** The unfinished game that Bring it back opens. @type {Row | undefined} */
  #offered;
  #changed = { rows: changeDetector(), warning: changeDetector() };

  /** @param {(row: Row) => void} open */
  constructor(open) {
    this.#open = open;
  }

  /** @param {Snapshot} snapshot What is on the board. @param {string} [storedLink] */
  save(snapshot, storedLink) {
    this.#currentLink = this.#games.save(snapshot, captionOf(snapshot), storedLink);
    const current = this.#rowWith(this.#currentLink);
    if (current && (current.kind === "own" || current.link === this.#offered?.link)) this.#offered = undefined;
    this.#render();
  }

  get rows() {
    return this.#games.rows;
  }

  /** Resolves to whether there was room. @param {Snapshot} snapshot @param {number} time */
  async insert(snapshot, time) {
    await this.#games.synced;
    return this.#games.insert(snapshot, captionOf(snapshot), time);
  }

  /** @param {string} link */
  saveUnopened(link) {
    this.#games.saveUnopened(link);
  }

  /** @param {Game} game */
  markSent(game) {
    game.isFromLink = true;
    this.#games.markSent(game);
  }

  /** Games that were only looked at do not take over the offer. @param {Snapshot} snapshot What has left the board. */
  putAside(snapshot) {
    const row = this.#rowWith(this.#games.save(snapshot, captionOf(snapshot)));
    this.#render();
    if (!row || row.link === this.#currentLink) return;
    if (row.isUnfinished !== false && (row.kind === "own" || !this.#offered)) this.#offered = row;
    this.#announce();
  }

  /** For a visit that names no game. */
  async offerUnfinished() {
    await this.#games.synced;
    const latest = this.#games.rows.find(({ kind }) => kind === "own");
    if (!latest?.isUnfinished || latest.link === this.#currentLink) return;
    this.#offered = latest;
    this.#announce();
  }

  /** @param {string | undefined} link */
  #rowWith(link) {
    return this.#games.rows.find((row) => row.link === link);
  }

  /** Says where the last game is, or that it could not be stored. */
  #announce() {
    const [row, { isLosingGames }] = [this.#offered, this.#games];
    // Another tab may play on while the offer stands.
    const effect = () => row && this.#open(this.#games.rows.find(({ id }) => id && id === row.id) ?? row);
    const options = { isError: false, offer: row && { label: "Bring it back", effect } };
    if (isLosingGames) notify("Your game could not be stored. It is kept only until you leave this page.", options);
    else if (row) notify("Your game is under Earlier games.", options);
  }

  #render() {
    const { isLosingGames } = this.#games;
    setText("storage-warning", isLosingGames ? STORAGE_WARNING : "");
    if (this.#changed.warning(isLosingGames) && isLosingGames) this.#announce();
    const rows = this.#games.rows.filter(({ link }) => link !== this.#currentLink);
    if (!this.#changed.rows(JSON.stringify(rows))) return;
    // The buttons are reused, so that a game in another tab takes away neither the focus nor a click.
    const list = byId("earlier", HTMLElement);
    while (list.children.length > rows.length) list.lastChild?.remove();
    for (const [index, row] of rows.entries()) {
      const item = list.children[index] ?? list.appendChild(html("li", {}, [html("button")]));
      const button = /** @type {HTMLButtonElement} */ (item.firstChild);
      const details = [row.players, TIME.format(row.time)].filter(Boolean).join(" · ");
      button.replaceChildren(row.label, html("small", {}, [details]));
      button.onclick = () => this.#open(row);
    }
    byId("earlier-games", HTMLElement).hidden = rows.length === 0;
  }
}
