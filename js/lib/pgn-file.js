// Reads a file of games in an instance of its own, which can wait for the file while the program's games go on.

import { Machine } from "./machine.js";
import { utf8 } from "./platform.js";
import { Caller, compiled } from "./rules.js";

/** @import { AnnotatedTurn, NebutaError, PgnSource } from "../index.d.ts" */

/**
 * As the library's `protocol::annotations` has them, but for the tags and the comment.
 * @typedef {{ line: AnnotatedTurn[], turns_read: string[], ending_read: Record<string, string> }} Annotations
 */

/**
 * @typedef {object} GameRead
 * @property {string} variant
 * @property {string | null} definition
 * @property {string} fen
 * @property {Annotations & { tags: Record<string, string>, comment: string }} annotations
 */

/** None is empty. @param {PgnSource} source @returns {AsyncGenerator<Uint8Array>} */
async function* chunksOf(source) {
  if (typeof source === "string") yield* chunksOf(utf8(source));
  else if (ArrayBuffer.isView(source)) yield* source.length > 0 ? [source] : [];
  else if (Object(source) !== source) throw new TypeError("PGN comes as a string, bytes, a Blob or a stream");
  else if ("stream" in source) yield* chunksOf(source.stream());
  else if ("getReader" in source) {
    // Not every browser can iterate over a stream.
    const reader = source.getReader();
    try {
      for (let next = await reader.read(); !next.done; next = await reader.read()) yield* chunksOf(next.value);
    } finally {
      await reader.cancel();
    }
  } else for await (const chunk of source) yield* chunksOf(chunk);
}

/**
 * Each game, or its mistake.
 * @param {PgnSource} source @param {string} variant @param {string} definition
 * @returns {AsyncGenerator<GameRead | NebutaError>}
 */
export async function* gamesInFile(source, variant, definition) {
  const [machine, chunks] = [await Machine.of(await compiled()), chunksOf(source)];
  const caller = new Caller(machine);
  machine.nextChunk = async () => (await chunks.next()).value ?? new Uint8Array();
  try {
    caller.call(machine.exports.pgn_open, [variant, definition]);
    for (;;) {
      await machine.run(machine.exports.pgn_next);
      if (machine.fileFailure) throw machine.fileFailure.error;
      const next = caller.takeRefusal() ?? JSON.parse(caller.answer);
      if (!next) return;
      yield next;
    }
  } finally {
    await chunks.return(null);
  }
}
