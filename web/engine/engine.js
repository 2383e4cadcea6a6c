// What the page asks of the engine. Each question carries its rules and its whole game, so a new connection needs no
// catching up.

import { Connection, Refusal } from "./connection.js";
import { statusOf } from "./notation.js";

/** @import { Board, Line, Verdict } from "./notation.js" */

/**
 * @typedef {object} Variant
 * @property {Board} board
 * @property {string} definition Its TOML.
 * @property {string | null} builtIn The TOML of the built-in variant of its name.
 * @property {string} usualFen
 */

/** @typedef {{ variant: string, definition?: string, fen?: string, moves?: string }} SetUp */

/** The protocol's limit on a line. */
const LONGEST_TEXT = 2 ** 20;
const ABOUT_VARIANT = ["query board", "query definition", "query builtin", "query fen"];

/** @param {import("./connection.js").Reply[]} replies To `ABOUT_VARIANT`. @returns {Variant} */
function variantOf(replies) {
  const [board, definition, builtIn, usualFen] = replies.map(({ value }) => value);
  return { board, definition, builtIn, usualFen };
}

export class Engine {
  #connection;
  /** The last definition that was sent. Sending it again would cost the search its memory. */
  #inForce = "";
  /** The definitions of the server's variants. @type {string[]} */
  #served = [];
  /** Whether another definition may have taken the place of one of those. */
  #isAltered = false;

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
  }

  /** The rules that one game brought must not outlast it. @param {string} definition */
  async #define(definition) {
    const definitions = [...(this.#isAltered ? this.#served : []), definition];
    this.#inForce = "";
    await this.#connection.ask(definitions.map((text) => `define recorded ${JSON.stringify(text)}`));
    this.#inForce = definition;
    this.#isAltered = !this.#served.includes(definition);
  }

  /** @param {SetUp} setUp @param {string[]} commands */
  async #askIn({ variant, definition, fen, moves = "" }, commands) {
    if (definition && definition !== this.#inForce) await this.#define(definition);
    const position = `position variant ${variant} ${fen ? `fen ${fen}` : "startpos"} moves ${moves}`;
    return this.#connection.ask([position, ...commands]);
  }

  /** The server's variants by name, and the one that it starts in. It must be the first question. */
  async served() {
    const [names, usual] = await this.#connection.ask(["query variants", "query variant"]);
    /** @type {[string, Variant][]} */
    const variants = await Promise.all(
      names.value.map(async (/** @type {string} */ variant) => [variant, await this.variant({ variant })]),
    );
    this.#served = variants.map(([, { definition }]) => definition);
    return { variants: new Map(variants), usual: String(usual.value) };
  }

  /** @param {SetUp} setUp */
  async variant({ variant, definition }) {
    return variantOf(await this.#askIn({ variant, definition }, ABOUT_VARIANT));
  }

  /** A game as people paste it, and the variants that it fits, the likeliest first. @param {SetUp} present @param {string} text */
  async read(present, text) {
    if (text.length > LONGEST_TEXT) throw new Refusal("That text is too long to be a game.");
    const [{ variants, fen, turns }] = await this.#askIn(present, [`read ${JSON.stringify(text)}`]);
    return { variants: /** @type {string[]} */ (variants), fen: String(fen), moves: String(turns.join(" ")) };
  }

  /** The status at the start of a game and after each of its turns. @param {SetUp} setUp */
  async replay(setUp) {
    const [{ value: game }] = await this.#askIn(setUp, ["query game"]);
    const [{ fen, turns }] = await this.#connection.ask([`read ${game}`]);
    const [start] = await this.#askIn({ ...setUp, fen, moves: "" }, ["status"]);
    return [statusOf(start), ...(await this.follow({ ...setUp, fen, moves: "" }, turns))];
  }

  /** The status after each turn, or part of one, in any spelling. @param {SetUp} setUp @param {string[]} turns */
  async follow(setUp, turns) {
    const commands = turns.map((turn) => `act ${turn}`);
    return (await this.#askIn(setUp, commands)).map(statusOf);
  }

  /** @param {SetUp} setUp @param {{ level: number, lines: number, seed: number }} options */
  async prepare(setUp, { level, lines, seed }) {
    const options = Object.entries({ "Skill Level": level, MultiPV: lines, Seed: seed, ShowChances: true });
    const commands = options.map(([name, value]) => `setoption name ${name} value ${value}`);
    await this.#askIn(setUp, commands);
  }

  /** The exact values of the prepared game's actions. @returns {Promise<Record<string, string>>} */
  async values() {
    return (await this.#connection.ask(["query values"]))[0].value;
  }

  /** Resolves to the best turn in the prepared game. @param {string} limit As `go` takes it. @param {(line: Line) => void} onLine */
  async search(limit, onLine) {
    const best = await this.#connection.search(`go ${limit}`, ({ multipv, depth, score, chances, pv }) => {
      if (pv) onLine({ rank: multipv, depth, score, chances, turns: pv });
    });
    return String(best.move);
  }

  /** @param {SetUp} setUp A game that is not over. @param {number} nodes */
  async bestLine(setUp, nodes) {
    /** @type {Line[]} */
    const lines = [];
    await this.#askIn(setUp, []);
    await this.search(`nodes ${nodes}`, (line) => lines.push(line));
    return lines[lines.length - 1];
  }

  /**
   * Resolves to each player's accuracy.
   * @param {SetUp} setUp @param {number} first The first turn to be judged, from 1. @param {(verdict: Verdict) => void} onTurn @returns {Promise<(number | null)[]>}
   */
  async review(setUp, first, onTurn) {
    await this.#askIn(setUp, []);
    const last = await this.#connection.search(`review from ${first}`, ({ type, best, chances, loss, label }) => {
      if (type === "review") onTurn({ best, chances, loss, label });
    });
    return last.accuracy;
  }

  stop() {
    this.#connection.send("stop");
  }
}

/** Gives a task another engine than the page's. @template T @param {(engine: Engine) => Promise<T>} task */
export async function withOwnEngine(task) {
  const connection = new Connection();
  try {
    return await task(new Engine(connection));
  } finally {
    connection.close();
  }
}
