// Searches and reviews. `index.d.ts` describes each member.

import { LIMITS, SEARCH_LIMITS, limitWords, optionCommands, setOption, setUpOf } from "./commands.js";
import { NebutaError, checkOptions } from "./error.js";
import { socketLink, workerLink } from "./link.js";
import { Queue } from "./queue.js";

/** @import * as api from "../index.d.ts" */
/** @import { SetUp } from "./commands.js" */
/** @import { Channel } from "./platform.js" */

const SHOW_ALL = ["Ponder", "UCI_ShowWDL", "ShowChances"].map((name) => setOption(name, true));
const CLEAR = "setoption name Clear Hash";

/** @param {Required<api.InfoReply>} info @returns {api.Line} */
function lineOf({ pv, score, chances, wdl, multipv, depth, seldepth, nodes, nps, hashfull, time, tbhits = 0 }) {
  const both = { cp: null, mate: null, ...score };
  return { pv, score: both, chances, wdl, multipv, depth, seldepth, nodes, nps, hashfull, time, tbhits };
}

/** @param {api.TurnReviewReply} reply @returns {api.TurnReview} */
function turnReviewOf({ turn, player, played, best, chances, loss, label }) {
  return { turn, player, played, best, chances, loss, label };
}

/** @param {string} words @returns {api.Value} */
function valueOf(words) {
  const [outcome, turns] = words.split(" ");
  return { outcome: /** @type {api.Value["outcome"]} */ (outcome), turns: turns ? Number(turns) : null };
}

/** @param {api.Reply} reply */
const warnOfNotice = (reply) => "string" in reply && console.warn(reply.string);

/** @implements {api.Engine} */
export class Engine {
  #queue;
  /** The rules that the engine has under each name. @type {Map<string, string>} */
  #definitions = new Map();

  /** @param {Queue} queue */
  constructor(queue) {
    if (!(queue instanceof Queue)) throw new TypeError("an engine is made by `await Engine.create()`");
    this.#queue = queue;
  }

  /** @param {api.EngineOptions} [options] */
  static create(options) {
    return Engine.#open((queue) => workerLink({ json: true }, queue), options);
  }

  /** @param {string | URL} url @param {api.EngineOptions} [options] */
  static connect(url, options) {
    return Engine.#open((queue) => socketLink(url, queue), options);
  }

  /** @param {(queue: Queue) => Channel | Promise<Channel>} link @param {api.EngineOptions} options */
  static async #open(link, options = {}) {
    const [commands, queue] = [[...SHOW_ALL, ...optionCommands(options)], new Queue()];
    queue.channel = await link(queue);
    const engine = new Engine(queue);
    await queue.ask(commands).catch((error) => {
      engine.close();
      throw error;
    });
    return engine;
  }

  /** Vue then puts no proxy around it, through which private fields could not be reached. */
  get [Symbol.toStringTag]() {
    return "Engine";
  }

  /** @param {api.EngineOptions} options */
  async configure(options) {
    const commands = optionCommands(options);
    await this.#queue.add(() => this.#queue.ask(commands));
  }

  async clear() {
    await this.#queue.add(() => this.#queue.ask([CLEAR]));
  }

  /** @param {SetUp} setUp */
  async #setUp({ variant, definition, commands }) {
    // Also for a built-in name, under which a server or an earlier game may have put other rules.
    if (this.#definitions.get(variant.toLowerCase()) !== definition) {
      await this.#queue.ask([`define recorded ${JSON.stringify(definition)}`]);
      this.#definitions.set(variant.toLowerCase(), definition);
    }
    return this.#queue.ask(commands);
  }

  /** @param {api.Game} game @param {api.SearchOptions} options */
  async search(game, options = {}) {
    checkOptions(options, [...SEARCH_LIMITS, "signal", "onLine"]);
    return this.#search(game, options, []);
  }

  /** @param {api.Game} game @param {api.SearchOptions} options @param {string[]} first @returns {Promise<api.Best>} */
  #search(game, { signal, onLine, ...limits }, first) {
    const setUp = setUpOf(game);
    if (game.isOver()) throw new NebutaError("game-over", "the game is over", { cause: "game-over" });
    const command = `go ${limitWords(game, limits)}`;
    setUp.commands.push(...first);
    return this.#queue.add(async (call) => {
      await this.#setUp(setUp);
      /** @type {api.Line[]} */
      const lines = [];
      const last = await this.#queue.search(
        call,
        command,
        ({ type }) => type === "bestmove",
        (reply) => {
          if (!("pv" in reply)) return warnOfNotice(reply);
          const line = lineOf(/** @type {Required<api.InfoReply>} */ (reply));
          lines.splice(line.multipv - 1, Infinity, line);
          onLine?.(line);
        },
      );
      const { move, ponder } = /** @type {api.BestMoveReply} */ (last);
      return { ...lines[0], turn: /** @type {string} */ (move), ponder, lines };
    }, signal);
  }

  /** @param {api.Limits} limits */
  bot(limits = {}) {
    checkOptions(limits, LIMITS);
    return async (/** @type {api.Game} */ game) => (await this.#search(game, limits, [CLEAR])).turn;
  }

  /** @param {api.Game} game @param {api.ReviewOptions} options @returns {Promise<api.Review>} */
  async review(game, options = {}) {
    checkOptions(options, [...LIMITS, "signal", "onTurn"]);
    const [setUp, command, { signal, onTurn }] = [setUpOf(game), `review ${limitWords(game, options)}`, options];
    return this.#queue.add(async (call) => {
      await this.#setUp(setUp);
      /** @type {api.TurnReview[]} */
      const turns = [];
      const last = await this.#queue.search(
        call,
        command,
        (reply) => "accuracy" in reply || reply.type === "error",
        (reply) => {
          if (!("played" in reply)) return warnOfNotice(reply);
          const turn = turnReviewOf(reply);
          turns.push(turn);
          onTurn?.(turn);
        },
      );
      return { turns, accuracy: /** @type {api.AccuracyReply} */ (last).accuracy };
    }, signal);
  }

  /** @param {api.Game} game @param {string} command @returns {Promise<any>} Its reply. */
  #askAbout(game, command) {
    const setUp = setUpOf(game);
    setUp.commands.push(command);
    return this.#queue.add(() => this.#setUp(setUp));
  }

  /** @param {api.Game} game @returns {Promise<number[]>} */
  async evaluate(game) {
    return (await this.#askAbout(game, "eval")).cp;
  }

  /** @param {api.Game} game */
  async value(game) {
    const { value } = await this.#askAbout(game, "query value");
    return value === "unknown" ? null : valueOf(value);
  }

  /** @param {api.Game} game */
  async actionValues(game) {
    const { value } = await this.#askAbout(game, "query values");
    return Object.fromEntries(Object.entries(value).map(([action, words]) => [action, valueOf(words)]));
  }

  stop() {
    this.#queue.steerAll("stop");
  }

  ponderHit() {
    this.#queue.steerAll("ponderhit");
  }

  close() {
    this.#queue.onFailure(new NebutaError("closed", "the engine is closed"));
  }
}
