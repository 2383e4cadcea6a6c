// The table in the page's address. Links that people keep must open in every later release.

import { FULL_SKILL } from "./thinker.js";

/** @import { Billing } from "./game.js" */
/** @import { Opening, Seat, View } from "./table.js" */

const PERSON = "you";

/** @param {string} word @returns {Seat} */
const seatOf = (word) => (/^\d+$/.test(word) ? Math.min(Number(word), FULL_SKILL) : null);

/** @param {string} hash @returns {Opening | null} */
export function openingOf(hash) {
  const values = new URLSearchParams(hash.replace(/^#/, ""));
  const [variant, fen, at, reason] = ["variant", "fen", "at", "reason"].map((key) => values.get(key));
  if (!variant) return null;
  /** @type {Billing | null} */
  const billing = reason ? { names: values.getAll("name"), result: values.get("result") ?? "none", reason } : null;
  return {
    game: `variant ${variant} ${fen ? `fen ${fen}` : "startpos"} moves ${values.get("moves") ?? ""}`,
    seats: values.get("seats")?.split(",").map(seatOf),
    at: at && /^\d+$/.test(at) ? Number(at) : undefined,
    billing,
    switches: { isPaused: values.has("paused"), isAnalysing: values.has("analysis"), isFlipped: values.has("flipped") },
  };
}

/** @param {View} view */
export function hashOf({ game, at, seats, isPaused, isAnalysing, isFlipped }) {
  const values = new URLSearchParams({ variant: game.board.variant });
  values.set("seats", seats.map((level) => level ?? PERSON).join());
  if (game.frames[0].fen !== game.usualFen) values.set("fen", game.frames[0].fen);
  if (game.length > 0) values.set("moves", game.turns().join(" "));
  if (at < game.length) values.set("at", String(at));
  if (game.billing) {
    for (const name of game.billing.names) values.append("name", name);
    values.set("result", game.billing.result);
    values.set("reason", game.billing.reason);
  }
  for (const [key, isOn] of Object.entries({ paused: isPaused, analysis: isAnalysing, flipped: isFlipped })) {
    if (isOn) values.set(key, "1");
  }
  // These three need no escape in a fragment, and a link is easier to read with them.
  return `#${String(values).replace(/%2C|%2F|%40/g, decodeURIComponent)}`;
}

/** Browsers refuse to change the address many times a second, as holding an arrow key would. */
const STEP_DELAY_MS = 350;

export class Address {
  #timer = 0;
  /** @type {View | null} */
  #written = null;

  /** @param {View} view @param {boolean} keepsOld Whether the Back button should lead to what was there. */
  write(view, keepsOld) {
    const before = this.#written;
    const store = () => {
      const hash = hashOf(view);
      if (hash === location.hash) return;
      try {
        history[keepsOld && location.hash ? "pushState" : "replaceState"](null, "", hash);
      } catch {
        this.#timer = setTimeout(store, STEP_DELAY_MS);
      }
    };
    clearTimeout(this.#timer);
    this.#written = view;
    if (before?.game === view.game && before.at !== view.at) this.#timer = setTimeout(store, STEP_DELAY_MS);
    else store();
  }

  /** Calls back when the user goes to another address. @param {() => void} onChange */
  watch(onChange) {
    addEventListener("hashchange", () => {
      clearTimeout(this.#timer);
      onChange();
    });
  }
}
