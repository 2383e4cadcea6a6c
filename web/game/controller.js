// Holds the page's state, keeps the engine at work on it, and plays turns.

import { ConnectionLost, Refusal } from "../engine/connection.js";
import { draftOf } from "./draft.js";
import { isOpen, pathTo, turnStart } from "./game.js";
import { build, nearestIn, seatsIn } from "./opening.js";
import { sideOf } from "./seating.js";
import { awaitsEngine, awaitsPerson, hasEngine, isInPlay, isLive } from "./state.js";
import { ANALYSIS, HINT, Thinker, effortAt, withLine } from "./thinker.js";

/** @import { Engine, Variant } from "../engine/engine.js" */
/** @import { Line } from "../engine/notation.js" */
/** @import { Node } from "./game.js" */
/** @import { Opening } from "./opening.js" */
/** @import { Seat, State, View } from "./state.js" */

/**
 * @typedef {object} Listener
 * @property {(state: State) => void} onState
 * @property {(state: State, isInAddress: boolean) => void} onChange Of more than what a search says.
 * @property {(view: View) => void} onReplace Another game has taken this one's place.
 * @property {(refusal: Refusal) => void} onRefusal
 */

/** In a puzzle a turn is judged before it is answered. @param {State} state */
const isEnginesTurn = (state) => awaitsEngine(state) && !state.isPaused && !state.puzzle;

/** Whether the reviewed turns are still the game's. @param {State} state */
const isReviewed = ({ game, review }) => review && pathTo(game.end)[review.nodes.length - 1] === review.nodes.at(-1);

export class Controller {
  /** @type {State | null} */
  state = null;
  /** The server's variants. @type {Map<string, Variant>} */
  served = new Map();
  /** @type {Engine | null} */
  #engine = null;
  #thinker = new Thinker((task) => this.#inOrder(task));
  #listener;
  /** @type {Promise<unknown>} */
  #tasks = Promise.resolve();
  #begin = () => {};
  /** Resolves with the first game. What the user asks for while the engine starts waits for it. @type {Promise<void>} */
  begun = new Promise((resolve) => (this.#begin = resolve));

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
  }

  /** @param {Engine | null} engine Null while the connection is lost. */
  connect(engine, served = this.served) {
    [this.#engine, this.served] = [engine, served];
    if (this.state) this.show({ isConnected: engine !== null, served });
    this.#think();
  }

  /** A task may ask the engine several things, so tasks must not overlap. @template T @param {() => Promise<T>} task */
  #inOrder(task) {
    const done = this.#tasks.then(task);
    this.#tasks = done.catch(() => {});
    return done;
  }

  /** Lends the engine to a task, between two searches. @template T @param {(engine: Engine) => Promise<T>} task */
  ask(task) {
    return this.#inOrder(async () => {
      if (!this.#engine) throw new ConnectionLost();
      this.#thinker.cancel();
      try {
        return await task(this.#engine);
      } finally {
        this.#think();
      }
    });
  }

  /** Tells the user of a refusal. Resolves to whether there was none. @param {Promise<unknown>} work */
  async attempt(work) {
    try {
      await work;
      return true;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#listener.onRefusal(error);
      return false;
    }
  }

  /** A change that leaves the search running. @param {Partial<State>} change */
  show(change) {
    this.state = /** @type {State} */ ({ ...this.state, ...change });
    this.#listener.onState(this.state);
    return this.state;
  }

  /** @param {Partial<State>} change */
  change(change, isInAddress = false) {
    const state = /** @type {State} */ ({ ...this.state, ...change, purpose: null, lines: [], values: {} });
    this.#listener.onChange(
      this.show(isReviewed(state) ? state : { ...state, review: null, retry: null }),
      isInAddress,
    );
    this.#think();
  }

  /** @param {State["purpose"]} purpose @param {import("./thinker.js").Effort} effort @param {(turn: string) => void} onBest */
  #search(purpose, effort, onBest) {
    if (!this.#engine) return;
    const { game, at } = this.show({ purpose, lines: [] });
    const side = sideOf(game.board, at.status.player);
    const onLine = (/** @type {Line} */ line) => this.show({ lines: withLine(this.state?.lines ?? [], line, side) });
    const onValues = purpose === "analysis" ? (/** @type {State["values"]} */ values) => this.show({ values }) : null;
    this.attempt(this.#thinker.start(this.#engine, game.setUp(at), effort, { onValues, onLine, onBest }));
  }

  #think() {
    this.#thinker.cancel();
    if (!this.state) return;
    const state = this.show({ purpose: null });
    const { at, seats, isAnalysing, retry, draft } = state;
    if (isEnginesTurn(state)) {
      const effort = effortAt(seats[at.status.player - 1] ?? 0);
      this.#search("turn", effort, (turn) => this.#extend([turn], at, isEnginesTurn));
    } else if (isAnalysing && at.status.phase !== "over" && !retry && !draft) {
      this.#search("analysis", ANALYSIS, () => this.show({ purpose: null }));
    }
  }

  /**
   * Plays turns from a node. They are dropped if, by the time that the engine has judged them, the user has gone
   * elsewhere or the state no longer allows them. Resolves to whether they were played.
   * @param {string[]} turns @param {Node} from @param {(state: State) => boolean} isAllowed
   * @param {{ isAside?: boolean, start?: Node }} [options] `start` is where the turns begin.
   */
  async #extend(turns, from, isAllowed, { isAside = false, start = from } = {}) {
    const standing = () => (this.state?.at === from && isAllowed(this.state) ? this.state : null);
    let isPlayed = false;
    const extend = async (/** @type {Engine} */ engine) => {
      const setUp = standing()?.game.setUp(start);
      const statuses = setUp && (await engine.follow(setUp, turns));
      const state = standing();
      if (!statuses || !state) return;
      const [isGame, at] = [!isAside && isInPlay(state), state.game.grow(from, statuses)];
      if (isGame) state.game.endAt(at);
      isPlayed = true;
      this.change({ at, isPaused: state.isPaused && !isGame });
    };
    await this.attempt(this.ask(extend));
    return isPlayed;
  }

  /** A person's try, which the engine judges. Resolves to whether it was played. @param {string} actions */
  async play(actions) {
    if (!this.state) return false;
    if (!awaitsEngine(this.state)) return this.#extend([actions], this.state.at, (state) => !awaitsEngine(state));
    this.#listener.onRefusal(new Refusal("The engine plays this turn. To try it yourself, switch on the analysis."));
    return false;
  }

  /** The engine's turn in a puzzle. @param {string} turn @param {Node} from */
  reply(turn, from) {
    return this.#extend([turn], from, awaitsEngine);
  }

  /** Leaves only these actions of the open turn. @param {string} actions */
  shortenTurn(actions) {
    const at = this.state?.at;
    if (at) this.#extend([actions], at, awaitsPerson, { start: turnStart(at) });
  }

  /** Enters turns as a side line. @param {string[]} turns @param {Node} [from] */
  explore(turns, from = this.state?.at) {
    if (!from) return;
    this.goTo(from);
    this.#extend(turns, from, () => true, { isAside: true });
  }

  /** @param {Opening} opening */
  open(opening) {
    return this.ask(async (engine) => {
      const { game, at } = await build(engine, this.served, opening);
      const seats = seatsIn(game, opening);
      // The analysis would keep a seated engine from playing.
      const isAnalysing = Boolean(this.state?.isAnalysing) && seats.every((seat) => seat === null);
      const switches = { isPaused: false, isFlipped: false, isAnalysing, ...opening.switches };
      const old = this.state;
      this.#thinker.reseed();
      const draft = opening.draft === undefined ? null : draftOf(game.board, opening.draft);
      const view = { ...switches, game, at, seats, draft, puzzle: opening.puzzle ?? null };
      const isSeated = !opening.puzzle && (opening.seats ?? seats).length >= seats.length;
      const doings = { served: this.served, isConnected: true, isSeated, hint: null, review: null, retry: null };
      this.change({ ...view, ...doings, nearest: nearestIn(view, opening) }, opening.isInAddress);
      this.#begin();
      if (old) this.#listener.onReplace(opening.isEdited ? { ...old, draft: null } : old);
    });
  }

  /** The same start again, with everyone one seat further on. */
  rematch() {
    if (!this.state) return;
    const { game, seats } = this.state;
    this.attempt(this.open({ ...game.setUp(game.root), seats: [...seats.slice(-1), ...seats.slice(0, -1)] }));
  }

  /** @param {Node | null | undefined} at */
  goTo(at) {
    if (at && at !== this.state?.at) this.change({ at });
  }

  /** To where the side line left it; but when there is a turn to play, to that. */
  returnToGame() {
    if (!this.state) return;
    const { game, at, isAnalysing } = this.state;
    const playsOn = isLive(this.state) && hasEngine(this.state);
    const fork = playsOn ? null : game.forksTo(at)[0]?.parent;
    this.change({ at: fork ?? game.end, isAnalysing: isAnalysing && !playsOn, retry: null });
  }

  hint() {
    if (!this.state || !awaitsPerson(this.state)) return;
    const { at } = this.state;
    this.#search("hint", HINT, (rest) => {
      this.show({ hint: { from: turnStart(at), turn: isOpen(at) ? `${at.status.last},${rest}` : rest } });
      this.#think();
    });
  }

  /** An engine that takes over from a person waits to be told, so that passing through a list plays nothing. @param {number} player @param {Seat} seat */
  seat(player, seat) {
    if (!this.state) return;
    const { seats, isPaused } = this.state;
    const isTakenOver = seats[player - 1] === null;
    this.change({ seats: seats.with(player - 1, seat), isSeated: true, isPaused: isPaused || isTakenOver });
  }

  /** @param {"isPaused" | "isAnalysing"} name */
  toggle(name) {
    if (this.state) this.change({ [name]: !this.state[name], retry: null, hint: null });
  }

  flip() {
    if (this.state) this.#listener.onChange(this.show({ isFlipped: !this.state.isFlipped }), false);
  }
}
