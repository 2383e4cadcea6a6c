// Builds elements. Text only ever goes in as text.

/** @typedef {Record<string, string | number>} Attributes */

/** @template {Element} T @param {T} element @param {Attributes} attributes @param {(Node | string)[]} children */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  for (const child of children) element.append(child);
  return element;
}

/** @template {keyof HTMLElementTagNameMap} K @param {K} tag @param {Attributes} attributes @param {(Node | string)[]} children */
export const html = (tag, attributes = {}, children = []) => fill(document.createElement(tag), attributes, children);

/** @template {keyof SVGElementTagNameMap} K @param {K} tag @param {Attributes} attributes @param {(Node | string)[]} children */
export const svg = (tag, attributes = {}, children = []) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @template {Element} T @param {string} id @param {new () => T} type @returns {T} */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`index.html has no ${type.name} #${id}`);
  return element;
}

/** @param {string} id */
export const button = (id) => byId(id, HTMLButtonElement);

/** Gives buttons their effects, by id. One that is shown as disabled has none. @param {Record<string, () => unknown>} effects */
export function onClick(effects) {
  for (const [id, effect] of Object.entries(effects)) {
    button(id).addEventListener("click", () => button(id).getAttribute("aria-disabled") === "true" || effect());
  }
}

/** Writing the same text again would make a screen reader repeat it. @param {string} id @param {string} text */
export function setText(id, text) {
  const element = byId(id, HTMLElement);
  if (element.textContent !== text) element.textContent = text;
}

/** Returns a test of whether its arguments differ from the last call's. */
export function changeDetector() {
  /** @type {unknown[]} */
  let before = [];
  return (/** @type {unknown[]} */ ...now) => {
    const hasChanged = now.some((value, index) => value !== before[index]);
    before = now;
    return hasChanged;
  };
}
