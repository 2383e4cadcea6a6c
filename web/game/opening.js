// Builds a game from what a link, a record or a paste says of it.

import { Refusal } from "../engine/connection.js";
import { winnerOf } from "../engine/notation.js";
import { Game } from "./game.js";
import { isBetweenPeople, playersOf, playersOn, seatsFor, sideOf } from "./seating.js";
import { BEGINNERS_LEVEL } from "./thinker.js";

/** @import { Engine, SetUp, Variant } from "../engine/engine.js" */
/** @import { Billing, Ending, Node } from "./game.js" */
/** @import { Puzzle } from "./puzzles.js" */
/** @import { Seat, Switches, View } from "./state.js" */

/** @typedef {{ line: number, depth: number }} Place Line 0 is the game. */

/**
 * @typedef {object} Extras
 * @property {boolean} [isBuiltIn] With no `definition`: the rules are the built-in ones, even if the server's are not.
 * @property {{ from: Place, turns: string[] }[]} [lines] Side lines, numbered from 1. Each leaves an earlier line.
 * @property {Place} [at]
 * @property {Seat[]} [seats] Players beyond these are people.
 * @property {number} [rivals] In place of `seats`: a person has the whole side that begins, and the engine the rest, at this level.
 * @property {string} [draft] The FEN in the editor.
 * @property {boolean} [isEdited] It is what the editor's draft has become.
 * @property {Puzzle} [puzzle]
 * @property {Ending} [ending]
 * @property {Place} [endingAt]
 * @property {Partial<Switches>} [switches]
 * @property {number | "mover"} [nearest] The player at the bottom. A friend who opens a link is the one to move.
 * @property {boolean} [isInAddress]
 */

/** @typedef {SetUp & Billing & Extras} Opening A game to put on the board. With no `definition`, it has the server's rules. */

/** The reasons that `status` gives. */
const RULED_ENDINGS = ["centre", "pips", "survivor", "repetition", "quiet"];

/** @param {string} name */
export function unknownVariant(name) {
  const detail = `there is no variant '${name.slice(0, 40)}'`;
  return new Refusal(detail, { code: "unknown-variant", detail });
}

/** @param {Game} game @param {Node} node @param {Ending} ending */
function recordEnding({ standIns }, node, ending) {
  const { phase, reason } = node.status;
  // A stand-in's win counts for nobody.
  const result = standIns.some(({ side }) => side === winnerOf(node.status.result)) ? "none" : node.status.result;
  if (
    (phase === "over" || RULED_ENDINGS.includes(ending.reason)) &&
    (result !== ending.result || reason !== ending.reason)
  ) {
    throw new Refusal(`The record says ${ending.result} (${ending.reason}), but its turns give ${result}.`);
  }
  node.ending = ending;
}

/** @param {Engine} engine @param {Map<string, Variant>} served @param {Opening} opening */
export async function build(engine, served, opening) {
  const known = [...served].find(([name]) => name.toLowerCase() === opening.variant.toLowerCase())?.[1];
  const definition = opening.definition ?? ((opening.isBuiltIn && known?.builtIn) || known?.definition);
  if (!definition) throw unknownVariant(opening.variant);
  const variant = await engine.variant({ ...opening, definition });
  const [start, ...statuses] = await engine.replay({ ...opening, definition });
  const game = new Game(variant, start, opening);
  game.endAt(game.grow(game.root, statuses));

  const lines = [game.lineFrom(game.root)];
  const nodeAt = (/** @type {Place | undefined} */ place) =>
    lines[place?.line ?? -1]?.find(({ depth }) => depth === place?.depth);
  for (const { from, turns } of opening.lines ?? []) {
    let node = nodeAt(from);
    if (!node) throw new Refusal(`Side line ${lines.length} begins at no position of the game.`);
    const line = [];
    for (const status of await engine.follow(game.setUp(node), turns)) line.push((node = game.grow(node, [status])));
    lines.push(line);
  }
  if (opening.ending) recordEnding(game, nodeAt(opening.endingAt) ?? game.end, opening.ending);
  game.isTouched = Boolean(opening.isEdited);
  return { game, at: nodeAt(opening.at) ?? game.end };
}

/** @param {Game} game @param {Opening} opening */
export function seatsIn({ board, root }, { seats, rivals }) {
  if (seats) return playersOf(board).map((player) => seats[player - 1] ?? null);
  if (rivals === undefined) return seatsFor(board, [1], BEGINNERS_LEVEL);
  return seatsFor(board, playersOn(board, sideOf(board, root.status.player)), rivals);
}

/** @param {View} view @param {Opening} opening */
export function nearestIn(view, { nearest = 0 }) {
  const { game, at, seats, isAnalysing, isFlipped } = view;
  if (nearest !== "mover") return nearest;
  const isToMove = at === game.end && !at.ending && seats[at.status.player - 1] === null;
  return isToMove && isBetweenPeople(view) && !isAnalysing && !isFlipped ? at.status.player : 0;
}
