// The puzzles that have been solved in this browser.

import { storageItem, storageKeys } from "./storage.js";

/** Each puzzle has a key of its own, so that no tab can write over another's. */
const PREFIX = "nebuta-solved:";
/** Stored data can also have them in one list, separated by spaces. */
const list = storageItem("nebuta-solved-1");
/** @type {Set<string>} */
const solvedHere = new Set();

/** Their ids. */
export const solvedPuzzles = () =>
  new Set([...list.get().split(" "), ...storageKeys(PREFIX).map((key) => key.slice(PREFIX.length)), ...solvedHere]);

/** Returns whether it was stored. @param {string} id */
export function markSolved(id) {
  solvedHere.add(id);
  return storageItem(PREFIX + id).set("1");
}
