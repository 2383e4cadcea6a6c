// The package's large files. Each is also a JavaScript module, imported when it is needed: tools differ in what they
// do with workers and assets, but all can load a module.

import sizes from "../dist/sizes.js";
import { NebutaError, checkOptions, messageOf } from "./error.js";
import { read, unpack } from "./platform.js";

/** @import { FileUrls } from "../index.d.ts" */

const FILES = {
  wasm: { name: "nebuta.wasm", embedded: () => import("../dist/wasm.embedded.js") },
  tablebase: { name: "tablebase.bin", embedded: () => import("../dist/tablebase.embedded.js") },
};

/** @typedef {keyof typeof FILES} File */

/** @type {FileUrls} */
export const fileUrls = {};

/** @param {FileUrls} urls */
export function setFileUrls(urls) {
  checkOptions(urls, ["wasm", "worker", "tablebase"]);
  Object.assign(fileUrls, urls);
}

/** Makes `load` run once, or again after it has failed. @template T @param {() => Promise<T>} load */
export function once(load) {
  /** @type {Promise<T> | null} */
  let loading = null;
  return () =>
    (loading ??= load().catch((error) => {
      loading = null;
      throw error;
    }));
}

/** @param {File} file */
async function load(file) {
  const [{ name, embedded }, address] = [FILES[file], fileUrls[file]];
  try {
    const bytes = await (address ? read(address) : unpack((await embedded()).default));
    // Many hosts answer with their home page for a file that they lack.
    if (bytes.length !== sizes[file]) throw new Error("it is another file, or that of another version");
    return bytes;
  } catch (error) {
    const advice = address
      ? `Copy nebuta/${name} from the package to ${address}`
      : `Serve all the files of the package or of your bundle, or name the address of ${name} with setFileUrls({ ${file} })`;
    throw new NebutaError("not-loaded", `${name} cannot be loaded (${messageOf(error)}). ${advice}`);
  }
}

export const files = { wasm: once(() => load("wasm")), tablebase: once(() => load("tablebase")) };

/** @param {string} cause */
export function compileFailure(cause) {
  const advice = "It needs WebAssembly with SIMD, and a content security policy must allow 'wasm-unsafe-eval'";
  return new NebutaError("not-loaded", `nebuta.wasm cannot be run (${cause}). ${advice} in script-src`);
}
