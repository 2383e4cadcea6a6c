// The protocol's replies and actions, and the FEN of a draft. Nothing here knows what is legal.

/**
 * @typedef {{ name: string, x: number, y: number, neighbours: string[] }} Cell
 * @typedef {{ letter: string, name: string, pips: number, slides: number[][], moves: string }} PieceKind
 * @typedef {{ by: "centre", centre_to_win: number } | { by: "pips", pips_to_win: number }} Win
 */

/**
 * @typedef {object} Team
 * @property {string} name
 * @property {string} colour
 * @property {"bright" | "shadow" | null} shade
 * @property {string[]} pieces
 * @property {string[]} start
 * @property {string[]} drop
 * @property {number} player
 * @property {number} side
 */

/**
 * The answer to `query board`.
 * @typedef {object} Board
 * @property {string} variant
 * @property {string} game
 * @property {number} players
 * @property {number} sides
 * @property {Cell[]} cells
 * @property {Cell[]} bridged
 * @property {string[]} centre
 * @property {PieceKind[]} pieces
 * @property {Team[]} teams
 * @property {Win} win
 * @property {number} quiet_limit
 * @property {number} repetitions
 * @property {{ turns: number, draws: number, words: string } | null} outlook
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
 * @property {Piece[]} pieces
 * @property {Record<string, number>} drops For the cell of each legal drop, the team (from 1) whose captain enters.
 * @property {string[]} jumped The cells whose pieces may still be relocated.
 * @property {number[]} pips What each player has captured.
 * @property {boolean[]} canWin For each side.
 * @property {number} quiet The turns since the last drop or capture.
 */

/**
 * @typedef {number[]} Chances Each side's to win, in thousandths; the rest is the draw.
 * @typedef {{ rank: number, depth: number, score: { cp: number } | { mate: number }, chances: Chances, turns: string[] }} PvLine
 * @typedef {{ best: string, chances: Chances, loss: number, label: "inaccuracy" | "mistake" | "blunder" | null }} Judgment
 * @typedef {{ team: number, letter: string, spot: string }} Piece A spot is where a piece can be: a cell, or its team's hand (pocket).
 * @typedef {{ from: string, to: string }} Move
 */

/** @param {number} team */
export const handOf = (team) => `hand-${team + 1}`;

/** @param {string} spot */
export const isHand = (spot) => spot.startsWith("hand-");

/** The letter of the piece that a team starts with in hand. @param {Team} team @returns {string | undefined} */
export const handPieceOf = (team) => team.pieces[team.start.length];

/** @param {{ team: number, letter: string, cell: string | null }} piece As a reply has it. @returns {Piece} */
export const pieceOf = ({ team, letter, cell }) => ({ team: team - 1, letter, spot: cell ?? handOf(team - 1) });

/** @param {import("./connection.js").Reply} reply */
export const statusOf = ({ last, pieces, can_win, ...rest }) =>
  /** @type {Status & { type: string }} */ ({
    ...rest,
    last: last ?? "",
    pieces: pieces.map(pieceOf),
    canWin: can_win,
  });

/** @param {Board} board @param {{ pieces: Piece[], player: number, pips: string[] }} position */
export function fenOf(board, { pieces, player, pips }) {
  const lists = board.teams.map((_, team) =>
    pieces.filter((piece) => piece.team === team && !isHand(piece.spot)).map(({ letter, spot }) => letter + spot),
  );
  return `${lists.map((list) => list.sort().join() || "-").join("/")} ${player} ${pips.join() || "-"}`;
}

/** The pieces after a move, which takes the place of whatever stood there. @param {Piece[]} pieces @param {Move} move */
export const applyMove = (pieces, { from, to }) =>
  pieces.filter(({ spot }) => spot !== to).map((piece) => (piece.spot === from ? { ...piece, spot: to } : piece));

/** What is equal for equal positions. @param {Status} status */
export const positionKey = (status) => status.fen.split(" ", 3).join(" ");

/** What the actions move, in their order. @param {{ drops: Status["drops"] }} before @param {readonly string[]} actions @returns {Move[]} */
export function movesOf({ drops }, actions) {
  return actions.flatMap((action) => {
    const [, from, to] = action.match(/^(@|[a-z]\d+)([a-z]\d+)$/) ?? [];
    return from ? [{ from: from === "@" ? handOf(drops[to] - 1) : from, to }] : [];
  });
}

/** @param {{ drops: Status["drops"] }} before @param {string} turn */
export const movesInTurn = (before, turn) => movesOf(before, turn.split(","));

/** @param {Move} move */
export const actionOf = ({ from, to }) => `${isHand(from) ? "@" : from}${to}`;

/** The side that a result names, or 0. @param {string} result */
export const winnerOf = (result) => Number(result.match(/^p(\d)win$/)?.[1] ?? 0);
