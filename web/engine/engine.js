// What the page asks of the engine. Each request carries its rules and its whole game, so a new connection needs no
// catching up.

import { Connection, UserError } from "./connection.js";
import { pieceOf, statusOf } from "./notation.js";

/** @import { Board, PvLine, Judgment } from "./notation.js" */

/**
 * @typedef {object} Variant
 * @property {Board} board
 * @property {string} definition Its TOML.
 * @property {string | null} builtIn The TOML of the built-in variant of its name.
 * @property {string} startFen
 */

/** @typedef {{ variant: string, definition?: string, fen?: string, moves?: string }} Setup */

/** A piece of text that stays below the protocol's limit on a line, however it is escaped. */
const PART = /.{1,80000}/gsu;
const ABOUT_VARIANT = ["query board", "query definition", "query builtin", "query fen"];

/** The commands that give a text of any length to `command`. @param {string} command @param {string} text */
const inParts = (command, text) => [
  ...(text.match(PART) ?? []).map((part) => `part ${JSON.stringify(part)}`),
  `${command} ""`,
];

/** @param {import("./connection.js").Reply[]} replies To `ABOUT_VARIANT`. @returns {Variant} */
function variantOf(replies) {
  const [board, definition, builtIn, startFen] = replies.map(({ value }) => value);
  return { board, definition, builtIn, startFen };
}

/** Null if the table cannot be fetched, as on a static board that is offline. The search then does without it. @param {Promise<import("./connection.js").Reply[]>} replies */
async function valueFromTable(replies) {
  try {
    return (await replies)[0].value;
  } catch (error) {
    if (error instanceof UserError && error.details.code === "bad-option") return null;
    throw error;
  }
}

export class Engine {
  #connection;
  /** The last definition that was sent. Sending it again would cost the search its memory. */
  #defined = "";
  /** The definitions of the server's variants. @type {string[]} */
  #serverDefinitions = [];
  /** Whether another definition may have taken the place of one of those. */
  #isAltered = false;

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
  }

  /** The rules that one game brought must not outlast it. @param {string} definition */
  async #define(definition) {
    const definitions = [...(this.#isAltered ? this.#serverDefinitions : []), definition];
    this.#defined = "";
    await this.#connection.ask(definitions.map((text) => `define recorded ${JSON.stringify(text)}`));
    this.#defined = definition;
    this.#isAltered = !this.#serverDefinitions.includes(definition);
  }

  /** @param {Setup} setup @param {string[]} commands */
  async #askIn({ variant, definition, fen, moves = "" }, commands) {
    if (definition && definition !== this.#defined) await this.#define(definition);
    const position = `position variant ${variant} ${fen ? `fen ${fen}` : "startpos"} moves ${moves}`;
    return this.#connection.ask([position, ...commands]);
  }

  /** The server's variants by name, and the one that it starts in. It must be the first request. */
  async serverVariants() {
    const [names, initial] = await this.#connection.ask(["query variants", "query variant"]);
    /** @type {[string, Variant][]} */
    const variants = await Promise.all(
      names.value.map(async (/** @type {string} */ variant) => [variant, await this.variant({ variant })]),
    );
    this.#serverDefinitions = variants.map(([, { definition }]) => definition);
    return { variants: new Map(variants), initial: String(initial.value) };
  }

  /** @param {Setup} setup */
  async variant({ variant, definition }) {
    return variantOf(await this.#askIn({ variant, definition }, ABOUT_VARIANT));
  }

  /** The entries of a file or a paste. @param {Setup} present @param {"readgames" | "readsuite"} command @param {string} text */
  async read(present, command, text) {
    const replies = await this.#askIn(present, inParts(command, text));
    return replies.filter(({ type }) => type === "entry");
  }

  /** @param {import("../game/portable.js").PortableGame} game */
  async pgnOf(game) {
    return String((await this.#connection.ask(inParts("writegame", JSON.stringify(game))))[0].text);
  }

  /** What the board can show of a FEN, legal or not. @param {Setup} setup @param {string} fen */
  async readDraft({ variant, definition }, fen) {
    const [{ pieces, player, pips }] = await this.#askIn({ variant, definition }, inParts("readdraft", fen));
    return { pieces: pieces.map(pieceOf), player, pips };
  }

  /** The status at the start of a game and after each of its turns. @param {Setup} setup */
  async replay(setup) {
    const [{ value: game }] = await this.#askIn(setup, ["query game"]);
    const [{ fen, turns }] = await this.#connection.ask([`read ${game}`]);
    const [start] = await this.#askIn({ ...setup, fen, moves: "" }, ["status"]);
    return [statusOf(start), ...(await this.play({ ...setup, fen, moves: "" }, turns))];
  }

  /** The status after each turn, or part of one, in any spelling. @param {Setup} setup @param {string[]} turns */
  async play(setup, turns) {
    const commands = turns.map((turn) => `act ${turn}`);
    return (await this.#askIn(setup, commands)).map(statusOf);
  }

  /** @param {Setup} setup @param {{ level: number, lines: number, seed: number }} options */
  async prepare(setup, { level, lines, seed }) {
    const options = { "Skill Level": level, MultiPV: lines, DistinctFirstActions: lines > 1, Seed: seed };
    const commands = Object.entries({ ...options, ShowChances: true }).map(
      ([name, value]) => `setoption name ${name} value ${value}`,
    );
    await this.#askIn(setup, commands);
  }

  /** The exact values of the prepared game's actions. @returns {Promise<Record<string, string>>} */
  async values() {
    return (await valueFromTable(this.#connection.ask(["query values"]))) ?? {};
  }

  /** Whether a table has the game as a draw. @param {Setup} setup */
  async isDrawn(setup) {
    return (await valueFromTable(this.#askIn(setup, ["query value"]))) === "draw";
  }

  /** Resolves to the best turn in the prepared game. @param {string} limit As `go` takes it. @param {(line: PvLine) => void} onLine */
  async search(limit, onLine) {
    const best = await this.#connection.search(`go ${limit}`, ({ multipv, depth, score, chances, pv }) => {
      if (pv) onLine({ rank: multipv, depth, score, chances, turns: pv });
    });
    return String(best.move);
  }

  /** The last line of a search. @param {Setup} setup A game that is not over. @param {string} limit As `go` takes it. */
  async bestLine(setup, limit) {
    /** @type {PvLine[]} */
    const lines = [];
    await this.#askIn(setup, []);
    await this.search(limit, (line) => lines.push(line));
    return lines[lines.length - 1];
  }

  /**
   * Resolves to each player's accuracy.
   * @param {Setup} setup @param {{ from?: number, except?: number[] }} turns Their numbers, as `review` takes them.
   * @param {(judgment: Judgment) => void} onTurn @returns {Promise<(number | null)[]>}
   */
  async review(setup, { from = 1, except = [] }, onTurn) {
    await this.#askIn(setup, []);
    const command = `review from ${from}${except.length > 0 ? ` except ${except.join(" ")}` : ""}`;
    const last = await this.#connection.search(command, ({ type, best, chances, loss, label }) => {
      if (type === "review") onTurn({ best, chances, loss, label });
    });
    return last.accuracy;
  }

  stop() {
    this.#connection.send("stop");
  }
}

/** Runs a task on an engine of its own, beside the page's. @template T @param {(engine: Engine) => Promise<T>} task */
export async function withOwnEngine(task) {
  const connection = new Connection();
  try {
    return await task(new Engine(connection));
  } finally {
    connection.close();
  }
}
