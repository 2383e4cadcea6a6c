#!/usr/bin/env node
// `npx nebuta`

import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { writeSite } from "./site.js";
import { FAILURE, runOnStdio } from "./stdio.js";

const HELP = `Usage: nebuta [--json] [--strict] [--variant NAME]
       nebuta site DIR

With no command, the engine on standard input and output; type 'help' there.

  --json          Write each reply as one JSON object; commands stay text
  --strict        Exit with status 1 straight after the first error
  --variant NAME  The variant to start in
  site DIR        Write the web board, which any static host can serve, to DIR

Files, threads and the other commands need the native program.`;

const [FLAG, TEXT] = /** @type {const} */ ([{ type: "boolean" }, { type: "string" }]);

const OPTIONS = { json: FLAG, strict: FLAG, variant: TEXT, version: FLAG, help: { ...FLAG, short: "h" } };

function readArguments() {
  // Node's own message for an unknown flag has advice that does not apply here.
  for (const token of parseArgs({ options: OPTIONS, strict: false, tokens: true }).tokens) {
    if (token.kind === "option" && !Object.hasOwn(OPTIONS, token.name)) {
      throw new Error(`there is no flag ${JSON.stringify(token.rawName)}\n\n${HELP}`);
    }
  }
  return parseArgs({ options: OPTIONS, allowPositionals: true });
}

try {
  const { values, positionals } = readArguments();
  const [command, ...folders] = positionals;
  if (values.help) console.log(HELP);
  else if (values.version)
    console.log(`nebuta ${JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8")).version}`);
  else if (command === undefined) await runOnStdio(values);
  else if (command !== "site") throw new Error(`there is no command ${JSON.stringify(command)}\n\n${HELP}`);
  else if (folders.length !== 1 || !folders[0] || Object.keys(values).length > 0)
    throw new Error("site takes one folder, and no flags");
  else writeSite(folders[0]);
} catch (error) {
  console.error(`nebuta: ${/** @type {Error} */ (error).message}`);
  process.exit(FAILURE);
}
