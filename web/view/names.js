// Plain names for players, sides, variants and levels.

import { hasPartners, playersOf, playersOn, sidesOf } from "../game/players.js";

/** @import { Variant } from "../engine/engine.js" */
/** @import { Board, Team } from "../engine/notation.js" */
/** @import { Puzzle } from "../game/puzzles.js" */

const NUMBERS = ["no", "one", "two", "three", "four", "five", "six"];

/** From the highest down: the lowest level of each name. @type {[number, string, string][]} */
const LEVELS = [
  [20, "Master", "Plays as well as it can."],
  [15, "Expert", "Looks far ahead, and seldom misjudges."],
  [10, "Strong", "Looks several turns ahead, and punishes loose play."],
  [6, "Club", "Sees your threats, but not a long plan."],
  [3, "Casual", "Looks a turn ahead, and often misjudges."],
  [0, "Beginner", "Plays loosely, but takes a win that is handed to it."],
];

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string[]} names */
export const listOf = (names) => new Intl.ListFormat("en-GB").format(names);

/** @param {number} count @param {string} noun */
export const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** The words that a group's teams have in common, if they tell it from the others. @param {Team[][]} groups @param {number} number */
function commonName(groups, number) {
  const names = groups.map((teams) => {
    const [first, ...others] = teams.map((team) => team.name.split(" "));
    const common = first.filter((word) => others.every((words) => words.includes(word)));
    return capitalised(common.join(" ").trim());
  });
  const name = names[number - 1];
  return names.indexOf(name) === names.lastIndexOf(name) ? name : "";
}

/** @param {Board} board @param {number} player */
export function playerName(board, player) {
  const groups = playersOf(board).map((player) => board.teams.filter((team) => team.player === player));
  return commonName(groups, player) || `Player ${player}`;
}

/** @param {Board} board @param {number} side */
export function sideName(board, side) {
  if (!hasPartners(board)) return playerName(board, side);
  const groups = sidesOf(board).map((side) => board.teams.filter((team) => team.side === side));
  return commonName(groups, side) || `Side ${side}`;
}

/** @param {Board} board */
const lineUp = (board) => sidesOf(board).map((side) => playersOn(board, side).length);

/** A variant of one's own goes by the name that it was given. @param {Variant} variant */
export function variantTitle({ board, definition, builtIn }) {
  const game = capitalised(board.game);
  if (definition !== builtIn) return board.variant;
  if (hasPartners(board)) return `${game}, ${lineUp(board).join(" v ")}`;
  return board.players > 2 ? `${game} for ${NUMBERS[board.players]}` : game;
}

/** @param {Variant} variant */
export function variantDescription({ board }) {
  const { players, sides, win, outlook } = board;
  const who = sides < players ? ` in ${NUMBERS[sides]} sides` : players > 2 ? ", each alone," : "";
  const aim = win.by === "pips" ? `race to capture ${plural(win.pips_to_win, "pip")}` : "step and jump for the centre";
  return `${capitalised(NUMBERS[players])} players${who} ${aim}.${outlook ? ` ${capitalised(outlook.words)}.` : ""}`;
}

/** What sets back the count towards the quiet limit. @param {Board} board */
export const quietAction = ({ win }) => (win.by === "pips" ? "capture" : "drop");

/** @param {Puzzle} puzzle */
export function puzzleTitle({ lesson, kind, turns }) {
  return lesson ? `Lesson: ${lesson.name}` : `${kind === "win" ? "Win" : "Stop a win"} in ${turns}`;
}

/** @param {number} level */
export function levelOf(level) {
  const [, name = "", description = ""] = LEVELS.find(([lowest]) => level >= lowest) ?? [];
  return { name: `${name} (${level})`, description };
}
