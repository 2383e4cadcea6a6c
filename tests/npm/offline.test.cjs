// What only the board with no server does.

const assert = require("node:assert/strict");
const { copyFileSync, readFileSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");
const { test } = require("node:test");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");
const { LAST_ROOKS, BoardPage } = require("../browser/harness.cjs");
const { host } = require("./host.cjs");
const { PACKAGE, newFolder, writeSite } = require("./installed.cjs");

function edit(path, old, replacement) {
  writeFileSync(path, readFileSync(path, "utf8").replace(old, replacement));
}

/** Runs in the page. Has the browser look for a new version, and resolves to how that ends. */
async function update() {
  const { installing } = await (await navigator.serviceWorker.ready).update();
  if (!installing) return "current";
  while (!["redundant", "activated"].includes(installing.state)) {
    await new Promise((resume) => installing.addEventListener("statechange", resume, { once: true }));
  }
  return installing.state;
}

test("it can be installed, takes a new version only when it is whole, keeps Earlier games, and plays and reviews offline", async (t) => {
  const folder = writeSite(newFolder());
  const { address, stop } = await host(folder);
  t.after(stop);
  // A private window installs nothing.
  const browser = await chromium.launchPersistentContext(newFolder(), {
    executablePath: process.env.CHROMIUM,
    args: ["--disable-gpu", "--disable-quic"],
  });
  t.after(() => browser.close());
  const page = await browser.newPage();
  const user = new BoardPage(page);
  const kept = () => page.evaluate(() => caches.keys());
  page.setDefaultTimeout(60_000);

  await page.goto(`${address}/#variant=haneto&seats=you,you&moves=c1c2+a3b3`);
  await user.expectTurns("c1c2 a3b3");
  await user.go(`${LAST_ROOKS}&seats=you,you`);
  await user.waitFor(() => page.evaluate(() => Boolean(navigator.serviceWorker.controller)), true);
  const tools = await browser.newCDPSession(page);
  assert.deepEqual(await tools.send("Page.getInstallabilityErrors"), { installabilityErrors: [] });

  await page.evaluate(() => caches.open("another page's"));
  const old = await kept();
  const { stampedServiceWorker } = await import(pathToFileURL(join(PACKAGE, "node/release.js")));
  const next = writeSite(newFolder());
  edit(join(next, "index.html"), "<body>", '<body data-version="new">');
  edit(join(next, "main.js"), /$/, "\n// New.\n");
  writeFileSync(join(next, "service-worker.js"), stampedServiceWorker(next));
  const upload = (file) => copyFileSync(join(next, file), join(folder, file));

  for (const file of ["index.html", "service-worker.js"]) upload(file);
  assert.equal(await page.evaluate(update), "redundant");
  await user.reload();
  assert.deepEqual([await kept(), await page.locator("[data-version]").count()], [old, 0]);

  upload("main.js");
  const [, version] = readFileSync(join(next, "service-worker.js"), "utf8").match(/"version":"(.*?)"/);
  // A visit may still find the last attempt under way.
  await user.waitFor(() => page.evaluate(update), /^(activated|current)$/);
  await user.waitFor(kept, ["another page's", `nebuta ${address}/ ${version}`]);

  await page.evaluate(async () => Promise.all((await caches.keys()).map((name) => caches.delete(name))));
  await user.reload();
  const isWhole = async () =>
    (await Promise.all(["nebuta.wasm", "view/review.js"].map((file) => caches.match(file)))).every(Boolean);
  await user.waitFor(() => page.evaluate(isWhole), true);

  stop();
  await page.goto(`${address}/index.html?from=home${LAST_ROOKS}&seats=you,you`);
  await page.waitForSelector('[data-version="new"] .piece');
  await user.click("a1", "i9");
  await page.click("#review-offer");
  await user.expectText(".accuracy", /^\d+%$/);
  await user.openEarlier("unfinished");
  await user.expectTurns("c1c2 a3b3");
});

test("on a slow line it says that the engine is loading, and reports no fault", async (t) => {
  const { address, stop } = await host(writeSite(newFolder()));
  t.after(stop);
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ["--disable-gpu", "--disable-quic"],
  });
  t.after(() => browser.close());
  const context = await browser.newContext({ serviceWorkers: "block" });
  const page = await context.newPage();
  page.setDefaultTimeout(60_000);
  await page.clock.install();
  const held = new Promise((resolve) => context.route("**/nebuta.wasm", resolve, { times: 1 }));
  await page.goto(`${address}/`);
  const download = await held;
  await page.clock.runFor(20_000);
  assert.deepEqual(
    [await page.textContent("#prompt-title"), await page.textContent("#connection")],
    ["Loading the engine…", ""],
  );
  await download.continue();
  await page.waitForSelector(".piece");
  const icon = await page.request.get(
    new URL(await page.getAttribute('[rel="apple-touch-icon"]', "href"), page.url()).href,
  );
  assert.equal((await icon.body()).toString("latin1", 1, 4), "PNG");
});
