// The pieces, each drawn round the origin. Shapes and marks say all that their colours say.

import { coloursOf } from "./colours.js";
import { svg } from "./dom.js";
import { corners, polygonPoints } from "./layout.js";

/** @import { Board, PieceKind } from "../engine/notation.js" */

/** A member is round and a captain a star. A bright one has a lit middle. @param {Board} board @param {number} team @param {boolean} isCaptain */
function hanetoPiece(board, team, isCaptain) {
  const { fill, textColour } = coloursOf(board.teams[team].colour);
  const shape = (/** @type {import("./dom.js").Attributes} */ look) =>
    isCaptain
      ? svg("polygon", { points: polygonPoints(corners(16, (corner) => (corner % 2 ? 30 : 42))), ...look })
      : svg("circle", { r: 32, ...look });
  const isDark = board.teams[team].shade === "shadow";
  return [
    shape({ class: "shadow" }),
    shape({ class: "body", fill }),
    svg("circle", { r: 20, class: isDark ? "unlit" : "lit" }),
    svg("text", { class: "number", fill: isDark ? textColour : "#22201c" }, [String(board.teams[team].player)]),
  ];
}

/** Its size tells its kind. Player 2's have a cap and player 3's a band: a number would be taken for pips. @param {Board} board @param {number} team @param {PieceKind} kind */
function hexachessPiece(board, team, kind) {
  const [size, pips] = [board.pieces.indexOf(kind) + 1, kind.pips];
  const { fill, textColour } = coloursOf(board.teams[team].colour);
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
  const numeral = svg("text", { x: -half * 0.16, y: base - 11, class: "number pips", fill: textColour }, [
    String(pips),
  ]);
  const points = polygonPoints([apex, ...feet]);
  return [
    svg("polygon", { points, class: "shadow" }),
    svg("polygon", { points, fill }),
    ...marks.map((points) => svg("polygon", { points, fill: textColour, class: "mark" })),
    svg("polygon", { points: polygonPoints([apex, feet[1], feet[2]]), class: "far-face" }),
    svg("polygon", { points, class: "body", fill: "none" }),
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
