// Other people's pages that use the package, on a host with no special headers.

const assert = require("node:assert/strict");
const { copyFileSync, cpSync, rmSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");
const { after, before, test } = require("node:test");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");
const { launch } = require("puppeteer-core");
const { host } = require("./host.cjs");
const { PACKAGE, PROJECT, newFolder } = require("./installed.cjs");

let browser;
before(async () => {
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
});
after(() => browser?.close());

async function visit(t, address) {
  const page = await browser.newPage();
  t.after(() => page.close());
  page.setDefaultTimeout(60_000);
  await page.goto(`${address}/`);
  return page;
}

async function hosted(t, folder) {
  const { address, stop } = await host(folder);
  t.after(stop);
  return address;
}

function pageWithPackage() {
  const folder = newFolder();
  cpSync(PACKAGE, join(folder, "node_modules/nebuta"), { recursive: true });
  writeFileSync(join(folder, "index.html"), "<!doctype html>");
  return folder;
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

test("worker.js hears isready and stop during a search, in Firefox", async (t) => {
  const firefox = await launch({ browser: "firefox", executablePath: process.env.FIREFOX, timeout: 120_000 });
  t.after(() => firefox.close());
  const [page] = await firefox.pages();
  await page.goto(`${await hosted(t, pageWithPackage())}/`);
  await assertInterrupted(page);
});

test("start names a binary that is missing", async (t) => {
  const folder = pageWithPackage();
  rmSync(join(folder, "node_modules/nebuta/site/nebuta.wasm"));
  const page = await visit(t, await hosted(t, folder));
  const starting = page.evaluate(async () => (await import("./node_modules/nebuta/index.js")).start());
  await assert.rejects(starting, /nebuta\.wasm cannot be loaded: status 404/);
});

test("the example plays", async (t) => {
  const folder = pageWithPackage();
  copyFileSync("examples/web/index.html", join(folder, "index.html"));
  const page = await visit(t, await hosted(t, folder));
  for (const cell of ["#a1", "#b1"]) await page.click(cell);
  await page.getByText("Thinking").waitFor();
  await page.getByText("Your turn").waitFor();
  assert.deepEqual(await page.locator("#a1 text, #b1 text").allTextContents(), ["", "P"]);
});

test("start works under Vite, served and built", async (t) => {
  const vite = await import(pathToFileURL(join(PROJECT, "node_modules/vite/dist/node/index.js")));
  const script = `import { start } from "nebuta";
    start().then((engine) => (engine.onLine((line) => (document.body.textContent = line)), engine.send("go depth 2")));`;
  writeFileSync(join(PROJECT, "index.html"), `<!doctype html><body><script type="module">${script}</script>`);
  const settings = { root: PROJECT, base: "./", logLevel: "warn" };

  const server = await vite.createServer({ ...settings, server: { host: "127.0.0.1", watch: null } });
  t.after(() => server.close());
  await server.listen();
  await (await visit(t, server.resolvedUrls.local[0].replace(/\/$/, ""))).getByText("bestmove").waitFor();

  await vite.build(settings);
  await (await visit(t, await hosted(t, join(PROJECT, "dist")))).getByText("bestmove").waitFor();
});
