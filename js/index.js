// `start` in a browser.

import { engineInWorker } from "./lib/engine.js";

/** @param {import("./index.d.ts").Options} [options] */
export async function start(options) {
  // Bundlers know this very form, and take the worker and its files along.
  const worker = new Worker(new URL("./lib/web-worker.js", import.meta.url), { type: "module" });
  return engineInWorker(worker, options, (onLine, onError) => {
    worker.onmessage = ({ data }) => onLine(data);
    worker.onerror = ({ message }) => onError(new Error(message ?? "the engine's worker cannot be loaded"));
  });
}
