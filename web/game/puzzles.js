// The puzzles: the lessons, and the positions of the test suites.

import { UserError } from "../engine/connection.js";
import { LESSONS } from "./lessons.js";
import { FULL_SKILL } from "./search.js";

/** @import { GameSource } from "./load.js" */

/**
 * @typedef {object} Puzzle
 * @property {string} id What its link says.
 * @property {string} variant
 * @property {string} fen
 * @property {"lesson" | "win" | "defence"} kind
 * @property {number} turns The winner's, in the win that is to be found or averted.
 * @property {string[]} answers First turns that are proven right.
 * @property {boolean} [hasAllAnswers] Whether every other first turn is proven wrong. If not, another may win more slowly.
 * @property {{ name: string, right: RegExp, task: string, takeaway: string }} [lesson]
 */

const SUITES = ["haneto", "haneto-exact", "hexachess"];
const LINE = /^variant (\S+) fen (.+?) ; bm (.+?) ; id "(\w+) (\d+): (win|defence)(?: in (\d+)|\D+(\d+))?"/gm;

/** @param {string} name @returns {Promise<Puzzle[]>} */
async function suite(name) {
  const response = await fetch(`suites/${name}.epd`).catch(() => null);
  if (!response?.ok) throw new UserError("The puzzles could not be fetched.");
  const lines = [...(await response.text()).matchAll(LINE)];
  return lines.map(([, variant, fen, answers, family, number, kind, winnersTurns, allTurns = "1"]) => ({
    ...{ id: `${family}-${number}`, variant, fen, answers: answers.split(" ") },
    hasAllAnswers: family === "exact" || kind === "defence",
    kind: kind === "win" ? "win" : "defence",
    turns: Number(winnersTurns ?? Math.ceil(Number(allTurns) / 2)),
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
  fetched ??= [...LESSONS, ...(await Promise.all(SUITES.map(suite))).flat()].sort(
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
