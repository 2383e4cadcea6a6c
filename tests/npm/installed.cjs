// The package as a user has it: installed in the folder that PROJECT names.

const { spawnSync } = require("node:child_process");
const { mkdtempSync, rmSync } = require("node:fs");
const { tmpdir } = require("node:os");
const { join } = require("node:path");
const { pathToFileURL } = require("node:url");

const { NEBUTA, PROJECT } = process.env;
const PACKAGE = join(PROJECT, "node_modules/nebuta");
/** What `npx nebuta` runs. */
const CLI = join(PROJECT, "node_modules/.bin/nebuta");

const load = () => import(pathToFileURL(join(PACKAGE, "index.js")));
const newFolder = () => mkdtempSync(join(PROJECT, "test-"));

/** One from which the package cannot be found. */
function temporaryFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), "nebuta-"));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** The native program's replies. */
const askNative = (commands) =>
  run(NEBUTA, ["--json"], commands.join("\n"))
    .stdout.trim()
    .split("\n")
    .map((line) => JSON.parse(line));

function run(program, flags, input = "") {
  const { status, stdout, stderr } = spawnSync(program, flags, { input, encoding: "utf8", maxBuffer: 1 << 28 });
  return { status, stdout, stderr };
}

function writeSite(folder) {
  const { status, stderr } = run(CLI, ["site", folder]);
  if (status !== 0 || stderr) throw new Error(stderr);
  return folder;
}

module.exports = { CLI, NEBUTA, PACKAGE, PROJECT, askNative, load, newFolder, run, temporaryFolder, writeSite };
