// Changes to a game other than playing on: taking back, resigning, and tidying side lines.

import { isOpenTurn, pathTo } from "./game.js";
import { peopleIn, playersOut, sideOf } from "./players.js";
import { awaitsPerson, hasEngine, isInPlay } from "./state.js";

/** @import { State } from "./state.js" */
/** @import { Controller } from "./controller.js" */

/** @param {Controller} controller */
export function promote(controller) {
  controller.state?.game.promote(controller.state.current);
  controller.change({});
}

/** Deletes the side line that is shown. @param {Controller} controller */
export function deleteLine(controller) {
  const { game, current } = controller.state ?? {};
  const first = current && game?.branchesTo(current).at(-1);
  if (!game || !first?.parent) return;
  game.deleteNode(first);
  game.deleted.push(first);
  controller.change({ current: first.parent });
}

/** Puts back the side line that was deleted last. @param {Controller} controller */
export function restoreLine(controller) {
  const game = controller.state?.game;
  const first = game?.deleted.pop();
  if (!game || !first) return;
  const restored = pathTo(first).reduce(
    (parent, node) => (parent.children.includes(node) ? node : game.restore(node, parent)),
    game.root,
  );
  controller.change({ current: game.lastAfter(restored) });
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
  const takesBack = current === game.end && game.names.length === 0 && !isSideLine;
  if (target === current) game.takeBackResignation();
  else if (takesBack) game.takeBack(target);
  else game.dropOpenTurn(current);
  controller.change({ current: target, isPaused: state.isPaused || (takesBack && !seats.includes(null)) });
}

/** @param {State} state */
export const mayRedo = (state) => isInPlay(state) && !state.puzzle && state.game.takenBack.length > 0;

/** @param {Controller} controller */
export function redo(controller) {
  if (!controller.state || !mayRedo(controller.state)) return;
  controller.state.game.redo();
  controller.change({ current: controller.state.game.end });
}

/** The sides that may resign now: those with a person who is still playing. @param {State} state */
export function resigningSides(state) {
  const { game, current } = state;
  if (!isInPlay(state) || current === game.root || game.names.length > 0) return [];
  const out = playersOut(game.board, current.status);
  const playing = peopleIn(state).filter((player) => !out.includes(player));
  return [...new Set(playing.map((player) => sideOf(game.board, player)))];
}

/** @param {Controller} controller @param {number} side */
export function resign(controller, side) {
  if (!controller.state || !resigningSides(controller.state).includes(side)) return;
  controller.state.game.resign(side);
  controller.change({});
}
