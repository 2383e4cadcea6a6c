// The caller's end of a worker, in a browser and in Node.

/** @import { Engine, Options } from "../index.d.ts" */

/**
 * @param {{ postMessage: (message: unknown) => void, terminate: () => void }} worker
 * @param {Options | undefined} options
 * @param {(onLine: (line: string) => void, onError: (error: Error) => void) => void} listen
 * @returns {Promise<Engine>}
 */
export function engineInWorker(worker, options, listen) {
  /** @type {Set<(line: string) => void>} */
  const listeners = new Set();
  let [isReady, isClosed] = [false, false];
  /** @type {Engine} */
  const engine = {
    send(line) {
      if (typeof line !== "string") throw new TypeError(`a command is a string, not of type ${typeof line}`);
      worker.postMessage(line);
    },
    onLine(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    close() {
      isClosed = true;
      worker.terminate();
    },
  };
  return new Promise((resolve, reject) => {
    listen(
      (line) => {
        if (!isReady) resolve(engine);
        // A listener that another adds is for later lines.
        else if (!isClosed) [...listeners].forEach((listener) => listener(line));
        isReady = true;
      },
      (error) => {
        engine.close();
        if (isReady) throw error;
        reject(error);
      },
    );
    worker.postMessage({ json: Boolean(options?.json) });
    worker.postMessage("isready");
  });
}
