// Runs the WebAssembly binary, whose imports are declared in `src/outside.rs`.

import { Input } from "./input.js";

export const Output = { REPLY: 0, ERROR_REPLY: 1, LOG: 2 };

const PAGE_BYTES = 1 << 16;
/** For the local variables of a paused search, however deep. */
const SAVED_PAGES = 128;
const REWINDING = 2;
/** A longer timer would fire at once. */
const MAX_TIMER_MS = 2 ** 30;

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(inJson: number) => number} converse
 * @property {() => number} asyncify_get_state
 * @property {(saved: number) => void} asyncify_start_unwind
 * @property {() => void} asyncify_stop_unwind
 * @property {(saved: number) => void} asyncify_start_rewind
 * @property {() => void} asyncify_stop_rewind
 */

/**
 * Returns what calls back after the events that are waiting. A timer would idle for milliseconds, and Node handles a
 * channel's messages with no look at its input between them.
 * @returns {(resume: () => void) => void}
 */
function macrotaskScheduler() {
  if ("setImmediate" in globalThis) return Reflect.get(globalThis, "setImmediate");
  const { port1, port2 } = new MessageChannel();
  return (resume) => {
    Object.assign(port1, { onmessage: resume });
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
 * @param {Promise<BufferSource>} binary @param {Input} input @param {(kind: number, text: string) => void} write
 * @param {{ json?: boolean, variant?: string }} options
 */
export async function runEngine(binary, input, write, { json = false, variant = "" }) {
  const [name, decoder, defer] = [new Input(), new TextDecoder(), macrotaskScheduler()];
  name.add(new TextEncoder().encode(variant));
  name.end();
  /** While the engine is paused, how long it would wait for input. @type {number | null} */
  let waitMs = null;
  // WebAssembly's numbers arrive signed, and growing the memory ends all views of it.
  /** @param {number} start @param {number} length */
  const bytesAt = (start, length) => new Uint8Array(engine.memory.buffer, start >>> 0, length);
  const outside = {
    now: () => performance.now(),
    /** @type {(source: number, start: number, buffer: number) => number} */
    read: (source, start, buffer) => [input, name][source].read(bytesAt(start, buffer)),
    /** @type {(kind: number, start: number, length: number) => void} */
    write: (kind, start, length) => write(kind, decoder.decode(bytesAt(start, length))),
    /** It is called twice for one pause: on the way out, and on the way back. @param {number} ms */
    pause(ms) {
      const isBack = engine.asyncify_get_state() === REWINDING;
      waitMs = isBack ? null : ms;
      if (isBack) engine.asyncify_stop_rewind();
      else engine.asyncify_start_unwind(saved);
    },
  };
  const { instance } = await WebAssembly.instantiate(await binary, { outside });
  const engine = /** @type {Exports} */ (/** @type {unknown} */ (instance.exports));

  // Asyncify's record: where the free space begins and where it ends, and then that space.
  const saved = engine.memory.grow(SAVED_PAGES) * PAGE_BYTES;
  new Uint32Array(engine.memory.buffer, saved, 2).set([saved + 8, saved + SAVED_PAGES * PAGE_BYTES]);
  for (;;) {
    const hasRun = engine.converse(Number(json));
    if (waitMs === null) return Boolean(hasRun);
    engine.asyncify_stop_unwind();
    await (waitMs > 0 ? inputOrTimeout(input, waitMs) : new Promise((resume) => defer(() => resume(null))));
    engine.asyncify_start_rewind(saved);
  }
}
