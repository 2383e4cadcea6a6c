// The puzzles: the lessons, and the positions of the test suites.

import { UserError } from "../engine/connection.js";
import { withOwnEngine } from "../engine/engine.js";
import { LESSONS } from "./lessons.js";
import { FULL_SKILL } from "./search.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { GameSource } from "./load.js" */

/**
 * @typedef {object} Puzzle
 * @property {string} id What its link says.
 * @property {string} variant
 * @property {string} fen
 * @property {"lesson" | "win" | "defence"} kind
 * @property {number} turns The winner's, in the win that is to be found or averted.
 * @property {string[]} answers First turns that are proven right.
 * @property {{ name: string, right: RegExp, task: string, takeaway: string }} [lesson]
 */

const SUITES = ["haneto", "haneto-exact", "hexachess"];

/** @param {string} name */
async function textOfSuite(name) {
  const response = await fetch(`suites/${name}.epd`).catch(() => null);
  if (!response?.ok) throw new UserError("The puzzles could not be fetched.");
  return response.text();
}

/** @param {Engine} engine @returns {Promise<Puzzle[]>} */
async function readSuites(engine) {
  const [texts, { variants }] = await Promise.all([Promise.all(SUITES.map(textOfSuite)), engine.serverVariants()]);
  // The suites mean the built-in rules, even if the server has changed those.
  const changed = [...variants.values()].filter(({ definition, builtIn }) => builtIn && builtIn !== definition);
  const setup = { variant: "haneto", definition: changed.map(({ builtIn }) => builtIn).join("\n") };
  const entries = await engine.read(setup, "readsuite", texts.join("\n"));
  // An `id` is a name and a description, such as `haneto 3: win in 2`.
  return entries.map(({ game: { variant, fen }, operations: { id, bm, c0: kind, c1: turns } }) => ({
    id: id.split(":")[0].replace(" ", "-"),
    variant,
    fen,
    kind,
    turns: Number(turns),
    answers: bm.split(" "),
  }));
}

/** Averting a win is harder than finding it. @param {Puzzle} puzzle */
export const difficultyOf = ({ kind, turns }) => 2 * turns + Number(kind === "defence");

/** @param {Puzzle} puzzle */
export const gameOf = ({ variant }) => (variant.startsWith("haneto") ? "haneto" : "hexachess");

/** @type {Puzzle[] | undefined} */
let fetched;

/** Each game's together, the easiest first. */
export async function allPuzzles() {
  fetched ??= [...LESSONS, ...(await withOwnEngine(readSuites))].sort(
    (a, b) => gameOf(a).localeCompare(gameOf(b)) || difficultyOf(a) - difficultyOf(b),
  );
  return fetched;
}

/** @param {string} id @returns {Promise<GameSource>} */
export async function sourceOfPuzzle(id) {
  const puzzle = (await allPuzzles()).find((puzzle) => puzzle.id === id);
  if (!puzzle) throw new UserError("There is no such puzzle.");
  return { variant: puzzle.variant, fen: puzzle.fen, isBuiltIn: true, engineLevel: FULL_SKILL, puzzle };
}
