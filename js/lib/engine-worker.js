// The worker of `start` and `Engine`. It asks its owner for each file, so it runs the same from any address, or none.

import { messageHandler } from "./serve.js";

/** @import { Delivery } from "./link.js" */

/** @type {(delivery: Delivery) => void} */
let onDelivery = () => {};

/** @param {string} file @returns {Promise<Uint8Array<ArrayBuffer>>} */
function request(file) {
  self.postMessage({ file });
  return new Promise((resolve, reject) => {
    onDelivery = ({ bytes, failure }) => (bytes ? resolve(bytes) : reject(new Error(failure)));
  });
}

const handle = messageHandler({ wasm: () => request("wasm"), tablebase: () => request("tablebase") });

self.onmessage = (event) => (event.data.file ? onDelivery(event.data) : handle(event));
