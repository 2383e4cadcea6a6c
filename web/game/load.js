// Builds a game from what a link, a record or a paste says of it.

import { UserError } from "../engine/connection.js";
import { winnerOf } from "../engine/notation.js";
import { draftOf } from "./draft.js";
import { Game, pathTo } from "./game.js";
import { isBetweenPeople, playersOf, playersOn, seatsFor, sideOf, sidesOf } from "./players.js";
import { mistakesOf } from "./review.js";
import { DEFAULT_LEVEL } from "./search.js";
import { retryOf } from "./try-again.js";

/** @import { Engine, Setup, Variant } from "../engine/engine.js" */
/** @import { Grade, Headers, Outcome, Node, Note } from "./game.js" */
/** @import { Judgment } from "../engine/notation.js" */
/** @import { Puzzle } from "./puzzles.js" */
/** @import { Seat, Toggles, Snapshot } from "./state.js" */

/** @typedef {{ line: number, depth: number }} NodePath Line 0 is the game. */

/**
 * @typedef {object} LoadOptions
 * @property {boolean} [isBuiltIn] With no `definition`: the rules are the built-in ones, even if the server's are not.
 * @property {{ from: NodePath, turns: string[] }[]} [lines] Side lines, numbered from 1. Each leaves an earlier line.
 * @property {NodePath} [current]
 * @property {Seat[]} [seats] Players beyond these are people.
 * @property {number} [engineLevel] With no `seats`, a person has the whole side that begins, and the engine the rest, at this level.
 * @property {string} [draft] The FEN in the editor.
 * @property {boolean} [isEdited] It is what the editor's draft has become.
 * @property {Puzzle} [puzzle]
 * @property {Outcome} [outcome]
 * @property {NodePath} [outcomeAt]
 * @property {{ path?: NodePath, side: number }[]} [resignations] Those in other lines than that of `outcome`.
 * @property {(Note & { path?: NodePath })[]} [notes]
 * @property {{ path?: NodePath, judgment?: Judgment, grade?: Grade }[]} [verdicts]
 * @property {(NodePath | undefined)[]} [takenBack]
 * @property {{ path?: NodePath, done: number, accuracy: (number | null)[] | null }} [review] With the path of its last turn.
 * @property {{ player: number, index: number, isRevealed: boolean }} [retry]
 * @property {Partial<Toggles>} [toggles]
 * @property {number} [orientation] The player at the bottom.
 * @property {boolean} [isLink]
 * @property {boolean} [isInUrl]
 * @property {string} [storedLink] The link of its row in Earlier games.
 */

/** @typedef {Setup & Headers & LoadOptions} GameSource A game to put on the board. With no `definition`, it has the server's rules. */

/** The reasons that `status` gives. */
export const REASONS_BY_RULE = ["centre", "pips", "survivor", "repetition", "quiet"];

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
  // A stored link may give a forfeit or an adjudication to a side that cannot win.
  const isImpossible = node.status.canWin[winnerOf(outcome.result) - 1] === false;
  node.outcome = isImpossible ? { ...outcome, result: "none" } : outcome;
}

/** @param {Engine} engine @param {Map<string, Variant>} serverVariants @param {GameSource} source */
async function loadGame(engine, serverVariants, source) {
  const known = [...serverVariants].find(([name]) => name.toLowerCase() === source.variant.toLowerCase())?.[1];
  const definition = source.definition ?? ((source.isBuiltIn && known?.builtIn) || known?.definition);
  if (!definition)
    throw new UserError("There is no such variant.", { code: "unknown-variant", word: source.variant.slice(0, 40) });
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
  for (const { path, side } of source.resignations ?? []) {
    const node = nodeAt(path);
    if (!node || node.outcome || !sidesOf(game.board).includes(side))
      throw new UserError("A resignation does not fit the game.");
    game.resign(side, node);
  }
  for (const { path, ...note } of source.notes ?? []) nodeAt(path)?.notes.push(note);
  for (const { path, ...verdict } of source.verdicts ?? []) Object.assign(nodeAt(path) ?? {}, verdict);
  game.takenBack = (source.takenBack ?? []).flatMap((path) => nodeAt(path) ?? []);
  game.isFromLink = Boolean(source.isLink && source.moves);
  game.isModified = Boolean(source.isEdited);
  return { game, nodeAt };
}

/** @param {Engine} engine @param {Map<string, Variant>} serverVariants @param {GameSource} source @returns {Promise<Snapshot>} */
export async function loadSnapshot(engine, serverVariants, source) {
  const { game, nodeAt } = await loadGame(engine, serverVariants, source);
  const { path, done = 0, accuracy = null } = source.review ?? {};
  const nodes = pathTo(nodeAt(path) ?? game.root);
  const isWhole = nodes.length > 0 && done <= nodes.length && nodes.slice(0, done).every(({ judgment }) => judgment);
  const review = isWhole ? { nodes, done, accuracy } : null;
  const retry =
    review &&
    source.retry &&
    (await retryOf(engine, game, mistakesOf(review, source.retry.player), source.retry.index));
  const position = source.draft !== undefined && (await engine.readDraft(game.setup(game.root), source.draft));
  const snapshot = {
    ...{ isPaused: false, isFlipped: false, isAnalysing: false, ...source.toggles },
    ...{ game, review, puzzle: source.puzzle ?? null, orientation: 0 },
    current: nodeAt(source.current) ?? game.end,
    seats: initialSeats(game, source),
    draft: position ? draftOf(game.board, position) : null,
    retry: retry ? { ...retry, isRevealed: Boolean(source.retry?.isRevealed) } : null,
  };
  return { ...snapshot, orientation: orientationFor(snapshot, source) };
}

/** @param {Game} game @param {GameSource} source */
function initialSeats({ board, root }, { seats, engineLevel = DEFAULT_LEVEL }) {
  if (seats) return playersOf(board).map((player) => seats[player - 1] ?? null);
  return seatsFor(board, playersOn(board, sideOf(board, root.status.player)), engineLevel);
}

/** A friend who opens a link is the one to move. @param {Snapshot} snapshot @param {GameSource} source */
function orientationFor(snapshot, { orientation = 0, isLink }) {
  const { game, current, seats, isAnalysing, isFlipped } = snapshot;
  if (playersOf(game.board).includes(orientation)) return orientation;
  const isToMove = current === game.end && !current.outcome && seats[current.status.player - 1] === null;
  return isLink && isToMove && isBetweenPeople(snapshot) && !isAnalysing && !isFlipped ? current.status.player : 0;
}
