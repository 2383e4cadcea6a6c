// Runs an engine on this thread.

import { Machine, textOf } from "./machine.js";

/** @import { Input } from "./input.js" */

/**
 * @typedef {object} Files
 * @property {() => Promise<Uint8Array<ArrayBuffer>>} wasm
 * @property {() => Promise<Uint8Array>} tablebase It is called only once the engine needs that.
 */

/** @typedef {{ json?: boolean, variant?: string }} Flags */

/** A longer timer would fire at once. */
const MAX_TIMER_MS = 2 ** 30;

/**
 * Returns what calls back after the events that are waiting. A timer would idle for milliseconds, and Node handles a
 * channel's messages with no look at its input between them.
 * @returns {(resume: () => void) => void}
 */
function macrotaskScheduler() {
  if ("setImmediate" in globalThis) return Reflect.get(globalThis, "setImmediate");
  const { port1, port2 } = new MessageChannel();
  return (resume) => {
    Object.assign(port1, { onmessage: () => resume() });
    port2.postMessage(null);
  };
}

/** @param {Input} input @param {number} ms @returns {Promise<void>} */
function inputOrTimeout(input, ms) {
  return new Promise((resume) => {
    const timer = setTimeout(resume, Math.min(ms, MAX_TIMER_MS));
    input.onChange = () => {
      clearTimeout(timer);
      resume();
    };
  });
}

/**
 * Answers the commands of `input` until `quit` or their end. Resolves to false if the engine refused to start.
 * @param {Files} files @param {Input} input @param {(kind: number, text: string) => void} write @param {Flags} flags
 */
export async function runEngine(files, input, write, { json = false, variant = "" }) {
  const [machine, defer] = [await Machine.of(await WebAssembly.compile(await files.wasm())), macrotaskScheduler()];
  let isAtEnd = false;
  machine.nextChunk = async () => {
    const chunk = isAtEnd ? new Uint8Array() : await files.tablebase();
    isAtEnd = chunk.length > 0;
    return chunk;
  };
  machine.pause = (ms) => (ms > 0 ? inputOrTimeout(input, ms) : new Promise((resume) => defer(resume)));
  machine.write = (kind, units) => write(kind, textOf(units));
  [machine.commands, machine.texts] = [input, [variant]];
  return Boolean(await machine.run(() => machine.exports.converse(Number(json))));
}
