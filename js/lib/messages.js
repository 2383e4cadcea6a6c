// What a worker's messages mean, in a browser and in Node.

import { Input } from "./input.js";
import { Output, runEngine } from "./machine.js";

/**
 * Returns the handler of messages. Text is commands; the first message may instead be the options of `runEngine`.
 * @param {Promise<BufferSource>} binary @param {(line: string) => void} post
 * @param {(ended: Promise<unknown>) => void} onStart
 */
export function messageHandler(binary, post, onStart) {
  const [input, encoder] = [new Input(), new TextEncoder()];
  /** @param {number} kind @param {string} text */
  const write = (kind, text) => (kind === Output.LOG ? console.warn(text) : text.split("\n").forEach(post));
  let hasStarted = false;
  return (/** @type {string | { json?: boolean, variant?: string }} */ message) => {
    const isText = typeof message === "string";
    if (isText) input.add(encoder.encode(`${message}\n`));
    else if (hasStarted) throw new TypeError(`a command is a string, not of type ${typeof message}`);
    if (!hasStarted) onStart(runEngine(binary, input, write, isText ? {} : { ...message }));
    hasStarted = true;
  };
}
