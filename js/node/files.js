// What `build.sh` has made.

import { readFile } from "node:fs/promises";

export const SITE = new URL("../site/", import.meta.url);

export const files = {
  wasm: () => readFile(new URL("nebuta.wasm", SITE)),
  tablebase: () => readFile(new URL("tablebase.bin", SITE)),
};
