// What differs between Node and a browser. It is chosen as the program runs, and nothing of Node's is imported, so one
// file serves every bundler, and also jsdom, which looks like a browser and is none.

import { download } from "./download.js";

/**
 * @typedef {object} Channel A worker or a socket.
 * @property {(message: any) => void} send
 * @property {() => void} close
 */

/**
 * @typedef {object} Listener
 * @property {(message: any) => void} onMessage
 * @property {(cause?: string) => void} onError A browser gives no cause for a worker that it did not load.
 * @property {() => void} onEnd
 */

/** Node's own modules; it is `undefined` elsewhere. */
const builtIn = globalThis.process?.getBuiltinModule;

/** @param {string} text @returns {Uint8Array} */
export const utf8 = (text) => builtIn?.("node:buffer").Buffer.from(text) ?? new TextEncoder().encode(text);

/** @param {string} base64 Bytes that gzip has packed. @returns {Promise<Uint8Array<ArrayBuffer>>} */
export async function unpack(base64) {
  if (builtIn) return builtIn("node:zlib").gunzipSync(builtIn("node:buffer").Buffer.from(base64, "base64"));
  const text = atob(base64);
  const packed = new Uint8Array(text.length);
  for (let place = 0; place < text.length; place++) packed[place] = text.charCodeAt(place);
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** In Node the address may be a path. @param {string | URL} address @returns {Promise<Uint8Array<ArrayBuffer>>} */
export function read(address) {
  const text = String(address);
  if (!builtIn || /^https?:/.test(text)) return download(text);
  return builtIn("node:fs/promises").readFile(
    text.startsWith("file:") ? builtIn("node:url").fileURLToPath(text) : text,
  );
}

/** @param {string} script @param {string[]} flags @param {Listener} listener @returns {Channel} */
function startThread(script, flags, { onMessage, onError, onEnd }) {
  if (!builtIn) throw new Error("it needs Web Workers, or Node 20.16 or later");
  const prelude = `const self = process.getBuiltinModule("node:worker_threads").parentPort;`;
  // A thread that inherits such flags as `--input-type` does not start.
  const thread = new (builtIn("node:worker_threads").Worker)(prelude + script, { eval: true, execArgv: flags });
  thread.on("message", onMessage).on("exit", onEnd);
  thread.on("error", ({ message }) => onError(message));
  return { send: (message) => thread.postMessage(message), close: () => thread.terminate() };
}

/** @type {string | undefined} */
let scriptUrl;

/**
 * Runs the one `script` of all workers. A browser takes it from `address`, if there is one.
 * @param {string} script @param {string | URL | undefined} address @param {Listener} listener @returns {Channel}
 */
export function startWorker(script, address, listener) {
  if (typeof Worker === "undefined") return startThread(script, [], listener);
  const worker = new Worker(
    address ?? (scriptUrl ??= URL.createObjectURL(new Blob([script], { type: "text/javascript" }))),
  );
  worker.onmessage = ({ data }) => listener.onMessage(data);
  worker.onerror = (event) => {
    event.preventDefault();
    listener.onError(event.message);
  };
  return { send: (message) => worker.postMessage(message), close: () => worker.terminate() };
}

/** @param {string} address */
const socketScript = (address) => `
  const socket = new WebSocket(${JSON.stringify(address)});
  socket.onopen = () => (self.onmessage = ({ data }) => socket.send(data));
  socket.onmessage = ({ data }) => self.postMessage(data);
  socket.onclose = socket.onerror = () => process.exit();`;

/** What is sent waits until the socket is open. @param {string} address @param {Listener} listener @returns {Channel} */
export function openSocket(address, listener) {
  // Node 20 has WebSocket only behind a flag, which a thread can be given.
  if (typeof WebSocket === "undefined")
    return startThread(socketScript(address), ["--experimental-websocket", "--no-warnings"], listener);
  const socket = new WebSocket(address);
  const opened = new Promise((resolve) => (socket.onopen = resolve));
  socket.onmessage = ({ data }) => listener.onMessage(data);
  socket.onclose = socket.onerror = listener.onEnd;
  return { send: (message) => opened.then(() => socket.send(message)), close: () => socket.close() };
}
