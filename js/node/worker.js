// The engine in a thread of Node's.

import { parentPort } from "node:worker_threads";
import { messageTaker } from "../lib/messages.js";
import { readBinary } from "./files.js";

const take = messageTaker(
  readBinary(),
  (line) => parentPort?.postMessage(line),
  (ended) => ended.then(() => parentPort?.close()),
);
parentPort?.on("message", take);
