// The board's engine.

import { download } from "../lib/download.js";
import { messageHandler } from "../lib/serve.js";

const wasm = download(new URL("../nebuta.wasm", import.meta.url));

async function tablebase() {
  const bytes = await download(new URL("../tablebase.bin", import.meta.url));
  postMessage({ hasTablebase: true });
  return bytes;
}

self.onmessage = messageHandler({ wasm: () => wasm, tablebase });
