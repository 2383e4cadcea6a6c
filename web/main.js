// Joins the engine, the table and the views.

import { ConnectionLost, Refusal, keepConnected } from "./engine/connection.js";
import { Engine } from "./engine/engine.js";
import { Address, openingOf } from "./game/address.js";
import { Editor } from "./game/editor.js";
import { Reviewer } from "./game/reviewer.js";
import { awaitsPerson } from "./game/state.js";
import { Table } from "./game/table.js";
import { renderAbout } from "./view/about.js";
import { Analysis } from "./view/analysis.js";
import { BoardView } from "./view/board.js";
import { ChancesBar } from "./view/chances.js";
import { Controls } from "./view/controls.js";
import { changeDetector, part, setText } from "./view/dom.js";
import { Editing } from "./view/editing.js";
import { ExactValues } from "./view/exact.js";
import { Gestures } from "./view/gestures.js";
import { Mover } from "./view/mover.js";
import { Moves } from "./view/moves.js";
import { dropFault, notify } from "./view/notice.js";
import { Players } from "./view/players.js";
import { renderPrompt } from "./view/prompt.js";
import { ReviewPanel } from "./view/review.js";
import { Sharing } from "./view/sharing.js";
import { Shelf } from "./view/shelf.js";
import { Starter } from "./view/starter.js";
import { startTheme } from "./view/theme.js";
import { explanation } from "./view/words.js";

/** @import { Connection } from "./engine/connection.js" */

const address = new Address();
const shelf = new Shelf((hash) => follow(hash, false));
const [isAnotherTurn, isAnotherTask] = [changeDetector(), changeDetector()];
let usualVariant = "";

const table = new Table({
  onState(state) {
    if (isAnotherTurn(state.at, awaitsPerson(state), state.isConnected, Boolean(state.draft))) {
      gestures.cancel();
      board.selected = mover.firstChoice();
    }
    // On a phone the button that began it may be far below the board.
    if (isAnotherTask(state.game, Boolean(state.draft), state.retry?.faults)) scrollTo(0, 0);
    renderPrompt(state);
    renderAbout(state);
    for (const view of views) view.render(state);
  },
  onChange(state, isInAddress) {
    dropFault();
    address.write(state, isInAddress);
    reviewer.follow(state);
  },
  onReplace(old) {
    const hash = shelf.keep(old);
    const offer = { label: "Bring it back", effect: () => follow(hash, false) };
    if (hash && !old.game.end.ending) notify("The last game is under Earlier games.", { isFault: false, offer });
  },
  onRefusal: (refusal) => notify(explanation(refusal)),
});
const reviewer = new Reviewer(table);
const board = new BoardView();
const mover = new Mover(table, board);
const editing = new Editing(table, new Editor(table), board);
const gestures = new Gestures(board, () => (table.state?.draft ? editing : mover));
const views = [
  board,
  editing,
  new ChancesBar(),
  new Players(table),
  new Analysis(table, board),
  new ExactValues(table, board),
  new ReviewPanel(table, reviewer),
  new Controls(table, reviewer, () => gestures.focus()),
  new Moves(table),
];

/** Without a connection it does nothing, and the address is read again when there is one. @param {string} hash @param {boolean} isInAddress */
async function follow(hash, isInAddress) {
  try {
    await table.open({ ...(openingOf(hash) ?? { variant: usualVariant }), isInAddress });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error instanceof ConnectionLost) return notify(explanation(error));
    if (isInAddress) shelf.add(hash, "A link that was not opened");
    if (!table.state) await table.attempt(table.open({ variant: usualVariant }));
    notify(`The link was not opened. ${explanation(error)}`);
  }
}

/** The server may have been started again with other variants, so they are asked anew. @param {Connection} connection */
async function start(connection) {
  const engine = new Engine(connection);
  const { variants, usual } = await engine.served();
  usualVariant = usual;
  table.connect(engine, variants);
  if (address.isAhead) await follow(location.hash, true);
  else if (table.state) address.write(table.state, false);
  part("connection", HTMLElement).hidden = true;
}

/** @param {ConnectionLost} loss */
function showLost({ message }) {
  table.connect(null);
  setText("connection", `${message} The game is safe; trying again…`);
  part("connection", HTMLElement).hidden = false;
}

new Starter(table);
new Sharing(table);
startTheme();
address.watch(() => follow(location.hash, true));
keepConnected((connection) => table.attempt(start(connection)), showLost);
