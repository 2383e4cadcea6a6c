// Turns what people paste, or choose as a file, into a game for `position`.

import { openingOf } from "./address.js";

/** @import { Opening } from "./table.js" */

/** As Windows tools save it too. @param {ArrayBuffer} buffer */
export function decode(buffer) {
  const [first, second] = new Uint8Array(buffer);
  const isLittle = (first === 0xff && second === 0xfe) || (first > 0 && second === 0);
  const isBig = (first === 0xfe && second === 0xff) || (first === 0 && second > 0);
  return new TextDecoder(isLittle ? "utf-16le" : isBig ? "utf-16be" : "utf-8").decode(buffer);
}

/**
 * The readings of a text, the likeliest first. A FEN does not name its variant, so it gets one for each.
 * @param {string} text
 * @param {string} present The variant on the board.
 * @param {string[]} variants
 * @returns {Opening[]}
 */
export function readingsOf(text, present, variants) {
  const linked = openingOf(text.trim().match(/^(?:https?:\/\/\S*?)?(#\S+)$/)?.[1] ?? "");
  if (linked) return [linked];

  const bare = text.replace(/(^|\s)#.*/g, " ").trim();
  const words = bare
    .replace(/^["'`]+|["'`]+$/g, "")
    .toLowerCase()
    .split(/\s+/);
  // The output of `nebuta play` ends with its game.
  const game = words.slice(words.lastIndexOf("position") + 1);
  if (game[0] === "response") game.shift();
  const rest = game.join(" ");

  const inVariant = (/** @type {string} */ variant, start = "") => `variant ${variant} ${start} ${rest}`;
  const inEvery = (start = "") => [...new Set([present, ...variants])].map((variant) => inVariant(variant, start));
  let games = [inVariant(present, game[0] === "moves" ? "startpos" : "startpos moves")];
  if (game[0] === "variant") games = [rest];
  else if (game[0] === "startpos") games = [inVariant(present)];
  else if (game[0] === "fen") games = inEvery();
  else if (rest.includes("/")) games = inEvery("fen");
  // Nobody plays on until the user seats an engine.
  return games.map((game) => ({ game, seats: [] }));
}
