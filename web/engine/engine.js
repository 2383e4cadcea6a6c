// What the page asks of the engine. Each question carries its whole game, so a new connection needs no catching up.

import { Refusal } from "./connection.js";
import { parseGame, parseInfo, parseStatus } from "./notation.js";

/** @import { Connection } from "./connection.js" */
/** @import { Board, Line } from "./notation.js" */

/** @param {string} reply */
const valueOf = (reply) => reply.slice("response ".length);

export class Engine {
  #connection;

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
  }

  /** The names of all variants, and the one that the server starts in. */
  async variants() {
    const [all, usual] = (await this.#connection.ask(["query variants", "query variant"])).map(valueOf);
    return { all: all.split(" "), usual };
  }

  /** The board of a game, and its status at the start and after each turn. @param {string} game As `position` takes it. */
  async replay(game) {
    const ask = this.#connection.ask.bind(this.#connection);
    const replies = await ask([`position ${game}`, "query game", "query board", "position startpos", "query fen"]);
    const { fen, turns } = parseGame(replies[0]);
    const statuses = await ask([`position fen ${fen}`, "status", ...turns.map((turn) => `move ${turn}`)]);
    return {
      board: /** @type {Board} */ (JSON.parse(valueOf(replies[1]))),
      usualFen: valueOf(replies[2]),
      frames: statuses.map(parseStatus),
    };
  }

  /** The status after actions, in any spelling, that go no further than the end of the turn. @param {string} game @param {string} actions */
  async play(game, actions) {
    const ask = (/** @type {string[]} */ ...commands) => this.#connection.ask([`position ${game}`, ...commands]);
    // `turn` refuses to go on into the next turn, and also an open relocation, which is therefore closed and opened again.
    const replies = await ask(`turn ${actions}`).catch(async (refusal) => {
      if (!(refusal instanceof Refusal) || refusal.code !== "illegal-move") throw refusal;
      return ask(`turn ${actions} done`, "undo action").catch(() => Promise.reject(refusal));
    });
    return parseStatus(replies[replies.length - 1]);
  }

  /** @param {string} game @param {{ level: number, lines: number, seed: number }} options */
  async prepare(game, { level, lines, seed }) {
    const options = Object.entries({ "Skill Level": level, MultiPV: lines, Seed: seed });
    await this.#connection.ask([
      ...options.map(([name, value]) => `setoption name ${name} value ${value}`),
      `position ${game}`,
    ]);
  }

  /** Resolves to the best turn in the prepared game. @param {number} ms @param {(line: Line) => void} onLine */
  search(ms, onLine) {
    return this.#connection.search(`go movetime ${ms}`, (reply) => {
      const line = parseInfo(reply);
      if (line) onLine(line);
    });
  }

  stop() {
    this.#connection.stop();
  }
}
