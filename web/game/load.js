// Builds a game from what a link, a record or a paste says of it.

import { UserError } from "../engine/connection.js";
import { winnerOf } from "../engine/notation.js";
import { Game } from "./game.js";
import { isBetweenPeople, playersOf, playersOn, seatsFor, sideOf } from "./players.js";
import { DEFAULT_LEVEL } from "./search.js";

/** @import { Engine, Setup, Variant } from "../engine/engine.js" */
/** @import { Headers, Outcome, Node } from "./game.js" */
/** @import { Puzzle } from "./puzzles.js" */
/** @import { Seat, Toggles, Snapshot } from "./state.js" */

/** @typedef {{ line: number, depth: number }} NodePath Line 0 is the game. */

/**
 * @typedef {object} LoadOptions
 * @property {boolean} [isBuiltIn] With no `definition`: the rules are the built-in ones, even if the server's are not.
 * @property {{ from: NodePath, turns: string[] }[]} [lines] Side lines, numbered from 1. Each leaves an earlier line.
 * @property {NodePath} [current]
 * @property {Seat[]} [seats] Players beyond these are people.
 * @property {number} [engineLevel] In place of `seats`: a person has the whole side that begins, and the engine the rest, at this level.
 * @property {string} [draft] The FEN in the editor.
 * @property {boolean} [isEdited] It is what the editor's draft has become.
 * @property {Puzzle} [puzzle]
 * @property {Outcome} [outcome]
 * @property {NodePath} [outcomeAt]
 * @property {Partial<Toggles>} [toggles]
 * @property {number | "mover"} [orientation] The player at the bottom. A friend who opens a link is the one to move.
 * @property {boolean} [isInUrl]
 */

/** @typedef {Setup & Headers & LoadOptions} GameSource A game to put on the board. With no `definition`, it has the server's rules. */

/** The reasons that `status` gives. */
const REASONS_BY_RULE = ["centre", "pips", "survivor", "repetition", "quiet"];

/** @param {string} name */
export function unknownVariant(name) {
  const detail = `there is no variant '${name.slice(0, 40)}'`;
  return new UserError(detail, { code: "unknown-variant", detail });
}

/** @param {Game} game @param {Node} node @param {Outcome} outcome */
function setOutcome({ standIns }, node, outcome) {
  const { phase, reason } = node.status;
  // A stand-in's win counts for nobody.
  const result = standIns.some(({ side }) => side === winnerOf(node.status.result)) ? "none" : node.status.result;
  if (
    (phase === "over" || REASONS_BY_RULE.includes(outcome.reason)) &&
    (result !== outcome.result || reason !== outcome.reason)
  ) {
    throw new UserError(`The record says ${outcome.result} (${outcome.reason}), but its turns give ${result}.`);
  }
  node.outcome = outcome;
}

/** @param {Engine} engine @param {Map<string, Variant>} serverVariants @param {GameSource} source */
export async function loadGame(engine, serverVariants, source) {
  const known = [...serverVariants].find(([name]) => name.toLowerCase() === source.variant.toLowerCase())?.[1];
  const definition = source.definition ?? ((source.isBuiltIn && known?.builtIn) || known?.definition);
  if (!definition) throw unknownVariant(source.variant);
  const variant = await engine.variant({ ...source, definition });
  const [start, ...statuses] = await engine.replay({ ...source, definition });
  const game = new Game(variant, start, source);
  game.setMainLine(game.addTurns(game.root, statuses));

  const lines = [game.lineFrom(game.root)];
  const nodeAt = (/** @type {NodePath | undefined} */ path) =>
    lines[path?.line ?? -1]?.find(({ depth }) => depth === path?.depth);
  for (const { from, turns } of source.lines ?? []) {
    let node = nodeAt(from);
    if (!node) throw new UserError(`Side line ${lines.length} begins at no position of the game.`);
    const line = [];
    for (const status of await engine.play(game.setup(node), turns)) line.push((node = game.addTurns(node, [status])));
    lines.push(line);
  }
  if (source.outcome) setOutcome(game, nodeAt(source.outcomeAt) ?? game.end, source.outcome);
  game.isModified = Boolean(source.isEdited);
  return { game, current: nodeAt(source.current) ?? game.end };
}

/** @param {Game} game @param {GameSource} source */
export function initialSeats({ board, root }, { seats, engineLevel }) {
  if (seats) return playersOf(board).map((player) => seats[player - 1] ?? null);
  if (engineLevel === undefined) return seatsFor(board, [1], DEFAULT_LEVEL);
  return seatsFor(board, playersOn(board, sideOf(board, root.status.player)), engineLevel);
}

/** @param {Snapshot} view @param {GameSource} source */
export function orientationFor(view, { orientation = 0 }) {
  const { game, current, seats, isAnalysing, isFlipped } = view;
  if (orientation !== "mover") return orientation;
  const isToMove = current === game.end && !current.outcome && seats[current.status.player - 1] === null;
  return isToMove && isBetweenPeople(view) && !isAnalysing && !isFlipped ? current.status.player : 0;
}
