// The package as a user has it: installed in the folder that PROJECT names.

const { spawnSync } = require("node:child_process");
const { mkdtempSync } = require("node:fs");
const { createRequire } = require("node:module");
const { join } = require("node:path");
const { pathToFileURL } = require("node:url");

const { NEBUTA, PROJECT } = process.env;
const PACKAGE = join(PROJECT, "node_modules/nebuta");
/** What `npx nebuta` runs. */
const CLI = join(PROJECT, "node_modules/.bin/nebuta");

const load = () => import(pathToFileURL(createRequire(join(PROJECT, "app.js")).resolve("nebuta")));
const newFolder = () => mkdtempSync(join(PROJECT, "test-"));

function run(program, flags, input = "") {
  const { status, stdout, stderr } = spawnSync(program, flags, { input, encoding: "utf8", maxBuffer: 1 << 28 });
  return { status, stdout, stderr };
}

function writeSite(folder) {
  const { status, stderr } = run(CLI, ["site", folder]);
  if (status !== 0 || stderr) throw new Error(stderr);
  return folder;
}

module.exports = { CLI, NEBUTA, PACKAGE, PROJECT, load, newFolder, run, writeSite };
