// The caller's end of an engine, in a worker or behind a socket.

import script from "../dist/worker.embedded.js";
import { NebutaError, messageOf } from "./error.js";
import { compileFailure, fileUrls, files } from "./files.js";
import { openSocket, startWorker } from "./platform.js";

/** @import { Flags } from "./conversation.js" */
/** @import { File } from "./files.js" */
/** @import { Channel } from "./platform.js" */

/** @typedef {{ file: File, bytes?: Uint8Array<ArrayBuffer>, failure?: string }} Delivery */

/**
 * @typedef {object} Client
 * @property {(line: string) => void} onLine
 * @property {(error: NebutaError) => void} onFailure
 * @property {() => void} onEnd The engine has gone, as it does after `quit`.
 */

/** @param {string} [cause] */
function workerFailure(cause) {
  const advice = fileUrls.worker
    ? `Copy nebuta/engine-worker.js from the package to ${fileUrls.worker}, which must be on the page's own host`
    : "A content security policy must allow blob: in worker-src, or else serve nebuta/engine-worker.js " +
      "and name its address with setFileUrls({ worker })";
  const advises = typeof Worker !== "undefined";
  const message = `the engine's worker cannot be started${cause ? ` (${cause})` : ""}${advises ? `. ${advice}` : ""}`;
  return new NebutaError("not-loaded", message);
}

/** Resolves once the engine is ready. @param {Flags} flags @param {Client} client @returns {Promise<Channel>} */
export function workerLink(flags, client) {
  return new Promise((resolve, reject) => {
    let [hasRun, isReady] = [false, false];
    /** @type {Channel | undefined} */
    let worker;

    /** @param {unknown} error */
    function failToStart(error) {
      worker?.close();
      reject(error);
    }

    /** An engine can do without its tablebase. @param {File} file */
    function deliver(file) {
      hasRun = true;
      files[file]().then(
        (bytes) => worker?.send({ file, bytes }),
        (error) => (isReady ? worker?.send({ file, failure: messageOf(error) }) : failToStart(error)),
      );
    }

    /** @param {string | { file: File }} message */
    function onMessage(message) {
      if (typeof message !== "string") return deliver(message.file);
      if (isReady) return client.onLine(message);
      isReady = true;
      resolve(/** @type {Channel} */ (worker));
    }

    /** @param {string} [cause] */
    function onError(cause) {
      if (isReady) client.onFailure(new NebutaError("closed", `the engine's worker has failed: ${cause}`));
      else failToStart(hasRun ? compileFailure(String(cause)) : workerFailure(cause));
    }

    try {
      const onEnd = () => (isReady ? client.onEnd() : reject(workerFailure("it has ended")));
      worker = startWorker(script, fileUrls.worker, { onMessage, onError, onEnd });
      worker.send(flags);
      worker.send("isready");
    } catch (error) {
      failToStart(workerFailure(messageOf(error)));
    }
  });
}

/** It takes the address that `nebuta serve` prints, or that of its socket. @param {string | URL} url */
function socketAddress(url) {
  const address = /^(ws|http)s?:\/\//.test(String(url)) && URL.canParse(url) && new URL(url);
  if (!address) throw new NebutaError("syntax", `${url} is no address such as ws://127.0.0.1:6328/engine`);
  const path = address.pathname === "/" ? "/engine" : address.pathname;
  return `${address.origin.replace(/^http/, "ws")}${path}${address.search ? `${address.search}&` : "?"}json`;
}

/** Its replies are JSON. @param {string | URL} url @param {Client} client */
export function socketLink(url, client) {
  let hasAnswered = false;
  const advice = "Run `nebuta serve`, which takes no connection from the pages of another host or port";
  const unreachable = () => client.onFailure(new NebutaError("not-loaded", `no engine answers at ${url}. ${advice}`));
  const onEnd = () => (hasAnswered ? client.onEnd() : unreachable());
  /** @param {string} line */
  function onMessage(line) {
    if (!hasAnswered && !String(line).startsWith('{"type":')) return unreachable();
    hasAnswered = true;
    client.onLine(line);
  }
  return openSocket(socketAddress(url), { onMessage, onError: onEnd, onEnd });
}
