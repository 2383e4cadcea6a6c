// The socket to the engine: it pairs replies with commands, and comes back by itself when it is lost.

const LONGEST_RETRY_MS = 2000;

/** The engine's `error`, or the page's own. Its message is for people. */
export class Refusal extends Error {
  /** @param {string} message @param {string} [code] */
  constructor(message, code = "") {
    super(message);
    this.code = code;
  }
}

export class ConnectionLost extends Refusal {
  constructor() {
    super("There is no connection to the engine.");
  }
}

/**
 * Replies on their way to one caller.
 * @typedef {{ hear: (reply: string) => void, end: (reply: string) => void, fail: (error: Error) => void }} Listener
 */

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** Each is ended by a `readyok`. @type {Listener[]} */
  #questions = [];
  /** Each is ended by a `bestmove`. @type {Listener[]} */
  #searches = [];

  /** @param {() => void} onOpen @param {(cause: string) => void} onLost */
  keepOpen(onOpen, onLost, retryMs = 125) {
    const socket = new WebSocket(`ws://${location.host}/engine`);
    // A server with no engine to spare accepts the socket too, so only a reply shows that all is well.
    socket.addEventListener("open", () => {
      this.#socket = socket;
      const start = () => {
        retryMs = 125;
        onOpen();
      };
      this.ask([]).then(start, () => {});
    });
    socket.addEventListener("message", (event) => this.#receive(String(event.data)));
    socket.addEventListener("close", (event) => {
      this.#socket = null;
      for (const { fail } of [...this.#questions.splice(0), ...this.#searches.splice(0)]) fail(new ConnectionLost());
      onLost(event.reason);
      setTimeout(() => this.keepOpen(onOpen, onLost, Math.min(2 * retryMs, LONGEST_RETRY_MS)), retryMs);
    });
  }

  /** @param {string} reply */
  #receive(reply) {
    const word = reply.split(" ", 1)[0];
    const listeners = word === "info" || word === "bestmove" ? this.#searches : this.#questions;
    if (word === "bestmove" || word === "readyok") listeners.shift()?.end(reply);
    else listeners[0]?.hear(reply);
  }

  /** Text from a user or a link must not become a second command. @param {string} command */
  #send(command) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(command.replace(/\s+/g, " "));
  }

  /** @param {Listener[]} listeners @param {string[]} commands @param {Listener["hear"]} hear @returns {Promise<string>} */
  #exchange(listeners, commands, hear) {
    return new Promise((end, fail) => {
      if (!this.#socket) return fail(new ConnectionLost());
      listeners.push({ hear, end, fail });
      for (const command of commands) this.#send(command);
    });
  }

  /** Ends any search, since the commands would wait for it. @param {string[]} commands */
  async ask(commands) {
    /** @type {string[]} */
    const replies = [];
    await this.#exchange(this.#questions, ["stop", ...commands, "isready"], (reply) => replies.push(reply));
    const [, code, message] = replies.find((reply) => reply.startsWith("error "))?.match(/^error (\S+) (.*)$/) ?? [];
    if (code) throw new Refusal(message, code);
    return replies;
  }

  /** Resolves to the best move. @param {string} command @param {Listener["hear"]} onInfo */
  async search(command, onInfo) {
    return (await this.#exchange(this.#searches, [command], onInfo)).split(" ")[1];
  }

  stop() {
    this.#send("stop");
  }
}
