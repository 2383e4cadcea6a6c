// Holds the page's state, keeps the engine at work on it, and plays turns.

import { ConnectionLost, UserError } from "../engine/connection.js";
import { actionsPlayed, isOpenTurn, turnStart } from "./game.js";
import { loadSnapshot } from "./load.js";
import { sideOf } from "./players.js";
import { awaitsEngine, awaitsPerson, hasEngine, isFinal, isInPlay, isLive, reviewOf } from "./state.js";
import { ANALYSIS, HINT, Searcher, settingsForLevel, withLine } from "./search.js";

/** @import { Engine, Variant } from "../engine/engine.js" */
/** @import { PvLine } from "../engine/notation.js" */
/** @import { Node } from "./game.js" */
/** @import { GameSource } from "./load.js" */
/** @import { Seat, State, Snapshot } from "./state.js" */

/**
 * @typedef {object} Listener
 * @property {(state: State) => void} onState
 * @property {(state: State, source?: GameSource) => void} onChange For a change other than a search's output. It has a source if the game has just been opened.
 * @property {(snapshot: Snapshot) => void} onReplace Another game has taken this one's place.
 * @property {(error: UserError) => void} onError
 */

/** In a puzzle a turn is judged before it is answered. @param {State} state */
const isEnginesTurn = (state) => awaitsEngine(state) && !state.isPaused && !state.puzzle;

export class Controller {
  /** @type {State | null} */
  state = null;
  /** The server's variants. @type {Map<string, Variant>} */
  serverVariants = new Map();
  /** @type {Engine | null} */
  #engine = null;
  #searcher = new Searcher((task) => this.#enqueue(task));
  #listener;
  /** @type {Promise<unknown>} */
  #tasks = Promise.resolve();
  #onReady = () => {};
  /** Resolves with the first game. What the user asks for while the engine starts waits for it. @type {Promise<void>} */
  ready = new Promise((resolve) => (this.#onReady = resolve));

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
  }

  /** @param {Engine | null} engine Null while the connection is lost. */
  connect(engine, serverVariants = this.serverVariants) {
    [this.#engine, this.serverVariants] = [engine, serverVariants];
    if (this.state) this.show({ isConnected: engine !== null, serverVariants });
    this.#updateSearch();
  }

  /** A task may ask the engine several things, so tasks must not overlap. @template T @param {() => Promise<T>} task */
  #enqueue(task) {
    const done = this.#tasks.then(task);
    this.#tasks = done.catch(() => {});
    return done;
  }

  /** Lends the engine to a task, between two searches. @template T @param {(engine: Engine) => Promise<T>} task */
  ask(task) {
    return this.#enqueue(async () => {
      if (!this.#engine) throw new ConnectionLost();
      this.#searcher.cancel();
      try {
        return await task(this.#engine);
      } finally {
        this.#updateSearch();
      }
    });
  }

  /** Shows the user any error. Resolves to whether there was none. @param {Promise<unknown>} work */
  async reportErrors(work) {
    try {
      await work;
      return true;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      this.#listener.onError(error);
      return false;
    }
  }

  /** A change that is only shown, and leaves the search running. @param {Partial<State>} change */
  show(change) {
    this.state = /** @type {State} */ ({ ...this.state, ...change });
    this.#listener.onState(this.state);
    return this.state;
  }

  /** A change that is stored, and leaves the search running. @param {Partial<State>} change */
  store(change) {
    this.#listener.onChange(this.show(change));
  }

  /** @param {Partial<State>} change @param {GameSource} [source] */
  change(change, source) {
    const state = /** @type {State} */ ({ ...this.state, ...change, searchKind: null, lines: [], values: {} });
    this.#listener.onChange(this.show(reviewOf(state) ? state : { ...state, retry: null }), source);
    this.#updateSearch();
  }

  /** @param {State["searchKind"]} searchKind @param {import("./search.js").SearchSettings} settings @param {(turn: string) => void} onBest */
  #search(searchKind, settings, onBest) {
    if (!this.#engine) return;
    const { game, current } = this.show({ searchKind, lines: [] });
    const side = sideOf(game.board, current.status.player);
    const onLine = (/** @type {PvLine} */ line) => this.show({ lines: withLine(this.state?.lines ?? [], line, side) });
    const onValues =
      searchKind === "analysis" ? (/** @type {State["values"]} */ values) => this.show({ values }) : null;
    this.reportErrors(this.#searcher.start(this.#engine, game.setup(current), settings, { onValues, onLine, onBest }));
  }

  #updateSearch() {
    this.#searcher.cancel();
    if (!this.state) return;
    const state = this.show({ searchKind: null });
    const { current, seats, isAnalysing, retry, draft } = state;
    if (isEnginesTurn(state)) {
      const settings = settingsForLevel(seats[current.status.player - 1] ?? 0);
      this.#search("turn", settings, (turn) => this.#playTurns([turn], current, isEnginesTurn));
    } else if (isAnalysing && current.status.phase !== "over" && !retry && !draft) {
      this.#search("analysis", ANALYSIS, () => this.show({ searchKind: null }));
    }
  }

  /**
   * Plays turns from a node. They are dropped if, by the time that the engine has judged them, the user has gone
   * elsewhere or the state no longer allows them. Resolves to whether they were played.
   * @param {string[]} turns @param {Node} from @param {(state: State) => boolean} isAllowed
   * @param {{ isSideLine?: boolean, start?: Node }} [options] `start` is where the turns begin.
   */
  async #playTurns(turns, from, isAllowed, { isSideLine = false, start = from } = {}) {
    const stateIfStillValid = () => (this.state?.current === from && isAllowed(this.state) ? this.state : null);
    let isPlayed = false;
    const play = async (/** @type {Engine} */ engine) => {
      const setup = stateIfStillValid()?.game.setup(start);
      const statuses = setup && (await engine.play(setup, turns));
      const state = stateIfStillValid();
      if (!statuses || !state) return;
      const [isGame, current] = [!isSideLine && isInPlay(state), state.game.addTurns(from, statuses)];
      if (isGame) state.game.setMainLine(current);
      isPlayed = true;
      this.change({ current, isPaused: state.isPaused && !isGame });
    };
    await this.reportErrors(this.ask(play));
    return isPlayed;
  }

  /** A person's move, which the engine checks. Resolves to whether it was played. @param {string} actions */
  async play(actions) {
    if (!this.state) return false;
    const refusal = awaitsEngine(this.state)
      ? "The engine plays this turn. To try it yourself, switch on the analysis."
      : isFinal(this.state.current) && isOpenTurn(this.state.current) && "The game has ended within this turn.";
    if (!refusal) return this.#playTurns([actions], this.state.current, (state) => !awaitsEngine(state));
    this.#listener.onError(new UserError(refusal));
    return false;
  }

  /** The engine's turn in a puzzle. @param {string} turn @param {Node} from */
  reply(turn, from) {
    return this.#playTurns([turn], from, awaitsEngine);
  }

  /** Leaves only these actions of the open turn. @param {string} actions */
  shortenTurn(actions) {
    const current = this.state?.current;
    if (current) this.#playTurns([actions], current, awaitsPerson, { start: turnStart(current) });
  }

  /** Enters turns as a side line. @param {string[]} turns @param {Node} [from] */
  playSideLine(turns, from = this.state?.current) {
    if (!from) return;
    this.goTo(from);
    this.#playTurns(turns, from, () => true, { isSideLine: true });
  }

  /** @param {GameSource} source */
  open(source) {
    return this.ask(async (engine) => {
      const loaded = await loadSnapshot(engine, this.serverVariants, source);
      const [old, { seats }] = [this.state, loaded];
      // The analysis would keep a seated engine from playing.
      const isAnalysing = source.toggles?.isAnalysing ?? (Boolean(old?.isAnalysing) && !hasEngine(loaded));
      const isSeated = !source.puzzle && (source.seats ?? seats).length >= seats.length;
      const activity = { serverVariants: this.serverVariants, isConnected: true, isSeated, hint: null };
      this.#searcher.reseed();
      this.change({ ...loaded, ...activity, isAnalysing }, source);
      this.#onReady();
      if (old) this.#listener.onReplace(source.isEdited ? { ...old, draft: null } : old);
    });
  }

  /** The same start again, with everyone one seat further on. */
  rematch() {
    if (!this.state) return;
    const { game, seats } = this.state;
    this.reportErrors(this.open({ ...game.setup(game.root), seats: [...seats.slice(-1), ...seats.slice(0, -1)] }));
  }

  /** @param {Node | null | undefined} current */
  goTo(current) {
    if (current && current !== this.state?.current) this.change({ current });
  }

  /** To where the side line left it; but when there is a turn to play, to that. */
  returnToGame() {
    if (!this.state) return;
    const { game, current, isAnalysing } = this.state;
    const playsOn = isLive(this.state) && hasEngine(this.state);
    const branchPoint = playsOn ? null : game.branchesTo(current)[0]?.parent;
    this.change({ current: branchPoint ?? game.end, isAnalysing: isAnalysing && !playsOn, retry: null });
  }

  hint() {
    if (!this.state || !awaitsPerson(this.state)) return;
    const { current } = this.state;
    this.#search("hint", HINT, (rest) => {
      const played = actionsPlayed(current);
      this.show({ hint: { from: turnStart(current), turn: played + rest, given: played } });
      this.#updateSearch();
    });
  }

  /** An engine that takes over from a person starts paused, so that arrowing through the list of levels plays nothing. @param {number} player @param {Seat} seat */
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
    if (this.state) this.store({ isFlipped: !this.state.isFlipped });
  }
}
