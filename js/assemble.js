// Makes `site/` of the page in `../web` and its puzzles, the files of `board/`, and the binary. Usage: node assemble.js BINARY

import assert from "node:assert";
import { cpSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { SERVICE_WORKER, stampedServiceWorker } from "./node/release.js";

const HEAD = `<meta http-equiv="Content-Security-Policy" content="default-src 'self'; base-uri 'none'; form-action 'none'" />
    <link rel="manifest" href="manifest.json" />
    <link rel="icon" href="icon.png" sizes="192x192" />
    <link rel="apple-touch-icon" href="icon.png" />
    <script type="module" src="offline.js"></script>
    `;

/** @param {string} path @param {string} old @param {string} replacement */
function replaceIn(path, old, replacement) {
  const text = readFileSync(path, "utf8");
  assert(text.includes(old), `${path} lacks ${old}`);
  writeFileSync(path, text.replace(old, replacement));
}

rmSync("site", { recursive: true, force: true });
for (const folder of ["../web", "board"]) cpSync(folder, "site", { recursive: true });
for (const name of ["serve", "messages", "machine", "input"]) cpSync(`lib/${name}.js`, `site/lib/${name}.js`);
// Some hosts serve only files of the types that they know.
for (const name of readdirSync("../suites")) cpSync(`../suites/${name}`, `site/suites/${name}.txt`);
replaceIn("site/game/puzzles.js", ".epd`", ".epd.txt`");
cpSync(process.argv[2], "site/nebuta.wasm");
replaceIn("site/index.html", "<title>", `${HEAD}<title>`);

writeFileSync(`site/${SERVICE_WORKER}`, stampedServiceWorker("site"));
