// Saves that wait in `localStorage` until a tab moves them into the database.

import { UNOPENED } from "./game-rows.js";
import { storageItem, storageKeys } from "./storage.js";

/** @import { Row, Save } from "./game-rows.js" */

const UNSAVED_PREFIX = "nebuta-unsaved:";
/** Stored data can also have all the games in one list under this key. */
const LIST_KEY = "nebuta-games-1";

/** @param {Omit<Row, "link" | "kind"> & { hash: string, kind?: Row["kind"] }} entry Of the list. @returns {Save} */
function saveOfEntry({ hash, kind, ...caption }) {
  // An entry with no kind leaves out `definition` only if its rules are the built-in ones.
  const isBuiltIn = !kind && caption.label !== UNOPENED && !hash.includes("&definition=");
  return { row: { ...caption, link: isBuiltIn ? `${hash}&builtin=1` : hash, kind: kind ?? "own" } };
}

/** A tab that closes cannot wait for a transaction, but `localStorage` is written at once. @param {Save[]} saves */
export function leaveSaves(saves) {
  const key = UNSAVED_PREFIX + crypto.getRandomValues(new Uint32Array(2)).join("-");
  if (saves.length > 0) storageItem(key).set(JSON.stringify(saves));
}

/** `remove` is for when the saves are in the database. @returns {{ saves: Save[], remove: () => void }[]} */
export function leftoverSaves() {
  return [...storageKeys(LIST_KEY), ...storageKeys(UNSAVED_PREFIX)].flatMap((key) => {
    const item = storageItem(key);
    const text = item.get();
    const remove = () => item.get() === text && localStorage.removeItem(key);
    try {
      const list = JSON.parse(text);
      return { saves: key === LIST_KEY ? list.map(saveOfEntry).reverse() : list, remove };
    } catch {
      // A damaged value stays as it is, and costs no other game.
      return [];
    }
  });
}
