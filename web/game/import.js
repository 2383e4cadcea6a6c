// What people paste, or choose as a file.

import { withOwnEngine } from "../engine/engine.js";
import { hasServerRules } from "./state.js";

/** @import { Variant } from "../engine/engine.js" */
/** @import { State } from "./state.js" */

/**
 * Null if it cannot be read. Unlike `File.text`, a reader follows the mark of UTF-16. As in the protocol, NULs are dropped.
 * @param {File} file @returns {Promise<string | null>}
 */
export function textOf(file) {
  const reader = new FileReader();
  reader.readAsText(file);
  return new Promise((resolve) => {
    reader.onloadend = () => resolve(reader.result?.toString().replaceAll("\0", "") ?? null);
  });
}

/** Whether it has control characters that no text has, as a picture does. @param {string} text */
export const isBinary = (text) => /[\cA-\cH]/.test(text);

/** One of these shows that a word is the rest of a link, and not the text after it. */
const LINK_SIGNS = /[+&=%]/;
/** The rest of a turn, or of a list of them. */
const REST_OF_TURNS = /^,?(@?[a-z]?\d|done\b|pass\b)/;

/** Whether a word goes on with the link before it. @param {string} link @param {string} word @param {boolean} isAlone On its line. */
function continuesLink(link, word, isAlone) {
  if (word.includes("#")) return false;
  if (LINK_SIGNS.test(word) || LINK_SIGNS.test(link.slice(-1))) return true;
  return REST_OF_TURNS.test(word) && (isAlone || link.endsWith(",") || word.startsWith(","));
}

/** The words of a text, with a link that a mail program has broken over lines as one. @param {string} text */
function wordsOf(text) {
  /** @type {string[]} */
  const words = [];
  let isInLink = false;
  for (const line of text.replace(/[\u00ad\u200b]/g, "").split(/[\r\n]+/)) {
    const parts = line.split(/[\s"`<>]|\]\(/).filter(Boolean);
    const lastOfLink = parts.findLastIndex((word) => !word.includes("#") && /&\w+=|\d\+[@a-z]/.test(word));
    for (const [index, word] of parts.entries()) {
      const link = words[words.length - 1];
      if (isInLink && index === 0 && continuesLink(link, word, parts.length === 1)) {
        words[words.length - 1] += word;
      } else if (isInLink && !word.includes("#") && index <= lastOfLink) {
        // A `+` may have become a space.
        words[words.length - 1] += `+${word}`;
      } else {
        words.push(word);
        isInLink = word.includes("#");
      }
    }
  }
  return words;
}

/** The first link to the board in a text, from its `#` on, and without the punctuation that follows it. @param {string} text */
export function linkIn(text) {
  // A link in a PGN or in a record is a part of that.
  if (/^\s*(\[\w+\s+["“]|\{)/m.test(text)) return undefined;
  const links = wordsOf(text).flatMap((word) => word.match(/#.*/) ?? []);
  return links.find((link) => /[#&;](variant|puzzle)=/.test(link))?.match(/^.*[^.,;:!?'’”»*)\]}]/)?.[0];
}

/** Reads by the rules on the board, and if they are not the server's and refuse the text, by the server's alone. @param {State} state @param {string} text */
export async function readGames(state, text) {
  const { game, serverVariants } = state;
  const readIn = (/** @type {Variant} */ { board, definition }) =>
    withOwnEngine((engine) => engine.read({ variant: board.variant, definition }, "readgames", text));
  return readIn(game.variant).catch((error) => {
    if (hasServerRules(state)) throw error;
    return readIn(serverVariants.get(game.board.variant) ?? [...serverVariants.values()][0]);
  });
}
