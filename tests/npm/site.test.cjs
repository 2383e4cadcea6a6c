// `npx nebuta site` writes a whole new board, or leaves the folder as it was.

const assert = require("node:assert/strict");
const { createHash } = require("node:crypto");
const fs = require("node:fs");
const { join } = require("node:path");
const { test } = require("node:test");
const { CLI, PACKAGE, newFolder, run, writeSite } = require("./installed.cjs");

const sha256 = (content) => createHash("sha256").update(content).digest("hex");

/** Each entry of a folder, with the hash of a file. */
function snapshot(folder) {
  const describe = (path) => (fs.statSync(path).isFile() ? sha256(fs.readFileSync(path)) : "folder");
  const names = fs.readdirSync(folder, { recursive: true });
  return Object.fromEntries(names.map((name) => [name, describe(join(folder, name))]));
}

const NEW_BOARD = snapshot(join(PACKAGE, "site"));

/** A small board whose service worker has a plain list of files and one hash of them all. */
function boardWithOneHash() {
  const folder = newFolder();
  const script = (release) => `// A board.\nconst RELEASE = ${release};\n`;
  const files = { "index.html": "old page", "nebuta.wasm": "old engine", "view/gone/file.js": "old view" };
  const [page, engine, view] = Object.values(files);
  const version = sha256(page + engine + script('{ version: "", files: [""] }') + view);
  fs.mkdirSync(join(folder, "view/gone"), { recursive: true });
  for (const [file, text] of Object.entries(files)) fs.writeFileSync(join(folder, file), text);
  fs.writeFileSync(join(folder, "service-worker.js"), script(JSON.stringify({ version, files: Object.keys(files) })));
  return folder;
}

function assertRefused(folder, words, command = [CLI, ["site", folder]]) {
  const before = snapshot(folder);
  const { status, stderr } = run(...command);
  assert.match(`${status} ${stderr}`, new RegExp(`^2 .*${words}`));
  assert.deepEqual(snapshot(folder), before);
}

test("it replaces an earlier board whole, and leaves other files alone", () => {
  for (const folder of [writeSite(join(newFolder(), "new/board")), boardWithOneHash()]) {
    fs.writeFileSync(join(folder, "games.html"), "mine");
    assert.deepEqual(snapshot(writeSite(folder)), { ...NEW_BOARD, "games.html": sha256("mine") });
  }
});

test("it refuses to write over a file of the user's, also within a board", () => {
  for (const [folder, file] of [
    [newFolder(), "index.html"],
    [boardWithOneHash(), "index.html"],
    [writeSite(newFolder()), "index.html"],
    [writeSite(newFolder()), "service-worker.js"],
  ]) {
    fs.appendFileSync(join(folder, file), "mine");
    assertRefused(folder, `${file} is in the way`);
  }
});

test("it writes through no link", () => {
  for (const name of ["icon.svg", "view"]) {
    const [folder, outside] = [writeSite(newFolder()), join(newFolder(), name)];
    fs.renameSync(join(folder, name), outside);
    fs.symlinkSync(outside, join(folder, name));
    assertRefused(folder, `${name} is in the way`);
  }
});

test("a write that fails leaves the old board", () => {
  // The limit on a file's size stands in for a full disk: the binary is over it.
  const folder = boardWithOneHash();
  assertRefused(folder, "is as it was", ["bash", ["-c", 'ulimit -f 200; exec "$0" site "$1"', CLI, folder]]);
});

test("a rename that fails is undone, with all before it", () => {
  const [folder, fault] = [boardWithOneHash(), join(newFolder(), "fault.cjs")];
  const script = `const fs = require("node:fs"), { renameSync } = fs;
    fs.renameSync = (from, to) => {
      if (from.endsWith("service-worker.js")) throw new Error("it is busy");
      renameSync(from, to);
    };`;
  fs.writeFileSync(fault, script);
  assertRefused(folder, "it is busy", [process.execPath, ["--require", fault, CLI, "site", folder]]);
});

test("a read-only package writes files that can be replaced", () => {
  const [copy, folder] = [newFolder(), newFolder()];
  fs.cpSync(PACKAGE, copy, { recursive: true });
  fs.chmodSync(join(copy, "site/index.html"), 0o444);
  assert.equal(run(process.execPath, [join(copy, "node/cli.js"), "site", folder]).status, 0);
  assert.ok(fs.statSync(join(folder, "index.html")).mode & 0o200);
});
