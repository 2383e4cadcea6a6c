// What the board shows and offers, given a status and the element's properties.

import { isHand, movesInTurn, movesOf, pieceOf } from "../engine/notation.js";
import { pieceName } from "./pieces.js";

/** @import { Board, Move, Piece } from "../engine/notation.js" */
/** @import { BoardProperties, BoardStatus } from "./element.js" */

/**
 * @typedef {object} Shaft One arrow, as it is drawn.
 * @property {string} from
 * @property {string} to
 * @property {number} [rank] Its turn's, from 1. An arrow of the author's own has none.
 * @property {string} [colour]
 * @property {boolean} [dashed]
 */

/**
 * @typedef {object} Scene
 * @property {Board} board
 * @property {BoardStatus} status
 * @property {Piece[]} pieces
 * @property {Move[]} turn What has moved in the last turn, which may still be open.
 * @property {readonly Move[]} lastMoves What is marked as just played.
 * @property {Move[]} legalMoves
 * @property {string[]} movable The spots whose pieces can be picked up.
 * @property {string} buttonAction `done` or `pass` if it is legal, since neither has a piece to move.
 * @property {Shaft[]} arrows
 * @property {number} orientation
 * @property {boolean} isFlipped
 * @property {"play" | "view" | "edit"} mode
 */

/** A drop is a whole turn, so its captain still stands where it entered. @param {BoardStatus} status @param {Piece[]} pieces */
function lastTurn({ last }, pieces) {
  const drops = Object.fromEntries(pieces.map(({ spot, team }) => [spot, team + 1]));
  return movesInTurn({ drops }, last ?? "");
}

/** @param {BoardProperties["arrows"]} arrows @param {BoardStatus} status @returns {Shaft[]} */
function shaftsOf(arrows, status) {
  const turns = arrows.filter((arrow) => typeof arrow === "string");
  const ranked = turns.flatMap((turn, index) =>
    movesInTurn(status, turn)
      .slice(0, index === 0 ? undefined : 1)
      .map((move, step) => ({ ...move, rank: index + 1, dashed: step > 0 || status.phase === "relocate" })),
  );
  return [...ranked, ...arrows.filter((arrow) => typeof arrow !== "string").filter(Boolean)];
}

/** @param {Board} board @param {BoardStatus} status @param {BoardProperties} properties @returns {Scene} */
export function sceneOf(board, status, { arrows, lastMoves, orientation, flipped, viewOnly, editable }) {
  const mode = viewOnly ? "view" : editable ? "edit" : "play";
  const [pieces, legal] = [status.pieces.map(pieceOf), mode === "play" ? status.legal : []];
  const [turn, legalMoves] = [lastTurn(status, pieces), movesOf(status, legal)];
  // A piece that is stuck can be picked up too, so that the page can say why it cannot go where it is put.
  const isOwn = (/** @type {Piece} */ { team }) =>
    legal.length > 0 && status.phase === "move" && board.teams[team].player === status.player;
  const isMovable = (/** @type {Piece} */ piece) =>
    mode === "edit" || isOwn(piece) || legalMoves.some(({ from }) => from === piece.spot);
  return {
    board,
    status,
    pieces,
    turn,
    lastMoves: lastMoves ?? turn,
    legalMoves,
    movable: pieces.filter(isMovable).map(({ spot }) => spot),
    buttonAction: legal.find((action) => action === "done" || action === "pass") ?? "",
    arrows: shaftsOf(arrows, status),
    orientation: board.teams.some(({ player }) => player === orientation) ? orientation : 1,
    isFlipped: flipped,
    mode,
  };
}

/** For a screen reader. @param {Scene} scene */
export function describeTurn({ board, status, pieces, turn }) {
  const moves = turn.map(({ from, to }) => {
    const piece = pieces.find(({ spot }) => spot === to);
    return `${piece ? pieceName(board, piece) : "piece"} from ${isHand(from) ? "hand" : from} to ${to}.`;
  });
  const task = status.phase === "relocate" ? "may relocate a jumped piece" : "is to move";
  const next = status.phase === "over" ? "The game is over." : `Player ${status.player} ${task}.`;
  return [...(status.last === "pass" ? ["Pass."] : moves), next].join(" ");
}
