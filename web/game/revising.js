// Changes to a game other than playing on: taking back, resigning, and tidying side lines.

import { isOpen } from "./game.js";
import { sideOf, yourSide } from "./seating.js";
import { awaitsPerson, hasEngine, isInPlay } from "./state.js";

/** @import { State } from "./state.js" */
/** @import { Controller } from "./controller.js" */

/** @param {Controller} controller */
export function promote(controller) {
  controller.state?.game.promote(controller.state.at);
  controller.change({ retry: null });
}

/** Deletes the side line that is shown. Returns what puts it back. @param {Controller} controller */
export function deleteLine(controller) {
  const { game, at } = controller.state ?? {};
  const first = at && game?.forksTo(at).at(-1);
  if (!game || !first?.parent) return null;
  const { parent } = first;
  const restore = game.cut(first);
  controller.change({ at: parent, retry: null });
  return () => {
    if (controller.state?.game !== game || !game.holds(parent)) return;
    restore();
    controller.change({ at });
  };
}

/** Where `undo` leads: to the last position in which a person began a turn. @param {State} state */
export function undoTarget(state) {
  const { game, at, seats } = state;
  if (at === game.end && game.isResigned) return at;
  const skipsEngines = seats.includes(null) && !state.isAnalysing && game.forksTo(at).length === 0;
  let node = at.parent;
  while (skipsEngines && node && seats[node.status.player - 1] !== null) node = node.parent;
  return node;
}

/** At the end of the game it takes turns back, and they stay as a side line. Elsewhere it only goes back. @param {Controller} controller */
export function undo(controller) {
  const { state } = controller;
  const target = state && undoTarget(state);
  if (!state) return;
  const { game, at, seats } = state;
  const kept = at.status.last.split(",").slice(0, -1).join();
  if (target !== at && isOpen(at) && kept && awaitsPerson(state)) return controller.shortenTurn(kept);
  if (!target) return;
  const isAside = state.retry || (state.isAnalysing && hasEngine(state));
  const takesBack = target === at || (at === game.end && game.names.length === 0 && !isAside);
  if (takesBack) game.takeBack(target);
  else if (isOpen(at) && at !== game.end) game.cut(at);
  controller.change({ at: target, isPaused: state.isPaused || (takesBack && !seats.includes(null)) });
}

/** @param {State} state */
export const mayRedo = (state) => isInPlay(state) && !state.puzzle && Boolean(state.game.takenBack);

/** @param {Controller} controller */
export function redo(controller) {
  if (!controller.state || !mayRedo(controller.state)) return;
  controller.state.game.redo();
  controller.change({ at: controller.state.game.end });
}

/** The side that a person may give up for, or 0. @param {State} state */
export function resigner(state) {
  const { game, at, seats } = state;
  if (!isInPlay(state) || at === game.root || game.names.length > 0) return 0;
  return yourSide(state) || (seats[at.status.player - 1] === null ? sideOf(game.board, at.status.player) : 0);
}

/** @param {Controller} controller */
export function resign(controller) {
  const side = controller.state ? resigner(controller.state) : 0;
  if (!side) return;
  controller.state?.game.resign(side);
  controller.change({});
}
