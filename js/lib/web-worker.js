// The engine in a browser's worker, with the package's own binary.

import { serveFrom } from "./serve.js";

export const receive = serveFrom(new URL("../site/nebuta.wasm", import.meta.url));
