// The protocol on standard input and output, with the statuses of the native program.

import { writeSync } from "node:fs";
import { runEngine } from "../lib/conversation.js";
import { Input } from "../lib/input.js";
import { Output } from "../lib/machine.js";
import { files } from "./files.js";

export const FAILURE = 2;
const OUTPUT_CLOSED = 141;

/** It waits for the reader, where `process.stdout` would pile up a long list in memory. @param {string} text @param {boolean} isStrict */
function print(text, isStrict) {
  for (let rest = Buffer.from(`${text}\n`); rest.length > 0;) {
    try {
      rest = rest.subarray(writeSync(1, rest));
    } catch (error) {
      const { code, message } = /** @type {NodeJS.ErrnoException} */ (error);
      if (code === "EPIPE") process.exit(isStrict ? OUTPUT_CLOSED : 0);
      if (code !== "EAGAIN") throw new Error(`standard output cannot be written: ${message}`);
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

/** @param {{ json?: boolean, strict?: boolean, variant?: string }} flags */
export async function runOnStdio({ json, strict = false, variant }) {
  const [input, { stdin }] = [new Input(), process];
  if (stdin.isTTY) console.error("nebuta: this is the engine's text protocol; type 'help' for its commands, or 'quit'");
  /** @param {number} kind @param {string} text */
  const write = (kind, text) => {
    if (kind === Output.LOG) return console.error(`nebuta: ${text}`);
    print(text, strict);
    if (strict && kind === Output.ERROR_REPLY) process.exit(1);
  };
  input.onEmpty = () => stdin.resume();
  stdin.on("end", () => input.end());
  stdin.on("data", (/** @type {Buffer} */ bytes) => {
    stdin.pause();
    input.add(bytes);
  });
  const unreadable = new Promise((_, reject) =>
    stdin.on("error", ({ message }) => reject(new Error(`standard input cannot be read: ${message}`))),
  );
  process.exit((await Promise.race([runEngine(files, input, write, { json, variant }), unreadable])) ? 0 : FAILURE);
}
