// A game as a link. Links that people keep must open in every later release.

import { UserError } from "../engine/connection.js";
import { fenOf } from "../engine/notation.js";
import { sourceOfPuzzle } from "./puzzles.js";
import { FULL_SKILL } from "./search.js";

/** @import { Node } from "./game.js" */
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

/** @param {string} hash @returns {Promise<GameSource>} */
export async function sourceOfLink(hash) {
  // Mail and chat programs leave the escapes of HTML in a link.
  const values = new URLSearchParams(hash.replace(/^#/, "").replace(/&(amp;)+/gi, "&"));
  const {
    variant,
    definition,
    fen,
    moves,
    seats,
    at,
    result = "none",
    reason,
    ended,
    ...rest
  } = Object.fromEntries(values);
  if (rest.puzzle) return sourceOfPuzzle(rest.puzzle);
  if (!variant) throw new UserError("It names no variant and no puzzle.");
  const lines = values.getAll("line").map((line) => {
    const [from, ...turns] = line.trim().split(/\s+/);
    return { from: parseNodePath(from) ?? { line: -1, depth: 0 }, turns };
  });
  const forfeit = rest.forfeit ? { side: Number(rest.forfeit), detail: rest.detail ?? "" } : undefined;
  return {
    ...{ variant, definition, fen, moves, lines },
    isBuiltIn: "builtin" in rest,
    orientation: "mover",
    draft: rest.edit,
    current: parseNodePath(at),
    seats: seats?.split(",").map(seatOf),
    names: values.getAll("name"),
    number: Number(rest.game) || 0,
    standIns: values.getAll("standin").map(standInOf),
    outcome: reason ? { result, reason, forfeit } : undefined,
    outcomeAt: parseNodePath(ended),
    toggles: { isPaused: "paused" in rest, isAnalysing: "analysis" in rest, isFlipped: "flipped" in rest },
  };
}

/** @param {Snapshot} view */
export function linkOf(view) {
  const { game, current, seats, draft, puzzle, isPaused, isAnalysing, isFlipped } = view;
  if (puzzle) return `#puzzle=${puzzle.id}`;
  const { variant, root, end } = game;
  const values = new URLSearchParams({
    variant: game.board.variant,
    seats: seats.map((level) => level ?? PERSON).join(),
  });
  const turnsOf = (/** @type {Node[]} */ line) => line.map(({ status }) => status.last).join(" ");
  if (root.status.fen !== variant.startFen) values.set("fen", root.status.fen);
  if (end !== root) values.set("moves", turnsOf(game.lineFrom(root).slice(1)));

  /** @type {Map<Node, string>} */
  const paths = new Map();
  const lines = [game.lineFrom(root)];
  for (const [number, line] of lines.entries()) {
    for (const node of line) {
      paths.set(node, number > 0 ? `${number}.${node.depth}` : String(node.depth));
      for (const side of game.sideLinesAt(node)) {
        lines.push(side);
        values.append("line", `${paths.get(node)} ${turnsOf(side)}`);
      }
    }
  }
  if (current !== end) values.set("at", paths.get(current) ?? "");
  if (draft) values.set("edit", fenOf(game.board, draft));

  if (game.number) values.set("game", String(game.number));
  for (const name of game.names) values.append("name", name);
  for (const { side, turn, reason } of game.standIns) values.append("standin", [side, turn, reason].join());
  const [last, path = ""] = [...paths].find(([{ outcome, status }]) => outcome && outcome !== status) ?? [];
  if (last?.outcome) {
    const { result, reason, forfeit } = last.outcome;
    const facts = { result, reason, forfeit: forfeit?.side, detail: forfeit?.detail, ended: last !== end && path };
    for (const [key, fact] of Object.entries(facts)) if (fact) values.set(key, String(fact));
  }
  for (const [key, isOn] of Object.entries({ paused: isPaused, analysis: isAnalysing, flipped: isFlipped })) {
    if (isOn) values.set(key, "1");
  }
  if (variant.definition === variant.builtIn) values.set("builtin", "1");
  else values.set("definition", variant.definition);
  // These three need no escape in a fragment, and a link is easier to read with them.
  return `#${String(values).replace(/%2C|%2F|%40/g, decodeURIComponent)}`;
}
