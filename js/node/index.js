// `start` in Node.

import { Worker } from "node:worker_threads";
import { engineInWorker } from "../lib/engine.js";

/** @param {import("../index.d.ts").Options} [options] */
export async function start(options) {
  // A worker that inherits such flags as `--input-type` does not start.
  const worker = new Worker(new URL("./worker.js", import.meta.url), { execArgv: [] });
  return engineInWorker(worker, options, (onLine, onError) => worker.on("message", onLine).on("error", onError));
}
