// What people paste, or choose as a file, that is the page's to read. The engine reads games and FENs.

import { openingOf } from "./address.js";

/** As Windows tools save it too. @param {ArrayBuffer} buffer */
export function decode(buffer) {
  const [first, second] = new Uint8Array(buffer);
  const isLittle = (first === 0xff && second === 0xfe) || (first > 0 && second === 0);
  const isBig = (first === 0xfe && second === 0xff) || (first === 0 && second > 0);
  return new TextDecoder(isLittle ? "utf-16le" : isBig ? "utf-16be" : "utf-8").decode(buffer);
}

/** The game of a link, whatever stands before its `#`, and in quotes or brackets too. @param {string} text */
export const linkedIn = (text) => openingOf(text.trim().match(/^[^\s#]*(#\S+?)["'`>]*$/)?.[1] ?? "");
