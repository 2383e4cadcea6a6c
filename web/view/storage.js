// What the browser keeps between visits. Where it forbids that, or is full, a value lasts as long as the page.

/** @type {Map<string, string>} */
const unsaved = new Map();

/** @param {string} key */
export function recall(key) {
  try {
    return unsaved.get(key) ?? localStorage.getItem(key) ?? "";
  } catch {
    return "";
  }
}

/** @param {string} key @param {string} value */
export function remember(key, value) {
  try {
    localStorage.setItem(key, value);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}
