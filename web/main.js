// Joins the engine, the controller and the views.

import { ConnectionLost, Refusal, keepConnected } from "./engine/connection.js";
import { Engine } from "./engine/engine.js";
import { Address } from "./game/address.js";
import { Coach } from "./game/coach.js";
import { Editor } from "./game/editor.js";
import { openingOf } from "./game/links.js";
import { Retrier } from "./game/retrier.js";
import { Reviewer } from "./game/reviewer.js";
import { awaitsPerson } from "./game/state.js";
import { Controller } from "./game/controller.js";
import { BEGINNERS_LEVEL } from "./game/thinker.js";
import { renderAbout } from "./view/about.js";
import { Analysis } from "./view/analysis.js";
import { BoardView } from "./view/board.js";
import { ChancesBar } from "./view/chances.js";
import { Controls } from "./view/controls.js";
import { changeDetector, setText } from "./view/dom.js";
import { Editing } from "./view/editing.js";
import { ExactValues } from "./view/exact.js";
import { Gestures } from "./view/gestures.js";
import { Mover } from "./view/mover.js";
import { Moves } from "./view/moves.js";
import { dropFault, notify } from "./view/notice.js";
import { Players } from "./view/players.js";
import { renderPrompt } from "./view/prompt.js";
import { Puzzles } from "./view/puzzles.js";
import { explanation } from "./view/refusals.js";
import { ignoreRepeats } from "./view/repeats.js";
import { ReviewPanel } from "./view/review.js";
import { Sharing } from "./view/sharing.js";
import { Shelf } from "./view/shelf.js";
import { renderStanding } from "./view/standing.js";
import { Starter } from "./view/starter.js";
import { stored } from "./view/storage.js";
import { startTheme } from "./view/theme.js";

/** @import { Connection } from "./engine/connection.js" */
/** @import { State } from "./game/state.js" */

const address = new Address(stored("nebuta-address", "sessionStorage"));
const shelf = new Shelf((hash) => controller.begun.then(() => follow(hash, false)));
const [isAnotherTurn, isAnotherTask] = [changeDetector(), changeDetector()];
const firstGame = { variant: "", rivals: BEGINNERS_LEVEL };

const controller = new Controller({
  onState(state) {
    if (isAnotherTurn(state.at, awaitsPerson(state), state.isConnected, Boolean(state.draft))) {
      gestures.cancel();
      board.selected = mover.firstChoice();
    }
    // On a phone the button that began it may be far below the board.
    if (isAnotherTask(state.game, Boolean(state.draft), state.retry?.faults)) scrollTo(0, 0);
    renderPrompt(state);
    renderStanding(state);
    renderAbout(state);
    for (const view of views) view.render(state);
  },
  onChange(state, isInAddress) {
    dropFault();
    address.write(state, isInAddress);
    shelf.keep(state);
    judge(state);
  },
  onReplace: (old) => shelf.putAside(old),
  onRefusal: (refusal) => notify(explanation(refusal, controller.state?.at.status.legal)),
});
const [retrier, coach, editor] = [new Retrier(controller), new Coach(controller), new Editor(controller)];
const board = new BoardView();
const mover = new Mover(controller, board);
const editing = new Editing(controller, editor, board);
const gestures = new Gestures(board, () => (controller.state?.draft ? editing : mover));
const views = [
  board,
  editing,
  new ChancesBar(),
  new Players(controller),
  new Analysis(controller, board),
  new ExactValues(controller, board),
  new ReviewPanel(controller, new Reviewer(controller), retrier),
  new Puzzles(controller, coach),
  new Controls(controller, () => gestures.focus()),
  new Moves(controller),
];

/** Has the engine look at a try, a puzzle's turn or a draft, if one is waiting. @param {State} state */
function judge(state) {
  for (const one of [retrier, coach, editor]) one.follow(state);
}

/** Without a connection it does nothing, and the address is read again when there is one. @param {string} hash @param {boolean} isInAddress */
async function follow(hash, isInAddress) {
  const isFirstGame = !controller.state && !hash;
  try {
    await controller.open({ ...(hash ? await openingOf(hash) : firstGame), isInAddress });
    if (isFirstGame) shelf.offerUnfinished();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error instanceof ConnectionLost) return notify(explanation(error));
    if (isInAddress) shelf.keepUnopened(hash);
    if (!controller.state) await controller.attempt(controller.open(firstGame));
    notify(`The link was not opened. ${explanation(error)}`);
  }
}

/** The server may have been started again with other variants, so they are asked anew. @param {Connection} connection */
async function start(connection) {
  const engine = new Engine(connection);
  const { variants, usual } = await engine.served();
  firstGame.variant = usual;
  dropFault();
  controller.connect(engine, variants);
  if (address.isAhead) await follow(address.hash, true);
  else if (controller.state) address.write(controller.state, false);
  if (controller.state) judge(controller.state);
  setText("connection", "");
}

new Starter(controller);
new Sharing(controller);
startTheme();
ignoreRepeats();
address.watch(() => follow(location.hash, true));
keepConnected({
  onOpen: (connection) => controller.attempt(start(connection)),
  onSilence: (isSilent) =>
    setText("connection", isSilent ? "The engine does not answer. The game is safe; waiting…" : ""),
  onLost({ message }) {
    controller.connect(null);
    setText("connection", `${message} The game is safe; trying again…`);
  },
});
