// A socket to an engine. It pairs replies with commands.

import { openSocket } from "./socket.js";

const FIRST_RETRY_MS = 125;
const LONGEST_RETRY_MS = 2000;
const PULSE_MS = 1000;
const PULSES_TO_SILENCE = 5;

/** The engine's `error`, or the page's own. Its message is for people. */
export class Refusal extends Error {
  /** @param {string} message @param {{ code?: string, detail?: string, action?: string, place?: number, cause?: string }} [facts] */
  constructor(message, facts = {}) {
    super(message);
    this.facts = facts;
  }
}

export class ConnectionLost extends Refusal {
  /** @param {string} [cause] */
  constructor(cause) {
    super(`There is no connection to the engine${cause ? `: ${cause}` : ""}.`);
  }
}

/**
 * @typedef {{ type: string } & Record<string, any>} Reply As protocol.md has it under JSON.
 * @typedef {{ hear: (reply: Reply) => void, end: (reply: Reply) => void, fail: (error: Error) => void }} Listener
 */

/** @param {number} ms */
export const sleep = (ms) => new Promise((resume) => setTimeout(resume, ms));

export class Connection {
  #socket = openSocket();
  /** Commands that came before the socket was open. @type {string[]} */
  #unsent = [];
  /** Each is ended by a `readyok`. @type {Listener[]} */
  #questions = [];
  /** Each is ended by a `bestmove`, or by a review's `accuracy`. @type {Listener[]} */
  #searches = [];

  constructor() {
    this.#socket.addEventListener("open", () => this.#unsent.splice(0).forEach((command) => this.send(command)));
    this.#socket.addEventListener("message", ({ data }) => this.#receive(JSON.parse(data)));
    /** @type {Promise<ConnectionLost>} */
    this.lost = new Promise((resolve) =>
      this.#socket.addEventListener("close", ({ reason }) => {
        const loss = new ConnectionLost(reason);
        for (const { fail } of [...this.#questions.splice(0), ...this.#searches.splice(0)]) fail(loss);
        resolve(loss);
      }),
    );
  }

  /** @param {Reply} reply */
  #receive(reply) {
    const listeners = ["info", "bestmove", "review"].includes(reply.type) ? this.#searches : this.#questions;
    if (["bestmove", "readyok"].includes(reply.type) || "accuracy" in reply) listeners.shift()?.end(reply);
    else listeners[0]?.hear(reply);
  }

  /** Text from a user or a link must not become a second command. @param {string} command */
  send(command) {
    if (this.#socket.readyState === WebSocket.CONNECTING) this.#unsent.push(command);
    else if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(command.replace(/[\r\n]/g, " "));
  }

  /** @param {Listener[]} listeners @param {string[]} commands @param {Listener["hear"]} hear @returns {Promise<Reply>} */
  #exchange(listeners, commands, hear) {
    return new Promise((end, fail) => {
      if (this.#socket.readyState > WebSocket.OPEN) return fail(new ConnectionLost());
      listeners.push({ hear, end, fail });
      for (const command of commands) this.send(command);
    });
  }

  /** Ends any search, since the commands would wait for it. @param {string[]} commands */
  async ask(commands) {
    /** @type {Reply[]} */
    const replies = [];
    await this.#exchange(this.#questions, ["stop", ...commands, "isready"], (reply) => replies.push(reply));
    const error = replies.find(({ type }) => type === "error");
    if (error) throw new Refusal(error.message, { ...error, code: error.code });
    return replies;
  }

  /** Resolves to its last reply. @param {string} command @param {Listener["hear"]} hear */
  search(command, hear) {
    return this.#exchange(this.#searches, [command], hear);
  }

  /** A server that is suspended keeps its socket open, so only a question shows it. @param {(isSilent: boolean) => void} onChange */
  watch(onChange) {
    let pulses = 0;
    const hear = () => {
      if (pulses >= PULSES_TO_SILENCE) onChange(false);
      pulses = 0;
    };
    const timer = setInterval(() => {
      if (++pulses === 1) this.#exchange(this.#questions, ["isready"], () => {}).then(hear, () => {});
      if (pulses === PULSES_TO_SILENCE) onChange(true);
    }, PULSE_MS);
    this.lost.then(() => clearInterval(timer));
  }

  close() {
    this.#socket.close();
  }
}

/**
 * Opens a connection, and another whenever it is lost.
 * @param {{ onOpen: (connection: Connection) => void, onSilence: (isSilent: boolean) => void, onLost: (loss: ConnectionLost) => void }} listener
 */
export async function keepConnected({ onOpen, onSilence, onLost }) {
  for (let wait = FIRST_RETRY_MS; ; wait = Math.min(2 * wait, LONGEST_RETRY_MS)) {
    const connection = new Connection();
    connection.watch(onSilence);
    try {
      // A server with no engine to spare accepts the socket too, so only a reply shows that all is well.
      await connection.ask([]);
      wait = FIRST_RETRY_MS;
      onOpen(connection);
    } catch (error) {
      if (!(error instanceof ConnectionLost)) throw error;
    }
    onLost(await connection.lost);
    await sleep(wait);
  }
}
