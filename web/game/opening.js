// Builds a game from what a link, a record or a paste says of it.

import { Refusal } from "../engine/connection.js";
import { Game } from "./game.js";

/** @import { Engine, SetUp, Variant } from "../engine/engine.js" */
/** @import { Ending, Node } from "./game.js" */
/** @import { Seat, Switches } from "./state.js" */

/** @typedef {{ line: number, depth: number }} Place Line 0 is the game. */

/**
 * @typedef {object} Extras
 * @property {boolean} [isBuiltIn] With no `definition`: the rules are the built-in ones, even if the server's are not.
 * @property {{ from: Place, turns: string[] }[]} [lines] Side lines, numbered from 1. Each leaves an earlier line.
 * @property {Place} [at]
 * @property {Seat[]} [seats] Players beyond these are people. Without it, a beginner plays the engine.
 * @property {string[]} [names]
 * @property {Ending} [ending]
 * @property {Place} [endingAt]
 * @property {Partial<Switches>} [switches]
 * @property {boolean} [isInAddress]
 */

/** @typedef {SetUp & Extras} Opening A game to put on the table. With no `definition`, it has the server's rules. */

/** The reasons that `status` gives. */
const RULED_ENDINGS = ["centre", "pips", "survivor", "repetition", "quiet"];

/** @param {Node} node @param {Ending} ending */
function recordEnding(node, ending) {
  const { phase, result, reason } = node.status;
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
  const variant = await engine.variant({ ...opening, definition });
  const [start, ...statuses] = await engine.replay({ ...opening, definition });
  const game = new Game(variant, start, opening.names ?? []);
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
  if (opening.ending) recordEnding(nodeAt(opening.endingAt) ?? game.end, opening.ending);
  return { game, at: nodeAt(opening.at) ?? game.end };
}
