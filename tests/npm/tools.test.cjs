// The package under other people's tools, none of which has a setting for it.

const assert = require("node:assert/strict");
const { execFile, spawn } = require("node:child_process");
const { cpSync, mkdtempSync, writeFileSync } = require("node:fs");
const { createRequire } = require("node:module");
const { join } = require("node:path");
const { createInterface } = require("node:readline");
const { test } = require("node:test");
const { promisify, stripVTControlCharacters } = require("node:util");
const { PROJECT, temporaryFolder } = require("./installed.cjs");
const { assertChecks, clickSpots, hosted, visit } = require("./visitor.cjs");

const ANSWERS = "a1i9 p1win bestmove a1i9, draw\n";
const env = { ...process.env, NEXT_TELEMETRY_DISABLED: "1", NEXT_IGNORE_INCORRECT_LOCKFILE: "1" };
// The tools must find only what the project has, and be no part of this run of tests.
for (const name of ["NODE_PATH", "NODE_TEST_CONTEXT"]) delete env[name];

const tool = (path) => join(PROJECT, "node_modules", path);
const node = async (cwd, ...words) => (await promisify(execFile)(process.execPath, words, { cwd, env })).stdout;
const requireTool = createRequire(join(PROJECT, "app.js"));

function writePage(folder, script, type = "module") {
  writeFileSync(
    join(folder, "index.html"),
    `<!doctype html><div></div><script type="${type}" src="${script}"></script>`,
  );
}

/** A new project with the files of `apps/`, whose page runs one of them. */
function newApp(script = "page.js", parent = PROJECT) {
  const folder = mkdtempSync(join(parent, "app-"));
  cpSync(join(__dirname, "apps"), folder, { recursive: true });
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  writePage(folder, `./${script}`);
  return folder;
}

/** Starts a tool's own server, and resolves to the address that it prints. */
async function served(t, cwd, ...words) {
  const server = spawn(process.execPath, words, { cwd, env, stdio: ["pipe", "pipe", "inherit"] });
  t.after(() => server.kill());
  for await (const line of createInterface({ input: server.stdout })) {
    const [address] = stripVTControlCharacters(line).match(/http:\/\/127\.0\.0\.1:\d+/) ?? [];
    if (address) return address;
  }
  assert.fail("the server has ended");
}

async function builtByVite(t, name, script) {
  const app = newApp(script);
  await node(app, tool(`${name}/bin/vite.js`), "build", "--base", "./");
  return visit(t, await hosted(t, join(app, "dist")));
}

async function webpack(options) {
  const stats = await promisify(requireTool("webpack"))({ mode: "production", performance: false, ...options });
  assert(!stats.hasErrors() && !stats.hasWarnings(), stats.toString());
}

for (const name of ["vite5", "vite7", "vite"]) {
  test(`${name}, served and built`, async (t) => {
    await assertChecks(await visit(t, await served(t, newApp(), tool(`${name}/bin/vite.js`), "--host", "127.0.0.1")));
    await assertChecks(await builtByVite(t, name));
  });
}

for (const [name, parent] of [
  ["Next 14", join(PROJECT, "next14")],
  ["Next 16", PROJECT],
]) {
  test(`${name}, which also imports it on the server`, async (t) => {
    const [app, next] = [newApp("page.js", parent), join(parent, "node_modules/next/dist/bin/next")];
    await node(app, next, "build");
    await assertChecks(await visit(t, await served(t, app, next, "start", "--hostname", "127.0.0.1", "--port", "0")));
  });
}

test("esbuild for a page, in one file and in several", async (t) => {
  for (const isOneFile of [true, false]) {
    const [app, options] = [newApp(), isOneFile ? {} : { splitting: true, format: "esm" }];
    await requireTool("esbuild").build({
      entryPoints: [join(app, "page.js")],
      bundle: true,
      outdir: join(app, "dist"),
      ...options,
    });
    writePage(app, "dist/page.js", isOneFile ? "text/javascript" : "module");
    await assertChecks(await visit(t, await hosted(t, app)), { isOneFile });
  }
});

test("webpack for a page", async (t) => {
  const app = newApp();
  await webpack({ entry: join(app, "page.js"), output: { path: join(app, "dist") } });
  writePage(app, "dist/main.js", "text/javascript");
  await assertChecks(await visit(t, await hosted(t, app)));
});

test("a bundle for Node, by webpack or esbuild, runs far from the package", async (t) => {
  const [entry, far] = [join(newApp(), "script.js"), temporaryFolder(t)];
  await webpack({ entry, target: "node", output: { path: far } });
  for (const [format, name] of Object.entries({ cjs: "one.cjs", esm: "one.mjs" }))
    await requireTool("esbuild").build({
      entryPoints: [entry],
      bundle: true,
      platform: "node",
      format,
      outfile: join(far, name),
    });
  for (const name of ["main.js", "one.cjs", "one.mjs"]) assert.equal(await node(far, name), ANSWERS, name);
});

test("Node, by import and by require", async () => {
  const app = newApp();
  assert.equal(
    await node(app, "--input-type=module", "--eval", 'import "nebuta/board"; import "./script.js"'),
    ANSWERS,
  );
  assert.equal(await node(app, "--eval", 'require("./required.cjs")().then(console.log)'), "draw\n");
});

test("Jest and Vitest, with and without jsdom", async () => {
  const app = newApp();
  for (const environment of ["node", "jsdom"]) {
    await node(app, tool("jest/bin/jest.js"), "--env", environment, "--runTestsByPath", "jest.spec.cjs");
    await node(app, tool("vitest/vitest.mjs"), "run", "--environment", environment, "vitest.spec.js");
  }
});

for (const framework of ["react", "vue"]) {
  test(`the board shows a game and takes a move in ${framework}`, async (t) => {
    const page = await builtByVite(t, "vite", `${framework}.js`);
    await page.waitForSelector('.arrow[data-action="c6e7"]', { state: "attached" });
    await clickSpots(page, "a1", "b1");
    await page.waitForSelector('.piece[data-on="b1"]');
    assert.deepEqual([await page.textContent("output"), page.errors], ["a1b1", []]);
  });
}
