// Makes all of the package that is not source. Usage: node assemble.js BINARY

import assert from "node:assert";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { SERVICE_WORKER, stampedServiceWorker } from "./node/release.js";

const HEAD = `<meta http-equiv="Content-Security-Policy" content="default-src 'self'; base-uri 'none'; form-action 'none'" />
    <link rel="manifest" href="manifest.json" />
    <link rel="icon" href="icon.png" sizes="192x192" />
    <link rel="apple-touch-icon" href="icon.png" />
    <script type="module" src="offline.js"></script>
    `;
const [WASM, TABLEBASE] = ["site/nebuta.wasm", "site/tablebase.bin"];

/** @param {string} path @param {string} old @param {string} replacement */
function replaceIn(path, old, replacement) {
  const text = readFileSync(path, "utf8");
  assert(text.includes(old), `${path} lacks ${old}`);
  writeFileSync(path, text.replace(old, replacement));
}

/** @param {string} entry @param {string} out @param {string[]} flags */
function bundle(entry, out, ...flags) {
  execFileSync("node_modules/.bin/esbuild", [entry, "--bundle", `--outfile=${out}`, "--log-level=warning", ...flags]);
}

/** @param {string} name @param {unknown} value */
const writeModule = (name, value) => writeFileSync(`dist/${name}.js`, `export default ${JSON.stringify(value)};\n`);

/** The page in `../web` and its puzzles, the files of `static/`, and the engine. */
function makeSite() {
  for (const folder of ["../web", "static"])
    cpSync(folder, "site", { recursive: true, filter: (path) => !path.endsWith(".d.ts") });
  for (const name of ["serve", "conversation", "machine", "input", "download"])
    cpSync(`lib/${name}.js`, `site/lib/${name}.js`);
  // Some hosts serve only files of the types that they know.
  for (const name of readdirSync("../suites")) cpSync(`../suites/${name}`, `site/suites/${name}.txt`);
  replaceIn("site/game/puzzles.js", ".epd`", ".epd.txt`");
  cpSync(process.argv[2], WASM);
  cpSync("../src/tablebase/haneto.table", TABLEBASE);
  replaceIn("site/index.html", "<title>", `${HEAD}<title>`);
  writeFileSync(`site/${SERVICE_WORKER}`, stampedServiceWorker("site"));
}

/** What `lib/files.js` and `lib/link.js` import. */
function embedFiles() {
  bundle("lib/engine-worker.js", "dist/engine-worker.js");
  writeModule("worker.embedded", readFileSync("dist/engine-worker.js", "utf8"));
  // A host's own gzip takes off most of what base64 adds, but packs plain base64 badly.
  for (const [name, path] of Object.entries({ wasm: WASM, tablebase: TABLEBASE }))
    writeModule(`${name}.embedded`, gzipSync(readFileSync(path), { level: 9 }).toString("base64"));
  writeModule("sizes", { wasm: statSync(WASM).size, tablebase: statSync(TABLEBASE).size });
}

function makeBoard() {
  bundle("../web/board/element.js", "board.js", "--format=esm");
  cpSync("../web/board/element.d.ts", "board.d.ts");
}

/** For Jest, and for a Node that cannot `require` an ES module. */
function makeCommonJs() {
  for (const name of ["index", "board"]) bundle(`${name}.js`, `dist/commonjs/${name}.js`, "--format=cjs");
  for (const name of ["index", "board", "protocol"]) cpSync(`${name}.d.ts`, `dist/commonjs/${name}.d.ts`);
  writeFileSync("dist/commonjs/package.json", '{ "type": "commonjs" }\n');
}

for (const folder of ["site", "dist"]) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
}
makeSite();
embedFiles();
makeBoard();
makeCommonJs();
