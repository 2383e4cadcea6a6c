// What people paste, or choose as a file.

import { unknownVariant } from "./load.js";
import { hasServerRules } from "./state.js";

/** @import { Engine, Variant } from "../engine/engine.js" */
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

/** The first link to the board in a text, from its `#` on, and without the punctuation that follows it. @param {string} text */
export function linkIn(text) {
  const words = text.split(/[\s"`<>]|\]\(/).flatMap((word) => word.match(/#.*/) ?? []);
  return words.find((word) => /[#&;](variant|puzzle)=/.test(word))?.match(/^.*[^.,;:!?'’”»*)\]}]/)?.[0];
}

/**
 * Reads a game by the rules on the board, and if they are not the server's and refuse it, by the server's alone.
 * @param {Engine} engine @param {State} state @param {string} text
 */
export async function readGame(engine, state, text) {
  const { game, serverVariants } = state;
  const readIn = async (/** @type {Variant} */ present) => {
    const reading = await engine.read({ variant: present.board.variant, definition: present.definition }, text);
    // The engine also knows those that earlier games brought.
    const variants = reading.variants.filter((name) => name === present.board.variant || serverVariants.has(name));
    if (variants.length === 0) throw unknownVariant(reading.variants[0]);
    return { ...reading, variants, present };
  };
  return readIn(game.variant).catch((error) => {
    if (hasServerRules(state)) throw error;
    return readIn(serverVariants.get(game.board.variant) ?? [...serverVariants.values()][0]);
  });
}
