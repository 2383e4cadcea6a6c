// Serves the calls of an `Engine` in order, and matches replies to the commands of each.

import { NebutaError, refusal } from "./error.js";

/** @import { Reply } from "../index.d.ts" */
/** @import { Client } from "./link.js" */
/** @import { Channel } from "./platform.js" */

/**
 * @typedef {object} Call
 * @property {boolean} isSearching
 * @property {Set<"stop" | "ponderhit">} early What was meant for its search before that began.
 * @property {boolean} isCancelled Its caller has had an error, and hears no more.
 * @property {(error: unknown) => void} cancel
 */

/** @implements {Client} */
export class Queue {
  /** @type {Channel | null} */
  channel = null;
  /** Those that have not ended. @type {Set<Call>} */
  #calls = new Set();
  #last = Promise.resolve();
  /** @type {{ hear: (reply: Reply) => void, fail: (error: Error) => void } | null} */
  #exchange = null;
  /** @type {NebutaError | null} */
  #failure = null;

  /**
   * Runs `work` after that of all earlier calls.
   * @template T @param {(call: Call) => Promise<T>} work @param {AbortSignal} [signal] @returns {Promise<T>}
   */
  add(work, signal) {
    return new Promise((resolve, reject) => {
      if (signal?.aborted) throw signal.reason;
      /** @type {Call} */
      const call = {
        isSearching: false,
        early: new Set(),
        isCancelled: false,
        cancel: (error) => {
          call.isCancelled = true;
          this.#steer(call, "stop");
          reject(error);
        },
      };
      const abort = () => call.cancel(signal?.reason);
      signal?.addEventListener("abort", abort);
      this.#calls.add(call);
      this.#last = this.#last.then(async () => {
        if (!call.isCancelled) await work(call).then(resolve, reject);
        signal?.removeEventListener("abort", abort);
        this.#calls.delete(call);
      });
    });
  }

  /** For every search that has been asked for. @param {"stop" | "ponderhit"} command */
  steerAll(command) {
    this.#calls.forEach((call) => this.#steer(call, command));
  }

  /** @param {Call} call @param {"stop" | "ponderhit"} command */
  #steer(call, command) {
    if (call.isSearching) this.channel?.send(command);
    else call.early.add(command);
  }

  /**
   * Resolves to the last reply, or rejects with the first error once that has come.
   * @param {string[]} commands @param {(reply: Reply) => boolean} isLast @param {(reply: Reply) => void} onReply
   * @returns {Promise<Reply>}
   */
  #send(commands, isLast, onReply) {
    return new Promise((resolve, reject) => {
      if (this.#failure) throw this.#failure;
      /** @type {Error | undefined} */
      let refused;
      const fail = (/** @type {Error} */ error) => reject(refused ?? error);
      const hear = (/** @type {Reply} */ reply) => {
        if (reply.type === "error") refused ??= refusal(reply);
        if (!isLast(reply)) return refused || onReply(reply);
        this.#exchange = null;
        return refused ? reject(refused) : resolve(reply);
      };
      this.#exchange = { hear, fail };
      commands.forEach((command) => this.channel?.send(command));
    });
  }

  /** Sends commands that end by themselves, and resolves to the last reply to them, if any. @param {string[]} commands */
  async ask(commands) {
    /** @type {Reply | undefined} */
    let last;
    await this.#send(
      [...commands, "isready"],
      ({ type }) => type === "readyok",
      (reply) => (last = reply),
    );
    return last;
  }

  /**
   * Sends `go` or `review`. If `onReply` throws, that cancels the call.
   * @param {Call} call @param {string} command @param {(reply: Reply) => boolean} isLast
   * @param {(reply: Reply) => void} onReply
   */
  search(call, command, isLast, onReply) {
    call.isSearching = true;
    const searching = this.#send([command, ...call.early], isLast, (reply) => {
      try {
        if (!call.isCancelled) onReply(reply);
      } catch (error) {
        call.cancel(error);
      }
    });
    return searching.finally(() => (call.isSearching = false));
  }

  /** @param {string} line */
  onLine(line) {
    this.#exchange?.hear(JSON.parse(line));
  }

  /** Rejects every call, from now on too. @param {NebutaError} error */
  onFailure(error) {
    if (this.#failure) return;
    const { channel } = this;
    [this.#failure, this.channel] = [error, null];
    this.#exchange?.fail(error);
    this.#exchange = null;
    channel?.close();
  }

  onEnd() {
    this.onFailure(new NebutaError("closed", "the engine has gone: its worker or its connection has ended"));
  }
}
