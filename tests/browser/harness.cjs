// A server and a browser for one file of tests, and a page as a user sees it.

const assert = require("node:assert/strict");
const { execFileSync, spawn } = require("node:child_process");
const { once } = require("node:events");
const { createInterface } = require("node:readline");
const { after, before } = require("node:test");
const { chromium } = require("playwright-core");

const NEBUTA = process.env.NEBUTA ?? "nebuta";
const PATIENCE_MS = 60_000;

async function startServer(...flags) {
  const child = spawn(NEBUTA, ["serve", ...flags], { stdio: ["ignore", "pipe", "inherit"] });
  const [address] = await once(createInterface({ input: child.stdout }), "line");
  const stop = async () => child.kill() && (await once(child, "exit"));
  return { address, stop };
}

/** The replies of an engine of the test's own. */
const ask = (commands, flags = []) =>
  execFileSync(NEBUTA, ["--strict", ...flags], { input: commands.join("\n"), encoding: "utf8" })
    .trim()
    .split("\n");

class Visitor {
  constructor(page, address) {
    this.address = address;
    this.page = page;
  }

  spot(name) {
    return this.page.locator(`[data-spot="${name}"]`);
  }

  async middleOf(name) {
    const { x, y, width, height } = await this.spot(name).locator(".reach").boundingBox();
    return [x + width / 2, y + height / 2];
  }

  async click(...spots) {
    for (const name of spots) await this.page.mouse.click(...(await this.middleOf(name)));
  }

  async drag(from, to) {
    const { mouse } = this.page;
    await mouse.move(...(await this.middleOf(from)));
    await mouse.down();
    await mouse.move(...(await this.middleOf(to)), { steps: 4 });
    await mouse.up();
  }

  press(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  /** Waits until what `read` gives is, or matches, what is expected. */
  async until(read, expected) {
    for (const deadline = Date.now() + PATIENCE_MS; ; await new Promise((resume) => setTimeout(resume, 10))) {
      try {
        return (expected instanceof RegExp ? assert.match : assert.deepEqual)(await read(), expected);
      } catch (error) {
        if (Date.now() > deadline) throw error;
      }
    }
  }

  sees(selector, expected) {
    return this.until(() => this.page.textContent(selector), expected);
  }

  values(selector, attribute) {
    return this.page.$$eval(selector, (all, name) => all.map((one) => one.getAttribute(name)), attribute);
  }

  async turns() {
    return (await this.values("[data-turn]", "data-turn")).join(" ");
  }

  seesTurns(expected) {
    return this.until(() => this.turns(), expected);
  }

  /** Such as `M1 b1`: letter, team and spot, in any order. */
  async pieces() {
    const read = (all) => all.map(({ dataset }) => `${dataset.piece} ${dataset.on}`).sort();
    return this.page.$$eval(".piece", read);
  }

  seesSpots(kind, expected) {
    return this.until(async () => (await this.values(`[data-spot].${kind}`, "data-spot")).sort(), expected);
  }

  async paste(text) {
    if (!(await this.page.isVisible("#opener"))) await this.press("Open…");
    await this.page.fill("#pasted", text);
    await this.press("Open");
  }
}

/** Returns `visit`, whose test fails on any console error and on any request to another host. */
function setUp(...flags) {
  let browser, server;
  before(async () => {
    const args = ["--disable-gpu", "--disable-quic"];
    const executablePath = process.env.CHROMIUM;
    [browser, server] = await Promise.all([
      chromium.launch({ executablePath, args }),
      startServer("--port", "0", ...flags),
    ]);
  });
  after(() => Promise.all([browser?.close(), server?.stop()]));

  return async function visit(test, hash = "", { address = server.address, expectedError, random, ...options } = {}) {
    const context = await browser.newContext({
      viewport: { width: 1366, height: 768 },
      reducedMotion: "reduce",
      ...options,
    });
    const page = await context.newPage();
    const faults = [];
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("console", (message) => ["error", "warning"].includes(message.type()) && faults.push(message.text()));
    page.on("request", (request) => request.url().startsWith(address) || faults.push(request.url()));
    test.after(async () => {
      await context.close();
      assert.deepEqual(
        faults.filter((fault) => !expectedError?.test(fault)),
        [],
      );
    });
    if (random) await page.addInitScript((value) => (Math.random = () => value), random);
    await page.goto(`${address}/${hash}`);
    await page.waitForSelector(".piece");
    return new Visitor(page, address);
  };
}

module.exports = { ask, setUp, startServer };
