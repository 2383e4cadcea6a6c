// Bytes on their way to the engine.

/** As `src/outside.rs` takes a count of bytes. */
const [WOULD_BLOCK, END_OF_INPUT] = [-1, 0];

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

  /** Moves bytes into `buffer`, and returns their count. @param {Uint8Array} buffer */
  read(buffer) {
    const [chunk] = this.#chunks;
    if (!chunk) {
      this.onEmpty();
      return this.#hasEnded ? END_OF_INPUT : WOULD_BLOCK;
    }
    buffer.set(chunk.subarray(0, buffer.length));
    if (chunk.length > buffer.length) this.#chunks[0] = chunk.subarray(buffer.length);
    else this.#chunks.shift();
    return Math.min(chunk.length, buffer.length);
  }
}
