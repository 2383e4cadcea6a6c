// A toast: a message that goes away after a while, or at a click.

import { button, byId, setText } from "../dom.js";

const SHOWN_MS = 12_000;
const box = byId("notice-box", HTMLElement);
let timer = 0;

box.addEventListener("click", () => notify(""));

/**
 * @param {string} notice Empty to take the last one away.
 * @param {{ isError?: boolean, offer?: { label: string, effect: () => void } }} [options]
 */
export function notify(notice, { isError = true, offer } = {}) {
  setText("notice", notice);
  box.classList.toggle("error", isError);
  Object.assign(button("notice-offer"), {
    hidden: !offer,
    textContent: offer?.label,
    onclick(/** @type {Event} */ event) {
      event.stopPropagation();
      notify("");
      offer?.effect();
    },
  });
  clearTimeout(timer);
  if (notice) timer = setTimeout(() => notify(""), SHOWN_MS);
}

/** An error is out of date once the state changes. */
export function clearError() {
  if (box.classList.contains("error")) notify("");
}
