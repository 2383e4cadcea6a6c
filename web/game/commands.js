// Changes to a game other than playing on: taking back, resigning, and tidying side lines.

import { isOpenTurn } from "./game.js";
import { sideOf, yourSide } from "./players.js";
import { awaitsPerson, hasEngine, isInPlay } from "./state.js";

/** @import { State } from "./state.js" */
/** @import { Controller } from "./controller.js" */

/** @param {Controller} controller */
export function promote(controller) {
  controller.state?.game.promote(controller.state.current);
  controller.change({ retry: null });
}

/** Deletes the side line that is shown. Returns what puts it back. @param {Controller} controller */
export function deleteLine(controller) {
  const { game, current } = controller.state ?? {};
  const first = current && game?.branchesTo(current).at(-1);
  if (!game || !first?.parent) return null;
  const { parent } = first;
  const restore = game.deleteNode(first);
  controller.change({ current: parent, retry: null });
  return () => {
    if (controller.state?.game !== game || !game.contains(parent)) return;
    restore();
    controller.change({ current });
  };
}

/** Where `undo` leads: to the last position in which a person began a turn. @param {State} state */
export function undoTarget(state) {
  const { game, current, seats } = state;
  if (current === game.end && game.isResigned) return current;
  const skipsEngines = seats.includes(null) && !state.isAnalysing && game.branchesTo(current).length === 0;
  let node = current.parent;
  while (skipsEngines && node && seats[node.status.player - 1] !== null) node = node.parent;
  return node;
}

/** At the end of the game it takes turns back, and they stay as a side line. Elsewhere it only goes back. @param {Controller} controller */
export function undo(controller) {
  const { state } = controller;
  const target = state && undoTarget(state);
  if (!state) return;
  const { game, current, seats } = state;
  const kept = current.status.last.split(",").slice(0, -1).join();
  if (target !== current && isOpenTurn(current) && kept && awaitsPerson(state)) return controller.shortenTurn(kept);
  if (!target) return;
  const isSideLine = state.retry || (state.isAnalysing && hasEngine(state));
  const takesBack = target === current || (current === game.end && game.names.length === 0 && !isSideLine);
  if (takesBack) game.takeBack(target);
  else if (isOpenTurn(current) && current !== game.end) game.deleteNode(current);
  controller.change({ current: target, isPaused: state.isPaused || (takesBack && !seats.includes(null)) });
}

/** @param {State} state */
export const mayRedo = (state) => isInPlay(state) && !state.puzzle && Boolean(state.game.takenBack);

/** @param {Controller} controller */
export function redo(controller) {
  if (!controller.state || !mayRedo(controller.state)) return;
  controller.state.game.redo();
  controller.change({ current: controller.state.game.end });
}

/** The side that a person may give up for, or 0. @param {State} state */
export function resigningSide(state) {
  const { game, current, seats } = state;
  if (!isInPlay(state) || current === game.root || game.names.length > 0) return 0;
  return yourSide(state) || (seats[current.status.player - 1] === null ? sideOf(game.board, current.status.player) : 0);
}

/** @param {Controller} controller */
export function resign(controller) {
  const side = controller.state ? resigningSide(controller.state) : 0;
  if (!side) return;
  controller.state?.game.resign(side);
  controller.change({});
}
