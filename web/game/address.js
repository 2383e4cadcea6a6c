// The table in the page's address. Links that people keep must open in every later release.

import { isServed } from "./state.js";
import { FULL_SKILL } from "./thinker.js";

/** @import { Node } from "./game.js" */
/** @import { Opening, Place } from "./opening.js" */
/** @import { Seat, View } from "./state.js" */

const PERSON = "you";

/** @param {string} word @returns {Seat} */
const seatOf = (word) => (/^\d+$/.test(word) ? Math.min(Number(word), FULL_SKILL) : null);

/** `5` is the game after five turns, and `2.5` is side line 2 then. @param {string} [word] @returns {Place | undefined} */
function placeOf(word = "") {
  const [, line = 0, depth] = word.match(/^(?:(\d+)\.)?(\d+)$/) ?? [];
  return depth ? { line: Number(line), depth: Number(depth) } : undefined;
}

/** @param {string} hash @returns {Opening | null} */
export function openingOf(hash) {
  const values = new URLSearchParams(hash.replace(/^#/, ""));
  const {
    variant,
    definition,
    fen,
    moves,
    seats,
    at,
    result = "none",
    reason,
    ended,
    ...rest
  } = Object.fromEntries(values);
  if (!variant) return null;
  const lines = values.getAll("line").map((line) => {
    const [from, ...turns] = line.trim().split(/\s+/);
    return { from: placeOf(from) ?? { line: -1, depth: 0 }, turns };
  });
  const forfeit = rest.forfeit ? { side: Number(rest.forfeit), detail: rest.detail ?? "" } : undefined;
  return {
    ...{ variant, definition, fen, moves, lines },
    at: placeOf(at),
    seats: seats?.split(",").map(seatOf),
    names: values.getAll("name"),
    ending: reason ? { result, reason, forfeit } : undefined,
    endingAt: placeOf(ended),
    switches: { isPaused: "paused" in rest, isAnalysing: "analysis" in rest, isFlipped: "flipped" in rest },
  };
}

/** @param {View} view */
export function hashOf(view) {
  const { game, at, seats, isPaused, isAnalysing, isFlipped } = view;
  const { variant, root, end } = game;
  const values = new URLSearchParams({
    variant: game.board.variant,
    seats: seats.map((level) => level ?? PERSON).join(),
  });
  const turnsOf = (/** @type {Node[]} */ line) => line.map(({ status }) => status.last).join(" ");
  if (root.status.fen !== variant.usualFen) values.set("fen", root.status.fen);
  if (end !== root) values.set("moves", turnsOf(game.lineFrom(root).slice(1)));

  /** @type {Map<Node, string>} */
  const places = new Map();
  const lines = [game.lineFrom(root)];
  for (const [number, line] of lines.entries()) {
    for (const node of line) {
      places.set(node, number > 0 ? `${number}.${node.depth}` : String(node.depth));
      for (const side of game.linesOff(node)) {
        lines.push(side);
        values.append("line", `${places.get(node)} ${turnsOf(side)}`);
      }
    }
  }
  if (at !== end) values.set("at", places.get(at) ?? "");

  for (const name of game.names) values.append("name", name);
  const [last, place = ""] = [...places].find(([{ ending, status }]) => ending && ending !== status) ?? [];
  if (last?.ending) {
    const { result, reason, forfeit } = last.ending;
    const facts = { result, reason, forfeit: forfeit?.side, detail: forfeit?.detail, ended: last !== end && place };
    for (const [key, fact] of Object.entries(facts)) if (fact) values.set(key, String(fact));
  }
  for (const [key, isOn] of Object.entries({ paused: isPaused, analysis: isAnalysing, flipped: isFlipped })) {
    if (isOn) values.set(key, "1");
  }
  if (variant.definition !== variant.builtIn || !isServed(view)) values.set("definition", variant.definition);
  // These three need no escape in a fragment, and a link is easier to read with them.
  return `#${String(values).replace(/%2C|%2F|%40/g, decodeURIComponent)}`;
}

/** Browsers refuse to change the address many times a second, as holding an arrow key would. */
const STEP_DELAY_MS = 350;

export class Address {
  #timer = 0;
  /** The address that stands for the game on the table. Any other is never written over. */
  #own = "";
  /** @type {{ game: View["game"], version: number, at: Node } | null} */
  #written = null;

  /** @param {View} view @param {boolean} isInAddress Whether the game has just been opened from the address. */
  write(view, isInAddress) {
    const { game, at } = view;
    const before = this.#written;
    const replaces = isInAddress || !location.hash || (before?.game === game && location.hash === this.#own);
    const store = () => {
      const hash = hashOf(view);
      try {
        if (hash !== location.hash) history[replaces ? "replaceState" : "pushState"](null, "", hash);
        this.#own = location.hash;
      } catch {
        this.#timer = setTimeout(store, STEP_DELAY_MS);
      }
    };
    clearTimeout(this.#timer);
    this.#written = { game, version: game.version, at };
    const isStep = before?.game === game && before.version === game.version && before.at !== at;
    if (isStep) this.#timer = setTimeout(store, STEP_DELAY_MS);
    else store();
  }

  /** Whether the user has gone to an address that the table does not show yet. */
  get isAhead() {
    return !this.#written || location.hash !== this.#own;
  }

  /** Calls back when the user goes to another address. @param {() => void} onChange */
  watch(onChange) {
    addEventListener("hashchange", () => {
      clearTimeout(this.#timer);
      onChange();
    });
  }
}
