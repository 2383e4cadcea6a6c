// The engine in a browser's worker.

import { messageHandler } from "./messages.js";

/** Not `compileStreaming`, which needs a content type that some hosts do not give. @param {URL} address */
async function download(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} cannot be loaded: status ${response.status}`);
  return response.arrayBuffer();
}

/** Answers this worker's messages with the binary at `address`. Returns their listener. @param {URL} address */
export function startEngine(address) {
  const handle = messageHandler(
    download(address),
    (line) => postMessage(line),
    (ended) => ended.then(() => close(), reportError),
  );
  return (self.onmessage = (/** @type {MessageEvent} */ { data }) => handle(data));
}
