// The engine of `worker.js`, which fetches the package's files itself.

import { download } from "./download.js";
import { messageHandler } from "./serve.js";

const wasm = download(new URL("../site/nebuta.wasm", import.meta.url));
const tablebase = () => download(new URL("../site/tablebase.bin", import.meta.url));

export const receive = (self.onmessage = messageHandler({ wasm: () => wasm, tablebase }));
