// The engine in a thread of Node's.

import { parentPort } from "node:worker_threads";
import { messageHandler } from "../lib/messages.js";
import { readBinary } from "./files.js";

const handle = messageHandler(
  readBinary(),
  (line) => parentPort?.postMessage(line),
  (ended) => ended.then(() => parentPort?.close()),
);
parentPort?.on("message", handle);
