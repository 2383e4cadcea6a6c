// Joins the engine, the table and the views.

import { Connection, ConnectionLost, Refusal } from "./engine/connection.js";
import { Engine } from "./engine/engine.js";
import { Address, hashOf, openingOf } from "./game/address.js";
import { Table } from "./game/table.js";
import { Analysis } from "./view/analysis.js";
import { Controls } from "./view/controls.js";
import { button, changeDetector, html, part, setText } from "./view/dom.js";
import { PlayableBoard } from "./view/gestures.js";
import { Moves } from "./view/moves.js";
import { notify } from "./view/notice.js";
import { Players } from "./view/players.js";
import { renderPrompt } from "./view/prompt.js";
import { Sharing } from "./view/sharing.js";
import { startTheme } from "./view/theme.js";
import { explanation, rules } from "./view/words.js";

/** @import { State } from "./game/table.js" */

const connection = new Connection();
const engine = new Engine(connection);
const address = new Address();
const variantChoice = part("variant", HTMLSelectElement);
let usualVariant = "";

/** @param {unknown} error */
function report(error) {
  if (!(error instanceof Refusal)) throw error;
  notify(explanation(error));
}

const table = new Table(engine, {
  onState: render,
  onRefusal: report,
  onView(view, replacesGame) {
    notify("");
    address.write(view, replacesGame);
  },
});
const board = new PlayableBoard(table);
const views = [
  board,
  new Players(table),
  new Moves(table),
  new Analysis(table),
  new Controls(table, () => board.focus()),
];
const sharing = new Sharing(table);
const isAnotherBoard = changeDetector();

/** @param {State} state */
function render(state) {
  if (isAnotherBoard(state.game.board)) {
    variantChoice.value = state.game.board.variant;
    part("rules", HTMLElement).replaceChildren(...rules(state.game.board).map((rule) => html("li", {}, [rule])));
  }
  renderPrompt(state);
  for (const view of views) view.render(state);
}

/** @param {string} variant */
const newGame = (variant) => table.open([{ game: `variant ${variant} startpos` }]);

/** A link that cannot be opened stays in the history. @param {string} hash */
async function follow(hash) {
  const opening = openingOf(hash);
  try {
    await (opening ? table.open([{ ...opening, isInAddress: true }]) : newGame(usualVariant));
  } catch (error) {
    if (!(error instanceof Refusal) || error instanceof ConnectionLost) throw error;
    if (!table.state) await newGame(usualVariant);
    notify(`The link was not opened. ${explanation(error)}`);
  }
}

/** The server may have been started again with other variants, so all is asked anew. */
async function start() {
  const { all, usual } = await engine.variants();
  [sharing.variants, usualVariant] = [all, usual];
  variantChoice.replaceChildren(...all.map((name) => html("option", {}, [name])));
  await follow(table.state ? hashOf(table.state) : location.hash);
  // Not sooner, or a piece could be taken up from a board that is about to be drawn again.
  part("connection", HTMLElement).hidden = true;
}

/** @param {string} cause */
function showLost(cause) {
  setText("connection", `No connection to the engine${cause ? `: ${cause}` : ""}. The game is safe; trying again…`);
  part("connection", HTMLElement).hidden = false;
}

startTheme();
variantChoice.addEventListener("change", () => newGame(variantChoice.value).catch(report));
button("new-game").addEventListener("click", () => newGame(variantChoice.value).catch(report));
address.watch(() => follow(location.hash).catch(report));
connection.keepOpen(() => start().catch(report), showLost);
