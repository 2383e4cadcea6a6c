// The engine in a browser's worker, with the package's own binary.

import { startEngine } from "./serve.js";

export const receive = startEngine(new URL("../site/nebuta.wasm", import.meta.url));
