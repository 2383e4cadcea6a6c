// Joins the engine, the controller and the views.

import { ConnectionLost, UserError, keepConnected } from "./engine/connection.js";
import { Engine } from "./engine/engine.js";
import { UrlSync } from "./game/url.js";
import { PuzzleJudge } from "./game/puzzle-judge.js";
import { Editor } from "./game/editor.js";
import { sourceOfLink } from "./game/links.js";
import { TryAgain } from "./game/try-again.js";
import { Reviewer } from "./game/review.js";
import { Controller } from "./game/controller.js";
import { sourceOfRow } from "./game/game-rows.js";
import { ResignButton } from "./view/resign.js";
import { renderVariantInfo } from "./view/variant-info.js";
import { AnalysisPanel } from "./view/analysis.js";
import { BoardView } from "./view/board.js";
import { EvalBar } from "./view/eval-bar.js";
import { Controls } from "./view/controls.js";
import { changeDetector, setText } from "./dom.js";
import { EditorPanel } from "./view/editor.js";
import { TablebasePanel } from "./view/tablebase.js";
import { MoveList } from "./view/move-list.js";
import { clearError, notify } from "./view/notice.js";
import { PlayersPanel } from "./view/players.js";
import { renderPrompt } from "./view/prompt.js";
import { PuzzlesPanel } from "./view/puzzles.js";
import { describeError } from "./view/errors.js";
import { ignoreRepeats } from "./view/double-click.js";
import { ReviewPanel } from "./view/review.js";
import { ImportDialog } from "./view/import.js";
import { startExport } from "./view/export.js";
import { NoteFields } from "./view/notes.js";
import { EarlierGamesPanel } from "./view/earlier-games.js";
import { renderScoreboard } from "./view/scoreboard.js";
import { NewGameDialog } from "./view/new-game.js";
import { storageItem } from "./game/storage.js";
import { startTheme } from "./view/theme.js";

/** @import { Connection } from "./engine/connection.js" */
/** @import { Row } from "./game/game-rows.js" */
/** @import { State } from "./game/state.js" */

const url = new UrlSync(storageItem("nebuta-address", "sessionStorage"));
const earlierGames = new EarlierGamesPanel((row) => controller.ready.then(() => openLink(row.link, row)));
const isAnotherTask = changeDetector();
/** @type {import("./game/load.js").GameSource} */
const firstGame = { variant: "" };

const controller = new Controller({
  onState(state) {
    // On a phone the button that began it may be far below the board.
    if (isAnotherTask(state.game, Boolean(state.draft), state.retry?.mistakes)) scrollTo(0, 0);
    renderPrompt(state);
    renderScoreboard(state);
    renderVariantInfo(state);
    for (const view of views) view.render(state);
  },
  onChange(state, source) {
    clearError();
    url.write(state, Boolean(source?.isInUrl));
    earlierGames.save(state, source?.storedLink);
    runPendingChecks(state);
  },
  onReplace: (old) => earlierGames.putAside(old),
  onError: (error) => notify(describeError(error, controller.state)),
});
const [tryAgain, puzzleJudge, editor] = [new TryAgain(controller), new PuzzleJudge(controller), new Editor(controller)];
const reviewer = new Reviewer(controller);
const board = new BoardView(controller);
const views = [
  board,
  new EditorPanel(controller, editor, board.element),
  new EvalBar(),
  new PlayersPanel(controller),
  new AnalysisPanel(controller, board),
  new TablebasePanel(controller, board),
  new ReviewPanel(controller, reviewer, tryAgain),
  new PuzzlesPanel(controller, puzzleJudge),
  new Controls(controller, () => board.element.focus()),
  new ResignButton(controller),
  new MoveList(controller),
  new NoteFields(controller),
];

/** Has the engine look at a review, a try, a puzzle's turn or a draft, if one is waiting. @param {State} state */
function runPendingChecks(state) {
  for (const one of [reviewer, tryAgain, puzzleJudge, editor]) one.check(state);
}

/**
 * Without a connection it does nothing, and the URL is read again when there is one.
 * @param {string} hash @param {Row} [row] The row of Earlier games that has it. With none, the link is the page's URL.
 */
async function openLink(hash, row) {
  const isFirstGame = !controller.state && !hash;
  try {
    const source = hash ? await sourceOfLink(hash) : firstGame;
    await controller.open(row && !source.puzzle ? sourceOfRow(row) : { ...source, isInUrl: !row });
    if (isFirstGame) earlierGames.offerUnfinished();
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    if (error instanceof ConnectionLost) return notify(describeError(error));
    if (!row) earlierGames.saveUnopened(hash);
    if (!controller.state) await controller.reportErrors(controller.open(firstGame));
    notify(`The link was not opened. ${describeError(error)}`);
  }
}

/** The server may have been started again with other variants, so they are asked anew. @param {Connection} connection */
async function start(connection) {
  const engine = new Engine(connection);
  const { variants, initial } = await engine.serverVariants();
  firstGame.variant = initial;
  clearError();
  controller.connect(engine, variants);
  if (url.isAhead) await openLink(url.hash);
  else if (controller.state) url.write(controller.state, false);
  if (controller.state) runPendingChecks(controller.state);
  setText("connection", "");
}

new NewGameDialog(controller);
new ImportDialog(controller, earlierGames);
startExport(controller, earlierGames);
startTheme();
ignoreRepeats();
url.watch(() => openLink(location.hash));
keepConnected({
  onOpen: (connection) => controller.reportErrors(start(connection)),
  onSilence: (isSilent) =>
    setText("connection", isSilent ? "The engine does not answer. The game is safe; waiting…" : ""),
  onLost({ message }) {
    controller.connect(null);
    setText("connection", `${message} The game is safe; trying again…`);
  },
});
