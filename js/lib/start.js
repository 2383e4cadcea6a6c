// An engine that speaks the text protocol.

import { workerLink } from "./link.js";

/** @import { Options, TextEngine } from "../index.d.ts" */

/** @param {Options} [options] @returns {Promise<TextEngine>} */
export async function start(options) {
  /** @type {Set<(line: string) => void>} */
  const listeners = new Set();
  let isClosed = false;
  function close() {
    isClosed = true;
    worker.close();
  }
  const worker = await workerLink(
    { json: Boolean(options?.json) },
    {
      // A listener that another adds is for later lines.
      onLine: (line) => isClosed || [...listeners].forEach((listener) => listener(line)),
      onFailure(error) {
        close();
        throw error;
      },
      onEnd() {},
    },
  );
  return {
    send(line) {
      if (typeof line !== "string") throw new TypeError(`a command is a string, not of type ${typeof line}`);
      worker.send(line);
    },
    onLine(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    close,
  };
}
