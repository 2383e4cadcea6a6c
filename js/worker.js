// The engine as a Web Worker, classic or module: a command in each message, and a message for each reply line.

/** A classic worker can import only in this way, and messages do not wait for it. @type {MessageEvent[]} */
const early = [];
onmessage = (event) => early.push(event);
import("./lib/web-worker.js").then(({ receive }) => early.forEach(receive), reportError);
