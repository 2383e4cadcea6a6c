// Small values in the browser's Web Storage. Where that is blocked or full, a value lasts as long as the page.

/** @typedef {ReturnType<typeof storageItem>} StorageItem */

/** @param {string} key @param {"localStorage" | "sessionStorage"} area The second belongs to one tab. */
export function storageItem(key, area = "localStorage") {
  /** @type {string | undefined} */
  let unsaved;
  return {
    get() {
      try {
        return unsaved ?? window[area].getItem(key) ?? "";
      } catch {
        return "";
      }
    },
    /** Returns whether it was stored. @param {string} value */
    set(value) {
      try {
        window[area].setItem(key, value);
        unsaved = undefined;
      } catch {
        unsaved = value;
      }
      return unsaved === undefined;
    },
  };
}

/** The keys in `localStorage` that begin with a prefix. @param {string} prefix */
export function storageKeys(prefix) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  } catch {
    return [];
  }
}
