// The protocol's commands for what callers ask of an `Engine`.

import { NebutaError, checkOptions } from "./error.js";

/** @import { EngineOptions, Game, SearchOptions } from "../index.d.ts" */

/** @type {Record<keyof EngineOptions, string>} */
const OPTIONS = {
  hash: "Hash",
  threads: "Threads",
  multiPv: "MultiPV",
  distinctFirstActions: "DistinctFirstActions",
  moveOverhead: "Move Overhead",
  skillLevel: "Skill Level",
  seed: "Seed",
  evalFile: "EvalFile",
  tablePath: "TablePath",
};

/** So many fit in the protocol's longest line, however long each is. */
const TURNS_IN_A_LINE = 10_000;

export const LIMITS = ["depth", "nodes", "movetime"];
export const SEARCH_LIMITS = [
  ...LIMITS,
  "mate",
  "movestogo",
  "clocks",
  "increments",
  "searchmoves",
  "infinite",
  "ponder",
];

/** @param {string} name @param {unknown} value */
export const setOption = (name, value) => `setoption name ${name} value ${String(value).replace(/\s/g, " ")}`;

/** @param {EngineOptions} options */
export function optionCommands(options) {
  checkOptions(options, Object.keys(OPTIONS));
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  return given.map(([name, value]) => setOption(OPTIONS[/** @type {keyof EngineOptions} */ (name)], value ?? ""));
}

/** @typedef {{ variant: string, definition: string, commands: string[] }} SetUp */

/** The game as it is now. @param {Game} game @returns {SetUp} */
export function setUpOf(game) {
  if (typeof game?.firstFen !== "string") throw new TypeError("an engine takes a Game, as `await Game.create()` gives");
  const { variant, definition, firstFen, turns } = game;
  /** @param {number} start */
  const turnsFrom = (start) => turns.slice(start, start + TURNS_IN_A_LINE).join(" ");
  const commands = [`position variant ${variant} fen ${firstFen} moves ${turnsFrom(0)}`];
  for (let start = TURNS_IN_A_LINE; start < turns.length; start += TURNS_IN_A_LINE)
    commands.push(`move ${turnsFrom(start)}`);
  return { variant, definition, commands };
}

/** @param {string} word @param {unknown} amount */
function limit(word, amount) {
  if (amount === undefined || amount === null) return [];
  if (typeof amount !== "number" || Number.isNaN(amount)) throw new NebutaError("syntax", `${word} takes a number`);
  // A huge number would print with an exponent.
  return [`${word} ${Math.floor(Math.min(Math.max(amount, 0), Number.MAX_SAFE_INTEGER))}`];
}

/** The engine would only drop an illegal one. @param {Game} game @param {Iterable<string> | string} moves */
function searchMoves(game, moves) {
  const entries = typeof moves === "string" ? moves.split(/\s+/) : [...moves];
  entries.forEach((entry) => game.copy().act(entry));
  const words = entries.map((entry) => entry.replace(/\s/g, "")).filter(Boolean);
  return words.length > 0 ? ["searchmoves", ...words] : [];
}

/** The words after `go` or `review`. @param {Game} game @param {SearchOptions} limits */
export function limitWords(game, limits) {
  const { depth, nodes, movetime, mate, movestogo, clocks = [], increments = [], searchmoves = [] } = limits;
  return [
    ...Object.entries({ depth, nodes, movetime, mate, movestogo }).flatMap(([word, amount]) => limit(word, amount)),
    ...[...clocks].flatMap((time, side) => limit(`p${side + 1}time`, time)),
    ...[...increments].flatMap((time, side) => limit(`p${side + 1}inc`, time)),
    ...(limits.infinite ? ["infinite"] : []),
    ...(limits.ponder ? ["ponder"] : []),
    ...searchMoves(game, searchmoves),
  ].join(" ");
}
