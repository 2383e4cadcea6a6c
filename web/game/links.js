// A game as a link. Links that people keep must open in every later release.

import { UserError } from "../engine/connection.js";
import { fenOf } from "../engine/notation.js";
import { RESIGNATION } from "./game.js";
import { sourceOfPuzzle } from "./puzzles.js";
import { FULL_SKILL } from "./search.js";

/** @import { Game, Node } from "./game.js" */
/** @import { GameSource, NodePath } from "./load.js" */
/** @import { Seat, Snapshot } from "./state.js" */

const PERSON = "you";

/** @param {string} word @returns {Seat} */
const seatOf = (word) => (/^\d+$/.test(word) ? Math.min(Number(word), FULL_SKILL) : null);

/** `5` is the game after five turns, and `2.5` is side line 2 then. @param {string} [word] @returns {NodePath | undefined} */
function parseNodePath(word = "") {
  const [, line = 0, depth] = word.match(/^(?:(\d+)\.)?(\d+)$/) ?? [];
  return depth ? { line: Number(line), depth: Number(depth) } : undefined;
}

/** @param {string} word */
function standInOf(word) {
  const [side, turn, reason = ""] = word.split(",");
  return { side: Number(side), turn: Number(turn), reason };
}

/** @param {string} word */
function parseResignation(word) {
  const [path, side] = word.split(",");
  return { path: parseNodePath(path), side: Number(side) };
}

/** Mail and chat programs leave the escapes of HTML in a link. @param {string} hash */
const parametersOf = (hash) => new URLSearchParams(hash.replace(/^#/, "").replace(/&(amp;)+/gi, "&"));

/** What a link says of its game, unchecked. @param {string} hash @returns {GameSource} */
export function parseLink(hash) {
  const values = parametersOf(hash);
  const { variant = "", definition, fen, moves, result = "none", reason, ...rest } = Object.fromEntries(values);
  const lines = values.getAll("line").map((line) => {
    const [from, ...turns] = line.trim().split(/\s+/);
    return { from: parseNodePath(from) ?? { line: -1, depth: 0 }, turns };
  });
  const forfeit = rest.forfeit ? { side: Number(rest.forfeit), detail: rest.detail ?? "" } : undefined;
  return {
    ...{ variant, definition, fen, moves, lines },
    isBuiltIn: "builtin" in rest,
    isLink: true,
    draft: rest.edit,
    current: parseNodePath(rest.at),
    seats: rest.seats?.split(",").map(seatOf),
    names: values.getAll("name"),
    number: Number(rest.game) || 0,
    openingTurns: Number(rest.opening) || 0,
    standIns: values.getAll("standin").map(standInOf),
    outcome: reason ? { result, reason, forfeit } : undefined,
    outcomeAt: parseNodePath(rest.ended),
    resignations: values.getAll("resigned").map(parseResignation),
    toggles: { isPaused: "paused" in rest, isAnalysing: "analysis" in rest, isFlipped: "flipped" in rest },
  };
}

/** The link's game, or its puzzle. @param {string} hash @returns {Promise<GameSource>} */
export async function sourceOfLink(hash) {
  const [puzzle, source] = [parametersOf(hash).get("puzzle"), parseLink(hash)];
  if (puzzle) return sourceOfPuzzle(puzzle);
  if (!source.variant) throw new UserError("It names no variant and no puzzle.");
  return source;
}

/** Writes the turns, and returns the path of each node. @param {URLSearchParams} values @param {Game} game @param {boolean} withSideLines */
function writeTurns(values, game, withSideLines) {
  const turnsOf = (/** @type {Node[]} */ line) => line.map(({ status }) => status.last).join(" ");
  const lines = [game.lineFrom(game.root)];
  if (game.end !== game.root) values.set("moves", turnsOf(lines[0].slice(1)));
  /** @type {Map<Node, string>} */
  const paths = new Map();
  for (const [number, line] of lines.entries()) {
    for (const node of line) {
      paths.set(node, number > 0 ? `${number}.${node.depth}` : String(node.depth));
      for (const sideLine of withSideLines ? game.sideLinesAt(node) : []) {
        lines.push(sideLine);
        values.append("line", `${paths.get(node)} ${turnsOf(sideLine)}`);
      }
    }
  }
  return paths;
}

/** Writes the results that the rules do not give. All but the first can only be resignations. @param {URLSearchParams} values @param {Game} game @param {Map<Node, string>} paths */
function writeOutcomes(values, game, paths) {
  const ends = [...paths].flatMap(([node, path]) =>
    node.outcome && node.outcome !== node.status ? { ...node.outcome, path, isMainLine: node === game.end } : [],
  );
  const first = ends.find(({ reason }) => reason !== RESIGNATION) ?? ends[0];
  if (!first) return;
  const { result, reason, forfeit, path, isMainLine } = first;
  const keys = { result, reason, forfeit: forfeit?.side, detail: forfeit?.detail, ended: !isMainLine && path };
  for (const [key, value] of Object.entries(keys)) if (value) values.set(key, String(value));
  for (const end of ends) if (end !== first) values.append("resigned", `${end.path},${end.forfeit?.side}`);
}

/** The link, from its `#` on. @param {Snapshot} snapshot */
export function linkOf(snapshot, { withSideLines = true } = {}) {
  const { game, current, seats, draft, puzzle, isPaused, isAnalysing, isFlipped } = snapshot;
  if (puzzle) return `#puzzle=${puzzle.id}`;
  const { variant, root, end } = game;
  const values = new URLSearchParams({
    variant: game.board.variant,
    seats: seats.map((level) => level ?? PERSON).join(),
  });
  if (root.status.fen !== variant.startFen) values.set("fen", root.status.fen);
  const paths = writeTurns(values, game, withSideLines);
  if (current !== end) values.set("at", paths.get(current) ?? "");
  if (draft) values.set("edit", fenOf(game.board, draft));

  if (game.number) values.set("game", String(game.number));
  if (game.openingTurns) values.set("opening", String(game.openingTurns));
  for (const name of game.names) values.append("name", name);
  for (const { side, turn, reason } of game.standIns) values.append("standin", [side, turn, reason].join());
  writeOutcomes(values, game, paths);
  for (const [key, isOn] of Object.entries({ paused: isPaused, analysis: isAnalysing, flipped: isFlipped })) {
    if (isOn) values.set(key, "1");
  }
  if (variant.definition === variant.builtIn) values.set("builtin", "1");
  else values.set("definition", variant.definition);
  // These three need no escape in a fragment, and a link is easier to read with them.
  return `#${String(values).replace(/%2C|%2F|%40/g, decodeURIComponent)}`;
}

/** The game alone: nothing that the sender has tried, and nothing of how their board is set. @param {Snapshot} snapshot */
export function linkForFriend(snapshot) {
  const plain = { current: snapshot.game.end, draft: null, isFlipped: false, isAnalysing: false };
  return linkOf({ ...snapshot, ...plain }, { withSideLines: false });
}
