// A game as a link. Links that people keep must open in every later release.

import { UserError } from "../engine/connection.js";
import { fenOf } from "../engine/notation.js";
import { RESIGNATION, moverOf } from "./game.js";
import { sourceOfPuzzle } from "./puzzles.js";
import { accuracyText, judgmentOf, parseAccuracy } from "./review.js";
import { FULL_SKILL } from "./search.js";

/** @import { Game, Node } from "./game.js" */
/** @import { GameSource, NodePath } from "./load.js" */
/** @import { Seat, Snapshot } from "./state.js" */

/** @param {string} [list] @returns {Seat[] | undefined} */
export const parseSeats = (list) =>
  list?.split(",").map((word) => (/^\d+$/.test(word) ? Math.min(Number(word), FULL_SKILL) : null));

/** @param {Seat[]} seats */
export const seatsText = (seats) => seats.map((level) => level ?? "you").join();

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

/** What a link says of the study of its game. @param {URLSearchParams} values */
function parseStudy(values) {
  /** @template T @param {string} key @param {(words: string[]) => T} parse Gets the words after the place. */
  const atPlaces = (key, parse) =>
    values.getAll(key).map((value) => {
      const [place, ...words] = value.split(" ");
      return { path: parseNodePath(place), ...parse(words) };
    });
  const judgments = atPlaces("judged", ([chances, loss, label, best]) => ({
    judgment: judgmentOf({ chances, loss, label, best }),
  }));
  const grades = atPlaces("graded", ([right, sure, mate, ...line]) => ({
    grade: { isRight: right === "1", isSure: sure === "1", mate: Number(mate) || 0, line },
  }));
  const [player, index, revealed] = values.get("retry")?.split(",").map(Number) ?? [];
  const accuracy = values.get("accuracy");
  return {
    notes: atPlaces("note", ([kind = "comment", ...words]) => ({ kind, text: words.join(" ") })),
    verdicts: [...judgments, ...grades],
    takenBack: values.getAll("redo").map(parseNodePath),
    review: atPlaces("review", ([done]) => ({
      done: Number(done),
      accuracy: accuracy === null ? null : parseAccuracy(accuracy),
    }))[0],
    retry: player ? { player, index, isRevealed: revealed === 1 } : undefined,
  };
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
    ...{ variant, definition, fen, moves, lines, ...parseStudy(values) },
    tags: Object.fromEntries(values.getAll("tag").map((tag) => tag.split(/ (.*)/s))),
    orientation: Number(rest.bottom) || 0,
    isBuiltIn: "builtin" in rest,
    isLink: true,
    draft: rest.edit,
    current: parseNodePath(rest.at),
    seats: parseSeats(rest.seats),
    names: values.getAll("name"),
    number: Number(rest.game) || 0,
    openingTurns: Number(rest.opening) || 0,
    standIns: values.getAll("standin").map(standInOf),
    outcome: reason ? { result, reason, forfeit, points: rest.points } : undefined,
    outcomeAt: parseNodePath(rest.ended),
    resignations: values.getAll("resigned").map(parseResignation),
    toggles: { isPaused: "paused" in rest, isAnalysing: "analysis" in rest, isFlipped: "flipped" in rest },
  };
}

/** The link's game, or its puzzle. @param {string} hash @returns {Promise<GameSource>} */
export async function sourceOfLink(hash) {
  const [puzzle, source] = [parametersOf(hash).get("puzzle"), parseLink(hash)];
  if (puzzle) return { ...(await sourceOfPuzzle(puzzle)), moves: source.moves, verdicts: source.verdicts };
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
  const { result, reason, forfeit, points, path, isMainLine } = first;
  const keys = { result, reason, forfeit: forfeit?.side, detail: forfeit?.detail, points, ended: !isMainLine && path };
  for (const [key, value] of Object.entries(keys)) if (value) values.set(key, String(value));
  for (const end of ends) if (end !== first) values.append("resigned", `${end.path},${end.forfeit?.side}`);
}

/** @param {URLSearchParams} values @param {Snapshot} snapshot @param {Map<Node, string>} paths */
function writeStudy(values, { game, review, retry }, paths) {
  const write = (/** @type {string} */ key, /** @type {Node} */ node, /** @type {unknown[]} */ ...words) =>
    paths.has(node) && values.append(key, [paths.get(node), ...words].join(" "));
  for (const node of paths.keys()) {
    const { notes, judgment, grade } = node;
    for (const { kind, text } of notes) write("note", node, kind, text);
    if (judgment)
      write(
        "judged",
        node,
        judgment.chances,
        judgment.loss,
        ...(judgment.label ? [judgment.label, judgment.best] : []),
      );
    if (grade)
      write("graded", node, Number(grade.isRight), Number(grade.isSure), grade.mate, ...grade.line.slice(0, 2));
  }
  for (const end of game.takenBack) write("redo", end);
  // One that is still running begins anew.
  if (review) write("review", review.nodes[review.nodes.length - 1], review.accuracy ? review.done : 0);
  if (review?.accuracy) values.set("accuracy", accuracyText(review.accuracy));
  if (retry) values.set("retry", [moverOf(retry.mistakes[0]), retry.index, Number(retry.isRevealed)].join());
}

/** Three signs need no escape in a fragment, and a link is easier to read with them. @param {URLSearchParams} values */
const hashOf = (values) => `#${String(values).replace(/%2C|%2F|%40/g, decodeURIComponent)}`;

/** The link, from its `#` on. @param {Snapshot} snapshot */
export function linkOf(snapshot, { withStudy = true } = {}) {
  const { game, current, seats, draft, puzzle, isPaused, isAnalysing, isFlipped } = snapshot;
  if (puzzle) {
    const values = new URLSearchParams({ puzzle: puzzle.id });
    if (withStudy) writeStudy(values, snapshot, writeTurns(values, game, false));
    return hashOf(values);
  }
  const { variant, root, end } = game;
  const values = new URLSearchParams({
    variant: game.board.variant,
    seats: seatsText(seats),
  });
  if (root.status.fen !== variant.startFen) values.set("fen", root.status.fen);
  const paths = writeTurns(values, game, withStudy);
  if (current !== end) values.set("at", paths.get(current) ?? "");
  if (draft) values.set("edit", fenOf(game.board, draft));

  if (game.number) values.set("game", String(game.number));
  if (game.openingTurns) values.set("opening", String(game.openingTurns));
  for (const name of game.names) values.append("name", name);
  for (const { side, turn, reason } of game.standIns) values.append("standin", [side, turn, reason].join());
  for (const [name, text] of Object.entries(game.tags)) if (text) values.append("tag", `${name} ${text}`);
  writeOutcomes(values, game, paths);
  if (withStudy) writeStudy(values, snapshot, paths);
  if (isFlipped && snapshot.orientation) values.set("bottom", String(snapshot.orientation));
  for (const [key, isOn] of Object.entries({ paused: isPaused, analysis: isAnalysing, flipped: isFlipped })) {
    if (isOn) values.set(key, "1");
  }
  if (variant.definition === variant.builtIn) values.set("builtin", "1");
  else values.set("definition", variant.definition);
  return hashOf(values);
}

/** The game alone: nothing that the sender has tried or noted, and nothing of how their board is set. @param {Snapshot} snapshot */
export function linkForFriend(snapshot) {
  const plain = { current: snapshot.game.end, draft: null, isFlipped: false, isAnalysing: false };
  return linkOf({ ...snapshot, ...plain }, { withStudy: false });
}
