// Chromium for one file of tests, and pages to visit with it.

const assert = require("node:assert/strict");
const { readFileSync } = require("node:fs");
const { join } = require("node:path");
const { after, before } = require("node:test");
const { chromium } = require("playwright-core");
const { host } = require("./host.cjs");
const { PACKAGE } = require("./installed.cjs");

let browser;
before(async () => {
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
});
after(() => browser?.close());

/** The page has all its `responses`, and the `errors` that nothing caught. */
async function visit(t, address, hash = "") {
  const page = Object.assign(await browser.newPage(), { responses: [], errors: [] });
  t.after(() => page.close());
  page.setDefaultTimeout(60_000);
  page.on("response", (response) => page.responses.push(response));
  page.on("pageerror", (error) => page.errors.push(error.message));
  await page.goto(`${address}/${hash}`);
  return page;
}

async function hosted(t, folder, headers) {
  const { address, stop } = await host(folder, headers);
  t.after(stop);
  return address;
}

/** Whether the page has fetched the tablebase, in whichever script a bundler has put it. */
async function hasTablebase(page) {
  const sample = readFileSync(join(PACKAGE, "dist/tablebase.embedded.js"), "utf8").slice(100, 160);
  const texts = await Promise.all(page.responses.map((response) => response.text().catch(() => "")));
  return texts.some((text) => text.includes(sample));
}

/** The page has what `apps/check.js` exports. */
async function assertChecks(page, { isOneFile = false } = {}) {
  await page.waitForFunction(() => window.play);
  assert.equal(await page.evaluate(() => window.play()), "a1i9 p1win bestmove a1i9");
  assert.equal(await hasTablebase(page), isOneFile);
  assert.equal(await page.evaluate(() => window.probe()), "draw");
  assert.equal(await hasTablebase(page), true);
  assert.equal(await page.evaluate(() => Boolean(customElements.get("nebuta-board"))), true);
  assert.deepEqual(page.errors, []);
}

async function clickSpots(page, ...spots) {
  for (const spot of spots) await page.locator(`[data-spot="${spot}"]`).click();
}

module.exports = { assertChecks, clickSpots, hosted, visit };
