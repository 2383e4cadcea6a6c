// The engine as a Web Worker, classic or module: a command in each message, and a message for each reply line.

// A classic worker can import only as it runs, and messages do not wait for that.
/** @type {MessageEvent[]} */
const early = [];

/** @param {MessageEvent} event */
function hold(event) {
  event.stopImmediatePropagation();
  early.push(event);
}

addEventListener("message", hold);
import("./lib/web-worker.js").then(({ receive }) => {
  removeEventListener("message", hold);
  early.forEach(receive);
}, reportError);
