// Bytes on their way to the engine.

/** As `src/outside.rs` takes a count of bytes. */
const [NONE_YET, ENDED] = [-1, 0];

export class Input {
  /** @type {Uint8Array[]} */
  #chunks = [];
  #hasEnded = false;
  /** Called when there is something new to read. */
  onChange = () => {};
  /** Called when all has been read. */
  onEmpty = () => {};

  /** @param {Uint8Array} bytes */
  add(bytes) {
    if (bytes.length > 0) this.#chunks.push(bytes);
    this.onChange();
  }

  end() {
    this.#hasEnded = true;
    this.onChange();
  }

  /** Moves bytes into `room`, and returns their count. @param {Uint8Array} room */
  read(room) {
    const [chunk] = this.#chunks;
    if (!chunk) {
      this.onEmpty();
      return this.#hasEnded ? ENDED : NONE_YET;
    }
    room.set(chunk.subarray(0, room.length));
    if (chunk.length > room.length) this.#chunks[0] = chunk.subarray(room.length);
    else this.#chunks.shift();
    return Math.min(chunk.length, room.length);
  }
}
