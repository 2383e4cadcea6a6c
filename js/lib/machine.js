// An instance of the WebAssembly binary, whose imports are declared in `src/outside.rs`.

import { Input } from "./input.js";

export const Output = { REPLY: 0, ERROR_REPLY: 1, LOG: 2 };

const PAGE_BYTES = 1 << 16;
/** For the local variables of a paused search, however deep. */
const SAVED_PAGES = 128;
const REWINDING = 2;
const READ_FAILED = -1;
/** A call takes only so many arguments. */
const MAX_ARGUMENTS = 8192;

/** @param {Uint16Array} units */
export function textOf(units) {
  let text = "";
  for (let start = 0; start < units.length; start += MAX_ARGUMENTS)
    text += Reflect.apply(String.fromCharCode, null, units.subarray(start, start + MAX_ARGUMENTS));
  return text;
}

export class Machine {
  /** The binary's functions, which take and give only numbers. @type {Record<string, (...numbers: number[]) => number>} */
  exports = {};
  /** The strings that come with the present call. @type {string[]} */
  texts = [];
  commands = new Input();
  /** The units are good only until it returns. @type {(kind: number, units: Uint16Array) => void} */
  write = () => {};
  /** @type {(ms: number) => Promise<void>} */
  pause = async () => {};
  /** The next bytes of the instance's file, and none at its end. @type {() => Promise<Uint8Array>} */
  nextChunk = async () => new Uint8Array();
  /** Why `nextChunk` failed, if it did the last time. @type {{ error: unknown } | null} */
  fileFailure = null;

  /** @type {Uint8Array} */
  #chunk = new Uint8Array();
  #memory = /** @type {WebAssembly.Memory} */ ({});
  #units = new Uint16Array();
  /** The address of Asyncify's record. */
  #saved = 0;
  /** What the binary has left to wait for. @type {Promise<void> | null} */
  #awaited = null;

  /** @param {WebAssembly.Module} module */
  static async of(module) {
    const machine = new Machine();
    const { exports } = await WebAssembly.instantiate(module, { outside: machine.#imports() });
    machine.exports = /** @type {Machine["exports"]} */ (exports);
    machine.#memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    return machine;
  }

  /** Makes a call that may wait for a pause to end, or for the file. @param {() => number} call */
  async run(call) {
    if (!this.#saved) {
      // The record has where the free space begins and where it ends, and then that space.
      const saved = (this.#saved = this.#memory.grow(SAVED_PAGES) * PAGE_BYTES);
      new Uint32Array(this.#memory.buffer, saved, 2).set([saved + 8, saved + SAVED_PAGES * PAGE_BYTES]);
    }
    for (;;) {
      const result = call();
      if (!this.#awaited) return result;
      this.exports.asyncify_stop_unwind();
      await this.#awaited;
      this.#awaited = null;
      this.exports.asyncify_start_rewind(this.#saved);
    }
  }

  #isRewinding() {
    return this.exports.asyncify_get_state() === REWINDING;
  }

  /**
   * An import that waits is called twice: on the way out, and on the way back. It returns whether this is the way back.
   * @param {() => Promise<void>} wait
   */
  #suspend(wait) {
    const isBack = this.#isRewinding();
    if (isBack) this.exports.asyncify_stop_rewind();
    else {
      this.#awaited = wait();
      this.exports.asyncify_start_unwind(this.#saved);
    }
    return isBack;
  }

  async #fetchChunk() {
    try {
      [this.#chunk, this.fileFailure] = [await this.nextChunk(), null];
    } catch (error) {
      this.fileFailure = { error };
    }
  }

  /** @param {number} start @param {number} room */
  #readFile(start, room) {
    if ((this.#chunk.length === 0 || this.#isRewinding()) && !this.#suspend(() => this.#fetchChunk())) return 0;
    if (this.fileFailure) {
      this.texts = [String(/** @type {Error} */ (this.fileFailure.error)?.message)];
      return READ_FAILED;
    }
    const bytes = this.#chunk.subarray(0, room);
    this.#bytesAt(start, room).set(bytes);
    this.#chunk = this.#chunk.subarray(room);
    return bytes.length;
  }

  /** WebAssembly's numbers arrive signed. @param {number} start @param {number} length */
  #bytesAt(start, length) {
    return new Uint8Array(this.#memory.buffer, start >>> 0, length);
  }

  /** Growing the memory empties all views of it. */
  #allUnits() {
    return this.#units.length > 0 ? this.#units : (this.#units = new Uint16Array(this.#memory.buffer));
  }

  /** @returns {Record<string, (...numbers: number[]) => unknown>} */
  #imports() {
    return {
      now: () => performance.now(),
      pause: (ms) => this.#suspend(() => this.pause(ms)),
      read_commands: (start, room) => this.commands.read(this.#bytesAt(start, room)),
      read_file: (start, room) => this.#readFile(start, room),
      text_length: (index) => this.texts[index].length,
      read_text: (index, start) => {
        const [text, units] = [this.texts[index], this.#allUnits()];
        for (let place = 0; place < text.length; place++) units[(start >>> 1) + place] = text.charCodeAt(place);
      },
      write: (kind, start, length) => this.write(kind, this.#allUnits().subarray(start >>> 1, (start >>> 1) + length)),
    };
  }
}
