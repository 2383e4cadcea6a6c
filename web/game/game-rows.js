// The rows of Earlier games, and which of them a game is saved in.
//
// A link has no id, so a game is recognised by its turns. That also works for a link that a friend sends back.

import { parseLink } from "./links.js";

/** @import { GameSource } from "./load.js" */

/**
 * A save keeps the fields that it does not name, so a row can hold more of a game than its link does.
 * @typedef {object} Row
 * @property {number} [id] The database gives it.
 * @property {string} link The game with its side lines, from the `#` on.
 * @property {string} label
 * @property {string} [players]
 * @property {number} time
 * @property {"own" | "seen"} kind A game that was only looked at never pushes out one that was played or changed.
 * @property {boolean} [isUnfinished]
 * @property {string[]} [privateLines] Side lines that a friend's link came back without, each from the first turn.
 * @property {PrivateNote[]} [privateNotes] The notes that it came back without.
 * @property {string} [privateTitle] The name that it came back without.
 * @property {string} [sentMoves] The turns that Send the link last sent.
 */

/** @typedef {import("./game.js").Note & { moves: string }} PrivateNote With the turns that lead to it. */

/**
 * @typedef {object} Save
 * @property {Row | null} row Null if the game has become empty.
 * @property {string} [previousLink] The link under which this tab last saved the game.
 * @property {boolean} [isUnmodified] The game is as it was opened, so it may be another state of a stored game.
 */

export const UNOPENED = "A link that was not opened";
export const MAX_ROWS = { own: 200, seen: 30 };

/** @param {string} line */
const turnsOf = (line) => line.split(" ").filter(Boolean);

/** Compares by actions, since the shorter line may end in the middle of a turn. @param {string} line @param {string} start */
const startsWith = (line, start) => !start || `${line} `.startsWith(`${start} `) || line.startsWith(`${start},`);

/** The main line and then each side line, all from the first turn. @param {GameSource} game */
function linesOf({ moves = "", lines = [] }) {
  const all = [turnsOf(moves)];
  for (const { from, turns } of lines) all.push([...(all[from.line] ?? []).slice(0, from.depth), ...turns]);
  return all.map((turns) => turns.join(" "));
}

/** @param {Row} row */
const allLinesOf = ({ link, privateLines = [] }) => [...linesOf(parseLink(link)), ...privateLines];

/** @param {GameSource} game @returns {PrivateNote[]} */
function notesOf(game) {
  const lines = linesOf(game);
  const movesTo = ({ line, depth } = { line: 0, depth: 0 }) =>
    turnsOf(lines[line] ?? "")
      .slice(0, depth)
      .join(" ");
  return (game.notes ?? []).map(({ path, ...note }) => ({ ...note, moves: movesTo(path) }));
}

/** Those of `lines` that `others` do not contain. @param {string[]} lines @param {string[]} others */
const linesBeyond = (lines, others) =>
  [...new Set(lines)].filter((line) => !others.some((other) => startsWith(other, line)));

/** What stays the same while a game is played. @param {GameSource} game */
const identityOf = ({ variant, definition, fen, seats, names, number, draft }) =>
  JSON.stringify([variant, definition, fen, seats, names, number, draft]);

/** The rows with the same rules, start and players, the longest game first. @param {Row[]} rows @param {GameSource} game */
const relatedRows = (rows, game) =>
  rows
    .filter(({ label }) => label !== UNOPENED)
    .map((row) => ({ row, stored: parseLink(row.link) }))
    .filter(({ stored }) => identityOf(stored) === identityOf(game))
    .sort((a, b) => (b.stored.moves?.length ?? 0) - (a.stored.moves?.length ?? 0));

/** The row from which a game has been played on. @param {Row[]} rows @param {GameSource} game */
function continuedRow(rows, game) {
  const { moves = "", seats = [] } = game;
  // After sending the link, the player may have tried out replies on the board.
  const isReplyTo = (sent = "") =>
    sent && startsWith(moves, sent) && turnsOf(moves).length - turnsOf(sent).length < seats.length;
  return relatedRows(rows, game).find(({ row, stored }) => {
    const hasBegun = stored.moves || stored.fen;
    return !stored.outcome && ((hasBegun && startsWith(moves, stored.moves ?? "")) || isReplyTo(row.sentMoves));
  })?.row;
}

/** Whether a row has all of a game already, as it has of an old link. @param {Row[]} rows @param {GameSource} game */
function isContained(rows, game) {
  return relatedRows(rows, game).some(
    ({ row, stored }) =>
      startsWith(stored.moves ?? "", game.moves ?? "") &&
      (!game.outcome || JSON.stringify(game.outcome) === JSON.stringify(stored.outcome)) &&
      linesBeyond(linesOf(game), allLinesOf(row)).length === 0,
  );
}

/**
 * @param {Row} row @param {Row[]} replaced
 * @param {{ lines: string[], notes?: PrivateNote[], title?: string }} kept What must be kept of the replaced rows. @returns {Row}
 */
function merged(row, replaced, { lines, notes = [], title }) {
  const kind = [row, ...replaced].some(({ kind }) => kind === "own") ? "own" : "seen";
  const game = parseLink(row.link);
  const present = new Set(notes.length > 0 ? notesOf(game).map((note) => JSON.stringify(note)) : []);
  return {
    ...{ ...replaced[0], ...row, kind },
    privateLines: linesBeyond(lines, linesOf(game)),
    privateNotes: notes.filter((note) => !present.has(JSON.stringify(note))),
    privateTitle: game.tags?.Event ? undefined : title,
  };
}

/** The latest first, and no more than the limits. @param {Row[]} rows */
function latest(rows) {
  const counts = { own: 0, seen: 0 };
  return rows.toSorted((a, b) => b.time - a.time).filter(({ kind }) => ++counts[kind] <= MAX_ROWS[kind]);
}

/** If another tab has changed the game's row in the meantime, the game gets a new one. @param {Row[]} rows @param {Save} save */
function applySave(rows, { row, previousLink, isUnmodified }) {
  const own = rows.filter(({ link }) => link === previousLink || link === row?.link);
  const without = (/** @type {Row[]} */ removed) => rows.filter((other) => !removed.includes(other));
  if (!row) return without(own);
  if (own.length > 0) {
    // Opening a game again does not move it up the list.
    const time = own.every(({ link }) => link === row.link) ? own[0].time : row.time;
    const lines = own.flatMap(({ privateLines = [] }) => privateLines);
    return [
      merged({ ...row, time }, own, { lines, notes: own[0].privateNotes, title: own[0].privateTitle }),
      ...without(own),
    ];
  }
  if (!isUnmodified) return [row, ...rows];
  const game = parseLink(row.link);
  const continued = continuedRow(rows, game);
  if (!continued) return isContained(rows, game) ? rows : [row, ...rows];
  const before = parseLink(continued.link);
  const [notes, title] = [
    [...notesOf(before), ...(continued.privateNotes ?? [])],
    before.tags?.Event ?? continued.privateTitle,
  ];
  return [
    merged({ ...row, sentMoves: "" }, [continued], { lines: allLinesOf(continued), notes, title }),
    ...without([continued]),
  ];
}

/** @param {Row[]} rows @param {Save[]} saves In their order. */
export const applySaves = (rows, saves) => latest(saves.reduce(applySave, latest(rows)));

/** What opens a row's game, with all that is private. @param {Row} row @returns {GameSource} */
export function sourceOfRow({ link, privateLines = [], privateNotes = [], privateTitle }) {
  const source = parseLink(link);
  const { lines = [], notes = [], tags = {} } = source;
  const addLine = (/** @type {string} */ moves) => lines.push({ from: { line: 0, depth: 0 }, turns: turnsOf(moves) });
  privateLines.forEach(addLine);
  for (const { moves, ...note } of privateNotes) {
    notes.push({ ...note, path: { line: moves ? addLine(moves) : 0, depth: turnsOf(moves).length } });
  }
  return { ...source, lines, notes, tags: privateTitle ? { ...tags, Event: privateTitle } : tags, storedLink: link };
}
