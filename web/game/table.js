// The state of the page, and all that changes it.

import { Refusal } from "../engine/connection.js";
import { Game } from "./game.js";
import { ANALYSIS, HINT, Thinker, effortAt } from "./thinker.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { Line } from "../engine/notation.js" */
/** @import { Billing } from "./game.js" */

/**
 * @typedef {number | null} Seat The engine's level, or null for a person.
 * @typedef {{ isPaused: boolean, isAnalysing: boolean, isFlipped: boolean }} Switches
 * @typedef {Switches & { game: Game, at: number, seats: Seat[] }} View What the address keeps. `at` is the frame shown.
 * @typedef {{ purpose: "turn" | "hint" | "analysis" | null, lines: Line[], hint: string }} Thought
 * @typedef {View & Thought} State
 */

/**
 * A game to put on the table.
 * @typedef {object} Opening
 * @property {string} game As `position` takes it.
 * @property {Seat[]} [seats] Players beyond these are people. Without it, the table is set for a new game.
 * @property {number} [at]
 * @property {Billing | null} [billing]
 * @property {Switches} [switches]
 * @property {boolean} [isInAddress]
 */

const BEGINNERS_LEVEL = 3;

/** Whether a person may move in the frame shown. @param {View} view */
export function awaitsPerson({ game, at, seats }) {
  const { phase, player } = game.frames[at];
  return phase !== "over" && seats[player - 1] === null;
}

export class Table {
  /** @type {State | null} */
  state = null;
  #engine;
  #thinker;
  #listener;
  /** @type {Promise<unknown>} */
  #tasks = Promise.resolve();

  /**
   * @param {Engine} engine
   * @param {object} listener
   * @param {(view: View, replacesGame: boolean) => void} listener.onView
   * @param {(state: State) => void} listener.onState
   * @param {(refusal: Refusal) => void} listener.onRefusal
   */
  constructor(engine, listener) {
    this.#engine = engine;
    this.#listener = listener;
    this.#thinker = new Thinker(engine, (task) => this.#attempt(task));
  }

  /** A task may ask the engine several things, so tasks must not overlap. @template T @param {() => Promise<T>} task */
  #inOrder(task) {
    const done = this.#tasks.then(task);
    this.#tasks = done.catch(() => {});
    return done;
  }

  /** Resolves to whether it was done. @param {(state: State) => Promise<void>} task */
  async #attempt(task) {
    try {
      await this.#inOrder(async () => this.state && task(this.state));
      return true;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#listener.onRefusal(error);
      return false;
    }
  }

  /** @param {Partial<State>} change */
  #show(change) {
    this.state = /** @type {State} */ ({ ...this.state, ...change });
    this.#listener.onState(this.state);
    return this.state;
  }

  /** @param {Partial<View>} change */
  #change(change, replacesGame = false) {
    this.#listener.onView(this.#show({ ...change, purpose: null, lines: [], hint: "" }), replacesGame);
    this.#think();
  }

  /** @param {Thought["purpose"]} purpose @param {import("./thinker.js").Effort} effort @param {(turn: string) => void} onBest */
  #search(purpose, effort, onBest) {
    const { game, at } = this.#show({ purpose, lines: [] });
    const onLine = (/** @type {Line} */ line) => {
      const others = this.state?.lines.filter(({ rank }) => rank !== line.rank) ?? [];
      this.#show({ lines: [...others, line].sort((a, b) => a.rank - b.rank) });
    };
    this.#thinker.start(game.text(at), effort, onLine, onBest);
  }

  #think() {
    this.#thinker.cancel();
    if (!this.state) return;
    const { game, at, seats, isPaused, isAnalysing } = this.state;
    const { phase, player } = game.frames[at];
    const level = seats[player - 1];
    if (phase !== "over" && level !== null && at === game.length && !isPaused) {
      this.#search("turn", effortAt(level), (turn) => this.#play(turn, (now) => now.game === game && now.at === at));
    } else if (phase !== "over" && isAnalysing) {
      this.#search("analysis", ANALYSIS, () => this.#show({ purpose: null }));
    } else {
      this.#show({ purpose: null });
    }
  }

  /** @param {string} actions @param {(state: State) => boolean} isStillWanted */
  #play(actions, isStillWanted) {
    return this.#attempt(async (state) => {
      if (!isStillWanted(state)) return;
      const { game, at } = state;
      const status = await this.#engine.play(game.text(at), actions);
      const start = game.turnStart(at);
      if (game.frames[start + 1]?.last === status.last) this.#change({ at: start + 1 });
      else this.#change({ game: game.branch(start, [status]), at: start + 1 }, at < game.length);
    });
  }

  /** A person's try, which the engine judges. Resolves to whether it was played. @param {string} actions */
  async play(actions) {
    const isPlayed = await this.#play(actions, (state) => {
      if (awaitsPerson(state) || state.game.frames[state.at].phase === "over") return true;
      throw new Refusal("The engine plays this turn. To play it yourself, give its seat to a person.");
    });
    // Asking ended the search.
    if (!isPlayed && this.state?.purpose) this.#think();
    return isPlayed;
  }

  /** Opens the first that the engine takes, or throws the first one's refusal. @param {Opening[]} readings */
  open(readings) {
    return this.#inOrder(async () => {
      this.#thinker.cancel();
      let refusal;
      for (const opening of readings) {
        try {
          return this.#begin(opening, new Game(await this.#engine.replay(opening.game), opening.billing));
        } catch (error) {
          refusal ??= error;
        }
      }
      this.#think();
      throw refusal;
    });
  }

  /** @param {Opening} opening @param {Game} game */
  #begin({ seats, at = Infinity, switches, isInAddress }, game) {
    const before = this.state?.seats ?? [];
    const level = before.find((seat) => seat !== null) ?? BEGINNERS_LEVEL;
    const isSameGame = this.state?.game.board.variant === game.board.variant && !this.state.game.billing;
    const seatOf = (/** @type {number} */ place) => {
      if (seats) return seats[place] ?? null;
      return isSameGame ? before[place] : place === 0 ? null : level;
    };
    this.#thinker.reseed();
    const seated = Array.from({ length: game.board.players }, (_, place) => seatOf(place));
    const { isAnalysing = false, isFlipped = false } = this.state ?? {};
    this.#change(
      { isPaused: false, isAnalysing, isFlipped, ...switches, game, at: Math.min(at, game.length), seats: seated },
      !isInAddress,
    );
  }

  /** @param {number} frame */
  goTo(frame) {
    const at = Math.max(0, Math.min(frame, this.state?.game.length ?? 0));
    if (this.state && at !== this.state.at) this.#change({ at });
  }

  /** The frame that `undo` would lead to, or -1: the last in which a person began a turn. @param {View} view */
  static undoTarget({ game, at, seats }) {
    if (!seats.includes(null)) return at - 1;
    return game.frames.slice(0, at).findLastIndex((frame) => seats[frame.player - 1] === null);
  }

  /** Within an open turn it takes back one action. */
  undo() {
    return this.#attempt(async (state) => {
      const { game, at, seats } = state;
      const start = game.turnStart(at);
      const kept = game.frames[at].last.split(",").slice(0, -1).join();
      if (start < at && kept && awaitsPerson(state)) {
        return this.#change({ game: game.branch(start, [await this.#engine.play(game.text(start), kept)]), at });
      }
      const target = Table.undoTarget(state);
      if (target < 0) throw new Refusal("There is nothing to undo.");
      this.#change({ game: game.branch(target), at: target, isPaused: !seats.includes(null) }, true);
    });
  }

  hint() {
    if (!this.state || !awaitsPerson(this.state)) return;
    this.#search("hint", HINT, (hint) => {
      this.#show({ hint });
      this.#think();
    });
  }

  /** @param {number} player @param {Seat} seat */
  seat(player, seat) {
    if (this.state) this.#change({ seats: this.state.seats.with(player - 1, seat), isPaused: false });
  }

  /** @param {keyof Switches} name */
  toggle(name) {
    if (this.state) this.#change({ [name]: !this.state[name] });
  }
}
