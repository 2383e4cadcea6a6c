// The board's engine.

import { startEngine } from "../lib/serve.js";

startEngine(new URL("../nebuta.wasm", import.meta.url));
