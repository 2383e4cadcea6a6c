// Copying, sending and downloading games.

import { ConnectionLost, UserError } from "../engine/connection.js";
import { withOwnEngine } from "../engine/engine.js";
import { sourceOfRow } from "../game/game-rows.js";
import { linkForFriend, linkOf } from "../game/links.js";
import { loadSnapshot } from "../game/load.js";
import { portableOf } from "../game/portable.js";
import { byId, html, onClick, setText } from "../dom.js";
import { plural } from "./names.js";
import { notify } from "./notice.js";

/** @import { Controller } from "../game/controller.js" */
/** @import { Row } from "../game/game-rows.js" */
/** @import { State } from "../game/state.js" */
/** @import { EarlierGamesPanel } from "./earlier-games.js" */

/** @param {string} hash */
const urlOf = (hash) => new URL(hash, location.href).href;

/** @param {string} name @param {string} text */
async function copy(name, text) {
  try {
    await navigator.clipboard.writeText(text);
    notify(`The ${name} is copied.`, { isError: false });
  } catch {
    const field = Object.assign(byId("pasted", HTMLTextAreaElement), { value: text });
    byId("choices", HTMLElement).hidden = true;
    setText("import-notice", "The browser does not allow copying; copy the text from here.");
    byId("import-dialog", HTMLDialogElement).showModal();
    field.select();
  }
}

/** @param {string} url */
async function share(url) {
  try {
    await navigator.share({ url });
  } catch (error) {
    if (!(error instanceof DOMException && error.name === "AbortError")) await copy("link", url);
  }
}

/** @param {string} name @param {string[]} pgns */
function download(name, pgns) {
  const href = URL.createObjectURL(new Blob(pgns, { type: "application/x-chess-pgn" }));
  html("a", { href, download: `${name}.pgn` }).click();
}

/** A row that cannot be opened costs only itself. @param {Controller} controller @param {Row[]} rows */
async function downloadAll({ serverVariants }, rows) {
  /** @type {string[]} */
  const pgns = [];
  await withOwnEngine(async (engine) => {
    for (const row of rows) {
      notify(`Saving game ${pgns.length + 1} of ${rows.length}…`, { isError: false });
      try {
        const snapshot = await loadSnapshot(engine, serverVariants, sourceOfRow(row));
        pgns.push(await engine.pgnOf(portableOf(snapshot, { Saved: new Date(row.time).toISOString() })));
      } catch (error) {
        if (error instanceof ConnectionLost || !(error instanceof UserError)) throw error;
      }
    }
  });
  download("nebuta-games", pgns);
  const left = rows.length - pgns.length;
  const leftOut = left > 0 ? ` It lacks ${left} that cannot be opened here.` : "";
  notify(`The file has ${plural(pgns.length, "game")}.${leftOut}`, { isError: left > 0 });
}

/** @param {Controller} controller @param {EarlierGamesPanel} earlierGames */
export function startExport(controller, earlierGames) {
  const withState = (/** @type {(state: State) => Promise<void>} */ effect) => () =>
    controller.state && controller.reportErrors(effect(controller.state));
  const pgnOf = (/** @type {State} */ state) => controller.ask((engine) => engine.pgnOf(portableOf(state)));
  onClick({
    "copy-fen": withState(({ current }) => copy("FEN", current.status.fen)),
    "copy-game": withState(async (state) => copy("game", await pgnOf(state))),
    "copy-link": withState((state) => copy("link", urlOf(linkOf(state)))),
    "copy-puzzle": withState((state) => copy("link", urlOf(linkForFriend(state)))),
    download: withState(async (state) =>
      download(state.game.tags.Event || state.game.board.variant, [await pgnOf(state)]),
    ),
    "download-all": withState(() => downloadAll(controller, earlierGames.rows)),
    send: withState((state) => {
      earlierGames.markSent(state.game);
      return share(urlOf(linkForFriend(state)));
    }),
  });
}
