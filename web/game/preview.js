// Plays the turns of a line that is pointed at. It has an engine of its own, so that the analysis goes on.

import { Connection, UserError } from "../engine/connection.js";
import { Engine } from "../engine/engine.js";

/** The engine is given back after this long without a request. */
const IDLE_MS = 5000;

export class Previewer {
  /** @type {{ connection: Connection, engine: Engine } | null} */
  #own = null;
  #timer = 0;
  #wanted = "";

  #close() {
    this.#own?.connection.close();
    this.#own = null;
  }

  /** The status after each turn. Null if they are the last call's turns, or another call has come. @param {import("../engine/engine.js").Setup} setup @param {string[]} turns */
  async play(setup, turns) {
    const wanted = JSON.stringify([setup, turns]);
    if (wanted === this.#wanted) return null;
    this.#wanted = wanted;
    if (turns.length === 0) return [];
    clearTimeout(this.#timer);
    const connection = this.#own?.connection ?? new Connection();
    this.#own ??= { connection, engine: new Engine(connection) };
    const statuses = await this.#own.engine.play(setup, turns).catch((error) => {
      if (!(error instanceof UserError)) throw error;
      this.#close();
      return [];
    });
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#close(), IDLE_MS);
    return wanted === this.#wanted ? statuses : null;
  }
}
