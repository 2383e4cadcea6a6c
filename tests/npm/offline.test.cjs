// What only the board with no server does.

const assert = require("node:assert/strict");
const { readFileSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");
const { test } = require("node:test");
const { chromium } = require("playwright-core");
const { LAST_ROOKS, BoardPage } = require("../browser/harness.cjs");
const { host } = require("./host.cjs");
const { newFolder, writeSite } = require("./installed.cjs");

function edit(path, old, replacement) {
  writeFileSync(path, readFileSync(path, "utf8").replace(old, replacement));
}

test("it can be installed, takes a new version, keeps Earlier games, and plays and reviews offline", async (t) => {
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
  edit(join(folder, "index.html"), "<body>", '<body data-version="new">');
  edit(join(folder, "service-worker.js"), /"version":"\w+"/, '"version":"new"');
  await user.reload();
  await user.waitFor(kept, ["another page's", `nebuta ${address}/ new`]);

  stop();
  await page.goto(`${address}/index.html?from=home${LAST_ROOKS}&seats=you,you`);
  await page.waitForSelector('[data-version="new"] .piece');
  await user.click("a1", "i9");
  await page.click("#review-offer");
  await user.expectText(".accuracy", /^\d+%$/);
  await user.openEarlier("unfinished");
  await user.expectTurns("c1c2 a3b3");
});
