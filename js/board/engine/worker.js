// The board's engine.

import { serveFrom } from "../lib/serve.js";

serveFrom(new URL("../nebuta.wasm", import.meta.url));
