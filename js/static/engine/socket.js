// Takes the place of the page's socket: an engine in a worker, with the events of a WebSocket.

/** As `nebuta serve` has it. */
const FIRST_GAME = "haneto3v3";

/** On a first visit the engine may fetch it before there is a service worker to see that. */
const keepTablebase = () => navigator.serviceWorker?.ready.then(({ active }) => active?.postMessage("keep tablebase"));

class WorkerSocket extends EventTarget {
  /** A worker keeps what it is sent while it loads. @type {number} */
  readyState = WebSocket.OPEN;
  #worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });

  constructor() {
    super();
    this.#worker.onmessage = ({ data }) =>
      data.hasTablebase ? keepTablebase() : this.dispatchEvent(new MessageEvent("message", { data }));
    this.#worker.onerror = ({ message }) => this.#end(message ?? "its worker cannot be loaded");
    this.#worker.postMessage({ json: true, variant: FIRST_GAME });
  }

  /** @param {string} reason */
  #end(reason) {
    this.#worker.terminate();
    this.readyState = WebSocket.CLOSED;
    this.dispatchEvent(new CloseEvent("close", { reason }));
  }

  /** @param {string} command */
  send(command) {
    this.#worker.postMessage(command);
  }

  close() {
    this.#end("");
  }
}

export const HAS_SERVER = false;

export const openSocket = () => new WorkerSocket();
