// Other people's pages that use the package with no bundler.

const assert = require("node:assert/strict");
const { copyFileSync, cpSync, readFileSync, rmSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");
const { test } = require("node:test");
const { launch } = require("puppeteer-core");
const { PACKAGE, newFolder } = require("./installed.cjs");
const { assertChecks, clickSpots, hosted, visit } = require("./visitor.cjs");

function pageWithPackage() {
  const folder = newFolder();
  cpSync(PACKAGE, join(folder, "node_modules/nebuta"), { recursive: true });
  writeFileSync(join(folder, "index.html"), "<!doctype html>");
  return folder;
}

/** Its page runs `apps/page.js`, with the package in the folder at `address`. */
function checkingPage(address = "./node_modules/nebuta") {
  const folder = pageWithPackage();
  const imports = { nebuta: `${address}/index.js`, "nebuta/board": `${address}/board.js` };
  const scripts = `<script type="importmap">${JSON.stringify({ imports })}</script><script type="module" src="page.js"></script>`;
  cpSync(join(__dirname, "apps"), folder, { recursive: true });
  writeFileSync(join(folder, "index.html"), `<!doctype html>${scripts}`);
  return folder;
}

/** Runs in the page. How a game, an engine and a look into the tablebase turn out. */
async function load(urls) {
  const { Engine, Game, setFileUrls } = await import("./node_modules/nebuta/index.js");
  setFileUrls(urls);
  const [game, engine] = [Game.create(), Engine.create()];
  const value = Promise.all([game, engine]).then(([game, engine]) => engine.value(game));
  const settled = await Promise.allSettled([game.then(() => "game"), engine.then(() => "engine"), value]);
  return settled.map(({ value, reason }) => (reason ? `${reason.code}: ${reason.message}` : (value?.outcome ?? value)));
}

/** Runs in the page. The replies to a search that only `stop` can end. */
function interrupt(type) {
  const [worker, lines] = [new Worker("node_modules/nebuta/worker.js", { type }), [String(crossOriginIsolated)]];
  return new Promise((resolve, reject) => {
    worker.onerror = ({ message }) => reject(new Error(message));
    worker.onmessage = ({ data }) => {
      if (data.startsWith("info depth 5 ")) worker.postMessage("isready");
      if (data === "readyok") worker.postMessage("stop");
      if (!data.startsWith("info")) lines.push(data.split(" ")[0]);
      if (data.startsWith("bestmove")) resolve(lines);
    };
    ["newgame hexachess", "go infinite"].forEach((command) => worker.postMessage(command));
  });
}

async function assertInterrupted(page) {
  for (const type of ["classic", "module"])
    assert.deepEqual(await page.evaluate(interrupt, type), ["false", "status", "readyok", "bestmove"]);
}

test("worker.js hears isready and stop during a search, in Chromium", async (t) => {
  await assertInterrupted(await visit(t, await hosted(t, pageWithPackage())));
});

test("worker.js, a game and an engine work in Firefox", async (t) => {
  const firefox = await launch({ browser: "firefox", executablePath: process.env.FIREFOX, timeout: 120_000 });
  t.after(() => firefox.close());
  const [page] = await firefox.pages();
  await page.goto(`${await hosted(t, pageWithPackage())}/`);
  await assertInterrupted(page);
  assert.deepEqual(await page.evaluate(load, {}), ["game", "engine", "draw"]);
});

test("worker.js fetches the tablebase", async (t) => {
  const page = await visit(t, await hosted(t, pageWithPackage()));
  const answer = await page.evaluate(() => {
    const worker = new Worker("node_modules/nebuta/worker.js");
    worker.postMessage("query value");
    return new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data)));
  });
  assert.equal(answer, "response draw");
});

test("it loads from the page's own host, and from another as from a CDN", async (t) => {
  const cdn = await hosted(t, PACKAGE, { "access-control-allow-origin": "*" });
  for (const address of [undefined, cdn]) await assertChecks(await visit(t, await hosted(t, checkingPage(address))));
});

const STRICT = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
const FILES = { wasm: "site/nebuta.wasm", worker: "dist/engine-worker.js", tablebase: "site/tablebase.bin" };
const URLS = Object.fromEntries(Object.entries(FILES).map(([file, path]) => [file, `node_modules/nebuta/${path}`]));

async function underPolicy(t, policy) {
  return visit(t, await hosted(t, pageWithPackage(), { "content-security-policy": policy }));
}

test("under a strict policy it loads the files that the page names, and not their modules", async (t) => {
  const page = await underPolicy(t, STRICT);
  assert.deepEqual(await page.evaluate(load, URLS), ["game", "engine", "draw"]);
  const names = page.responses.map((response) => response.url().split("/").at(-1));
  assert.deepEqual(
    names.filter((name) => /wasm|tablebase/.test(name)),
    ["nebuta.wasm", "tablebase.bin"],
  );
});

test("a policy that forbids something gets an error that says what to allow", async (t) => {
  const [game, engine] = await (await underPolicy(t, STRICT)).evaluate(load, {});
  assert.equal(game, "game");
  assert.match(engine, /^not-loaded: .*blob: in worker-src.*setFileUrls\(\{ worker \}\)/);
  const allowed = await (await underPolicy(t, `${STRICT}; worker-src blob:`)).evaluate(load, {});
  assert.deepEqual(allowed, ["game", "engine", "draw"]);
  for (const failure of await (await underPolicy(t, "default-src 'self'")).evaluate(load, URLS))
    assert.match(failure, /^not-loaded: .*must allow 'wasm-unsafe-eval'/);
});

test("a file that is missing, or is another, gets an error that says what to do, and is tried again", async (t) => {
  const folder = pageWithPackage();
  rmSync(join(folder, "node_modules/nebuta/dist/wasm.embedded.js"));
  const page = await visit(t, await hosted(t, folder));
  for (const [urls, advice] of [
    [{}, /Serve all the files.*setFileUrls\(\{ wasm \}\)/],
    [{ wasm: "gone.wasm" }, /status 404.*Copy nebuta\/nebuta.wasm from the package to gone.wasm/],
    [{ wasm: "index.html" }, /it is another file/],
  ])
    for (const failure of await page.evaluate(load, urls)) assert.match(failure, advice);
  const [, engine] = await page.evaluate(load, { wasm: URLS.wasm, worker: "gone.js" });
  assert.match(engine, /Copy nebuta\/engine-worker.js from the package to gone.js/);
  assert.deepEqual(await page.evaluate(load, URLS), ["game", "engine", "draw"]);
});

test("a worker that fails rejects what was waiting", async (t) => {
  const page = await visit(t, await hosted(t, pageWithPackage()));
  const searching = page.waitForEvent("console", (message) => message.type() === "log");
  const failures = page.evaluate(async () => {
    const { Engine, Game } = await import("./node_modules/nebuta/index.js");
    const [game, engine] = [await Game.create({ variant: "hexachess" }), await Engine.create()];
    const calls = [engine.search(game, { infinite: true, onLine: console.log }), engine.evaluate(game)];
    return (await Promise.allSettled(calls)).map(({ reason }) => `${reason.code}: ${reason.message}`);
  });
  await searching;
  await page.workers()[0].evaluate(() => void setTimeout(() => reportError(new Error("no memory"))));
  for (const failure of await failures) assert.match(failure, /^closed: .*no memory/);
});

test("the example is short, gives hints, and plays either game", async (t) => {
  assert(readFileSync("examples/web/index.html", "utf8").trim().split("\n").length < 40);
  const folder = pageWithPackage();
  copyFileSync("examples/web/index.html", join(folder, "index.html"));
  const page = await visit(t, await hosted(t, folder));
  for (const [variant, from, to] of [
    ["haneto3", "c1", "c2"],
    ["hexachess", "a1", "b1"],
  ]) {
    await page.getByText("Your turn").waitFor();
    await page.selectOption("select", variant);
    await page.getByText("Hint").click();
    await page.waitForSelector(".arrow", { state: "attached" });
    await clickSpots(page, from, to);
    await page.getByText("Thinking").waitFor();
    await page.getByText("Your turn").waitFor();
    const turns = await page.$eval("nebuta-board", ({ game }) => [game.turns[0], game.player]);
    assert.deepEqual([turns, await page.locator(".arrow").count()], [[from + to, 1], 0]);
  }
  assert.deepEqual(page.errors, []);
});
