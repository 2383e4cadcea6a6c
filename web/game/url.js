// Keeps the page's URL in step with the game.

import { linkOf } from "./links.js";

/** @import { Node } from "./game.js" */
/** @import { Snapshot } from "./state.js" */
/** @import { StorageItem } from "./storage.js" */

/** Browsers refuse to change the URL many times a second, as holding an arrow key would. */
const STEP_DELAY_MS = 350;

export class UrlSync {
  #timer = 0;
  /** The URL that stands for the game on the board. Any other is never written over. */
  #own = "";
  /** @type {{ game: Snapshot["game"], version: number, current: Node } | null} */
  #written = null;
  #unwritten;

  /** @param {StorageItem} unwritten For the URL that is there, and the one that should be, until that is written. */
  constructor(unwritten) {
    this.#unwritten = unwritten;
  }

  /** What the URL says, or would say if the browser had taken the last change. */
  get hash() {
    const [stale, wanted] = this.#unwritten.get().split(" ");
    return wanted && stale === location.hash ? wanted : location.hash;
  }

  /** @param {Snapshot} snapshot @param {boolean} isInUrl Whether the game has just been opened from the URL. */
  write(snapshot, isInUrl) {
    const { game, current } = snapshot;
    const before = this.#written;
    const replaces = isInUrl || !location.hash || (before?.game === game && location.hash === this.#own);
    const hash = linkOf(snapshot);
    const store = () => {
      try {
        if (hash !== location.hash) history[replaces ? "replaceState" : "pushState"](null, "", hash);
      } catch {
        // Some browsers throw, and Chromium refuses silently.
      }
      const isRefused = location.hash !== hash;
      this.#own = location.hash;
      this.#unwritten.set(isRefused ? `${location.hash} ${hash}` : "");
      if (isRefused) this.#timer = setTimeout(store, STEP_DELAY_MS);
    };
    clearTimeout(this.#timer);
    this.#written = { game, version: game.version, current };
    const isStep = before?.game === game && before.version === game.version && before.current !== current;
    if (!isStep) return store();
    this.#unwritten.set(`${location.hash} ${hash}`);
    this.#timer = setTimeout(store, STEP_DELAY_MS);
  }

  /** Whether the user has gone to a URL that the page does not show yet. */
  get isAhead() {
    return !this.#written || location.hash !== this.#own;
  }

  /** Calls back when the user goes to another URL. @param {() => void} onChange */
  watch(onChange) {
    addEventListener("hashchange", () => {
      clearTimeout(this.#timer);
      onChange();
    });
  }
}
