// A socket to an engine. It pairs replies with commands.

import { openSocket } from "./socket.js";

const FIRST_RETRY_MS = 125;
const MAX_RETRY_MS = 2000;
const HEARTBEAT_MS = 1000;
const MISSED_HEARTBEATS = 5;

/**
 * The keys of the protocol's `error`.
 * @typedef {object} ErrorDetails
 * @property {string} [code]
 * @property {string} [cause]
 * @property {string} [detail]
 * @property {string} [action]
 * @property {number} [place]
 * @property {string} [cell]
 * @property {string} [piece]
 * @property {number} [team]
 * @property {number} [player]
 * @property {number} [limit]
 * @property {string} [word]
 */

/** An error to show to the user: the engine's, or the page's own. */
export class UserError extends Error {
  /** @param {string} message @param {ErrorDetails} [details] */
  constructor(message, details = {}) {
    super(message);
    this.details = details;
  }
}

export class ConnectionLost extends UserError {
  /** @param {string} [cause] */
  constructor(cause) {
    super(`There is no connection to the engine${cause ? `: ${cause}` : ""}.`);
  }
}

/**
 * @typedef {{ type: string } & Record<string, any>} Reply As protocol.md has it under JSON.
 * @typedef {{ onReply: (reply: Reply) => void, resolve: (reply: Reply) => void, reject: (error: Error) => void }} PendingRequest
 */

/** @param {number} ms */
export const sleep = (ms) => new Promise((resume) => setTimeout(resume, ms));

export class Connection {
  #socket = openSocket();
  /** Commands that came before the socket was open. @type {string[]} */
  #unsent = [];
  /** Each is ended by a `readyok`. @type {PendingRequest[]} */
  #requests = [];
  /** Each is ended by a `bestmove`, or by a review's `accuracy`. @type {PendingRequest[]} */
  #searches = [];

  constructor() {
    this.#socket.addEventListener("open", () => this.#unsent.splice(0).forEach((command) => this.send(command)));
    this.#socket.addEventListener("message", ({ data }) => this.#receive(JSON.parse(data)));
    /** @type {Promise<ConnectionLost>} */
    this.lost = new Promise((resolve) =>
      this.#socket.addEventListener("close", ({ reason }) => {
        const loss = new ConnectionLost(reason);
        for (const { reject } of [...this.#requests.splice(0), ...this.#searches.splice(0)]) reject(loss);
        resolve(loss);
      }),
    );
  }

  /** @param {Reply} reply */
  #receive(reply) {
    // A notice can come outside any search.
    if (reply.type === "info" && "string" in reply) return;
    const pending = ["info", "bestmove", "review"].includes(reply.type) ? this.#searches : this.#requests;
    if (["bestmove", "readyok"].includes(reply.type) || "accuracy" in reply) pending.shift()?.resolve(reply);
    else pending[0]?.onReply(reply);
  }

  /** Text from a user or a link must not become a second command. @param {string} command */
  send(command) {
    if (this.#socket.readyState === WebSocket.CONNECTING) this.#unsent.push(command);
    else if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(command.replace(/[\r\n]/g, " "));
  }

  /** @param {PendingRequest[]} pending @param {string[]} commands @param {PendingRequest["onReply"]} onReply @returns {Promise<Reply>} */
  #request(pending, commands, onReply) {
    return new Promise((resolve, reject) => {
      if (this.#socket.readyState > WebSocket.OPEN) return reject(new ConnectionLost());
      pending.push({ onReply, resolve, reject });
      for (const command of commands) this.send(command);
    });
  }

  /** Ends any search, since the commands would wait for it. @param {string[]} commands */
  async ask(commands) {
    /** @type {Reply[]} */
    const replies = [];
    await this.#request(this.#requests, ["stop", ...commands, "isready"], (reply) => replies.push(reply));
    const error = replies.find(({ type }) => type === "error");
    if (error) throw new UserError(error.message, { ...error, code: error.code });
    return replies;
  }

  /** Resolves to its last reply. @param {string} command @param {PendingRequest["onReply"]} onReply */
  search(command, onReply) {
    return this.#request(this.#searches, [command], onReply);
  }

  /** A server that is suspended keeps its socket open, so only a request shows it. @param {(isSilent: boolean) => void} onChange */
  watch(onChange) {
    let beats = 0;
    const onReply = () => {
      if (beats >= MISSED_HEARTBEATS) onChange(false);
      beats = 0;
    };
    const timer = setInterval(() => {
      if (++beats === 1) this.#request(this.#requests, ["isready"], () => {}).then(onReply, () => {});
      if (beats === MISSED_HEARTBEATS) onChange(true);
    }, HEARTBEAT_MS);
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
  for (let wait = FIRST_RETRY_MS; ; wait = Math.min(2 * wait, MAX_RETRY_MS)) {
    const connection = new Connection();
    try {
      // A server with no engine to spare accepts the socket too, so only a reply shows that all is well.
      await connection.ask([]);
      wait = FIRST_RETRY_MS;
      // Until now the engine may have been loading, which is no fault.
      connection.watch(onSilence);
      onOpen(connection);
    } catch (error) {
      if (!(error instanceof ConnectionLost)) throw error;
    }
    onLost(await connection.lost);
    await sleep(wait);
  }
}
