// A passing message at the top of the page.

import { part, setText } from "./dom.js";

const SHOWN_MS = 12_000;
let timer = 0;

/** @param {string} notice Empty to take the last one away. */
export function notify(notice, isFault = true) {
  setText("notice", notice);
  part("notice", HTMLElement).classList.toggle("fault", isFault);
  clearTimeout(timer);
  timer = setTimeout(() => setText("notice", ""), SHOWN_MS);
}
