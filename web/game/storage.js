// What the browser keeps between visits. Where it forbids that, or is full, a value lasts as long as the page.

/** @param {string} key @param {"localStorage" | "sessionStorage"} where The second is one tab's own. */
export function storageItem(key, where = "localStorage") {
  /** @type {string | undefined} */
  let unsaved;
  return {
    get() {
      try {
        return unsaved ?? window[where].getItem(key) ?? "";
      } catch {
        return "";
      }
    },
    set(/** @type {string} */ value) {
      try {
        window[where].setItem(key, value);
        unsaved = undefined;
      } catch {
        unsaved = value;
      }
    },
  };
}
