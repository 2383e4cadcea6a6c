// The pieces, each drawn round the origin. Shapes and marks say all that their colours say. They need no style sheet,
// so they can stand outside the board as icons.

import { coloursOf } from "./colours.js";
import { svg } from "../dom.js";
import { corners, polygonPoints } from "./layout.js";

/** @import { Board, Piece, PieceKind } from "../engine/notation.js" */

const SHADOW = { fill: "#000", opacity: 0.25, transform: "translate(2 4)" };
const BODY = { class: "body", stroke: "#17130e", "stroke-width": 2.5, "stroke-linejoin": "round" };
const LIT = { class: "lit", fill: "#fff5d8", stroke: "#17130e66", "stroke-width": 1.5 };
const UNLIT = { class: "unlit", fill: "#000", "fill-opacity": 0.22 };
const NUMBER = { "font-weight": 700, "text-anchor": "middle", "dominant-baseline": "central" };

/** @param {Board} board @param {string} letter */
export const kindName = (board, letter) => board.pieces.find((kind) => kind.letter === letter)?.name ?? "piece";

/** @param {Board} board @param {Omit<Piece, "spot">} piece */
export const pieceName = (board, { team, letter }) => `${board.teams[team].name} ${kindName(board, letter)}`;

/** The variant's colours for a team, unless the page's CSS has others. @param {Board} board @param {number} team */
export function teamColours(board, team) {
  const [{ fill, textColour }, name] = [coloursOf(board.teams[team].colour), `--nebuta-team-${team + 1}`];
  return { fill: `var(${name}, ${fill})`, textColour: `var(${name}-marks, ${textColour})` };
}

/** A member is round and a captain a star. A bright one has a lit middle. @param {Board} board @param {number} team @param {boolean} isCaptain */
function hanetoPiece(board, team, isCaptain) {
  const { fill, textColour } = teamColours(board, team);
  const shape = (/** @type {import("../dom.js").Attributes} */ look) =>
    isCaptain
      ? svg("polygon", { points: polygonPoints(corners(16, (corner) => (corner % 2 ? 30 : 42))), ...look })
      : svg("circle", { r: 32, ...look });
  const isDark = board.teams[team].shade === "shadow";
  return [
    shape(SHADOW),
    shape({ ...BODY, fill }),
    svg("circle", { r: 20, ...(isDark ? UNLIT : LIT) }),
    svg("text", { ...NUMBER, "font-size": 27, fill: isDark ? textColour : "#22201c" }, [
      String(board.teams[team].player),
    ]),
  ];
}

/** Its size tells its kind. Player 2's have a cap and player 3's a band: a number would be taken for pips. @param {Board} board @param {number} team @param {PieceKind} kind */
function hexachessPiece(board, team, kind) {
  const [size, pips] = [board.pieces.indexOf(kind) + 1, kind.pips];
  const { fill, textColour } = teamColours(board, team);
  const [half, height, base] = [21 + 6 * size, 36 + 13 * size, 26];
  const apex = { x: 0, y: base - height };
  const feet = [
    { x: -half, y: base },
    { x: half * 0.62, y: base + 2 },
    { x: half + 2, y: base - 9 },
  ];
  /** The faces' stretch between two depths below the apex. @param {number} top @param {number} bottom */
  const stretch = (top, bottom) => {
    const at = (/** @type {number} */ depth) =>
      feet.map(({ x, y }) => ({ x: x * depth, y: apex.y + (y - apex.y) * depth }));
    return polygonPoints([...at(top), ...at(bottom).reverse()]);
  };
  const marks = [[], [stretch(0, 0.3)], [stretch(0.36, 0.5)]][(board.teams[team].player - 1) % 3];
  const dots = Array.from({ length: pips }, (_, pip) =>
    svg("circle", { cx: -half * 0.16 + (pip - (pips - 1) / 2) * 14.5, cy: base - 10, r: 5.2, fill: textColour }),
  );
  const numeral = svg(
    "text",
    { ...NUMBER, class: "pips", x: -half * 0.16, y: base - 11, "font-size": 22, fill: textColour },
    [String(pips)],
  );
  const points = polygonPoints([apex, ...feet]);
  return [
    svg("polygon", { points, ...SHADOW }),
    svg("polygon", { points, fill }),
    ...marks.map((points) => svg("polygon", { points, fill: textColour, opacity: 0.9 })),
    svg("polygon", { points: polygonPoints([apex, feet[1], feet[2]]), fill: "#000", opacity: 0.28 }),
    svg("polygon", { points, ...BODY, fill: "none" }),
    ...(pips > size ? [numeral] : dots),
  ];
}

/** @param {Board} board @param {number} team @param {string} letter */
export function pieceShape(board, team, letter) {
  const kind = board.pieces.find((kind) => kind.letter === letter);
  return svg(
    "g",
    { class: "piece-shape" },
    kind?.pips ? hexachessPiece(board, team, kind) : hanetoPiece(board, team, kind?.name === "captain"),
  );
}

/** A piece at the size of text. @param {Board} board @param {number} team @param {string} letter */
export function icon(board, team, letter) {
  const viewBox = board.game === "haneto" ? "-39 -39 78 78" : "-44 -54 88 88";
  return svg("svg", { viewBox, class: "badge", "aria-hidden": "true" }, [pieceShape(board, team, letter)]);
}

/** The piece that stands for a player. @param {Board} board @param {number} player */
export function badge(board, player) {
  const team = board.teams.findIndex((team) => team.player === player);
  const { letter } = board.pieces.reduce((most, kind) => (kind.pips > most.pips ? kind : most));
  return icon(board, team, letter);
}
