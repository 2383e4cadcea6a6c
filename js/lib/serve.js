// An engine in a worker, in a browser or in Node.

import { runEngine } from "./conversation.js";
import { Input } from "./input.js";
import { Output } from "./machine.js";

/** @import { Files, Flags } from "./conversation.js" */

/** It reaches the worker's owner as an `error` event, which a rejected promise would not. @param {unknown} error */
function report(error) {
  setTimeout(() => {
    throw error;
  });
}

/** Returns the handler of the worker's messages. Text is commands; the first may instead be flags. @param {Files} files */
export function messageHandler(files) {
  const [input, encoder] = [new Input(), new TextEncoder()];
  /** @param {number} kind @param {string} text */
  const write = (kind, text) =>
    kind === Output.LOG ? console.warn(text) : text.split("\n").forEach((line) => self.postMessage(line));
  let hasStarted = false;
  return (/** @type {{ data: string | Flags }} */ { data }) => {
    const isText = typeof data === "string";
    if (isText) input.add(encoder.encode(`${data}\n`));
    else if (hasStarted) throw new TypeError(`a command is a string, not of type ${typeof data}`);
    if (!hasStarted) runEngine(files, input, write, isText ? {} : { ...data }).then(() => self.close(), report);
    hasStarted = true;
  };
}
