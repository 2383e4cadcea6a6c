// Reads the protocol's replies. Nothing here knows what is legal.

/**
 * @typedef {{ name: string, x: number, y: number, neighbours: string[] }} Cell
 * @typedef {{ name: string, colour: string, pieces: string[], start: string[], player: number, side: number }} Team
 * @typedef {{ letter: string, name: string, pips: number }} Kind
 * @typedef {{ by: "centre", centre_to_win: number } | { by: "pips", pips_to_win: number }} Win
 */

/**
 * The answer to `query board`.
 * @typedef {object} Board
 * @property {string} variant
 * @property {string} game
 * @property {number} players
 * @property {number} sides
 * @property {Cell[]} cells
 * @property {string[]} centre
 * @property {Kind[]} pieces
 * @property {Team[]} teams
 * @property {Win} win
 * @property {number} quiet_limit
 * @property {number} repetitions
 */

/**
 * @typedef {object} Status
 * @property {number} player
 * @property {string} phase
 * @property {string} result
 * @property {string} reason
 * @property {string} last Empty before the first turn.
 * @property {string} fen
 * @property {string[]} legal
 */

/**
 * @typedef {{ rank: number, depth: number, nps: number, unit: string, score: number, turns: string[] }} Line
 * @typedef {{ team: number, letter: string, spot: string }} Piece Its spot is a cell, or its team's hand.
 * @typedef {{ from: string, to: string }} Shift
 */

/** @param {string[]} words @param {string} key */
const after = (words, key) => words.slice(words.indexOf(key) + 1);

/** @param {string} list */
const items = (list) => (list === "-" ? [] : list.split(","));

/** @param {string} reply @returns {Status} */
export function parseStatus(reply) {
  // A variant may be called `fen` or `legal`, so its name is left out.
  const words = reply.split(" ").slice(3);
  const [player, phase, result, reason, last] = ["player", "phase", "result", "reason", "last"].map(
    (key) => after(words, key)[0],
  );
  const fen = after(words, "fen").slice(0, 5).join(" ");
  return { player: Number(player), phase, result, reason, last: items(last).join(), fen, legal: after(words, "legal") };
}

/** The answer to `query game`. @param {string} reply */
export function parseGame(reply) {
  const words = reply.split(" ").slice(3);
  return { fen: after(words, "fen").slice(0, 5).join(" "), turns: after(words, "moves") };
}

/** @param {string} reply @returns {Line | null} Null for an `info` with no line of play. */
export function parseInfo(reply) {
  const words = reply.split(" ");
  if (words[1] !== "depth" || !words.includes("pv")) return null;
  const [rank, depth, nps] = ["multipv", "depth", "nps"].map((key) => Number(after(words, key)[0]));
  const [unit, score] = after(words, "score");
  return { rank, depth, nps, unit, score: Number(score), turns: after(words, "pv") };
}

/** @param {number} team */
export const handOf = (team) => `hand-${team + 1}`;

/** @param {string} spot */
export const isHand = (spot) => spot.startsWith("hand-");

/** The letter of the piece that a team starts with in hand. @param {Team} team @returns {string | undefined} */
export const heldBy = (team) => team.pieces[team.start.length];

/** All the pieces, those in hand too. @param {Board} board @param {string} fen @returns {Piece[]} */
export function piecesOf(board, fen) {
  const lists = fen.split(" ")[0].split("/");
  return lists.flatMap((list, team) => {
    const placed = items(list).map((item) => ({ team, letter: item[0], spot: item.slice(1) }));
    const letter = heldBy(board.teams[team]);
    const isInHand = letter && !placed.some((piece) => piece.letter === letter);
    return isInHand ? [...placed, { team, letter, spot: handOf(team) }] : placed;
  });
}

/** @param {Status} status */
export const jumpedCells = (status) => (status.phase === "relocate" ? items(status.fen.split(" ")[2]) : []);

/** Each player's captured pips. @param {Status} status */
export const capturedPips = (status) => items(status.fen.split(" ")[2]).map(Number);

/** What the actions move, in their order. @param {Board} board @param {string[]} actions @returns {Shift[]} */
export function shiftsOf(board, actions) {
  return actions.flatMap((action) => {
    const [, from, to] = action.match(/^(@|[a-z]\d+)([a-z]\d+)$/) ?? [];
    if (from !== "@") return from ? [{ from, to }] : [];
    return [{ from: handOf(board.teams.findIndex((team) => team.start.includes(to))), to }];
  });
}

/** @param {Shift} shift */
export const actionOf = ({ from, to }) => `${isHand(from) ? "@" : from}${to}`;

/** The side that a result names, or 0. @param {string} result */
export const winnerOf = (result) => Number(result.match(/^p(\d)win$/)?.[1] ?? 0);
