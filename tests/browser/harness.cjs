// A server and a browser for one file of tests, and a page as a user sees it.

const assert = require("node:assert/strict");
const { execFileSync, spawn } = require("node:child_process");
const { once } = require("node:events");
const { mkdirSync } = require("node:fs");
const { createInterface } = require("node:readline");
const { after, before } = require("node:test");
const { chromium } = require("playwright-core");

const NEBUTA = process.env.NEBUTA ?? "nebuta";
const PATIENCE_MS = 60_000;
/** Longer than an engine's turn, for showing that none is played. */
const QUIET_MS = 1200;

const TWO_PEOPLE = "#variant=haneto&seats=you,you";
/** From b3, a jump to e3 passes c3 and d3. */
const BEFORE_JUMP = `${TWO_PEOPLE}&fen=Mb3,Mc1/Mc3,Ma3/Me7,Mf7/Md3,Mg6+1+-+0+0`;
/** White wins with a1i9, and Black with i9a1. */
const LAST_ROOKS = "#variant=hexachess&fen=Ra1,Pa5/Pe1,Ri9+1+14,13+0+0";

const phone = (width, height) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });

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
  constructor(page) {
    this.page = page;
  }

  spot(name) {
    return this.page.locator(`[data-spot="${name}"]`);
  }

  async middleOf(name) {
    const { x, y, width, height } = await this.page.$eval(`[data-spot="${name}"] .reach`, (reach) =>
      reach.getBoundingClientRect().toJSON(),
    );
    return [x + width / 2, y + height / 2];
  }

  async click(...spots) {
    for (const name of spots) await this.page.mouse.click(...(await this.middleOf(name)));
  }

  async tap(...spots) {
    for (const name of spots) await this.page.touchscreen.tap(...(await this.middleOf(name)));
  }

  async keys(...names) {
    for (const name of names) await this.page.keyboard.press(name);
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
    return this.until(() => this.page.$$eval(selector, ([first]) => first?.textContent), expected);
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

  seesSideTurns(expected) {
    return this.until(async () => (await this.values("[data-side-turn]", "data-side-turn")).join(" "), expected);
  }

  /** The game is this, and stays so. */
  async seesNoMore(turns) {
    await this.seesTurns(turns);
    await this.page.waitForTimeout(QUIET_MS);
    assert.equal(await this.turns(), turns);
  }

  seesArrows(expected) {
    return this.until(async () => (await this.values(".arrow", "data-action")).sort(), expected);
  }

  seats() {
    return this.page.$$eval("#players select", (all) =>
      all
        .sort((a, b) => a.id.localeCompare(b.id))
        .map(({ value }) => value)
        .join(" "),
    );
  }

  /** Goes to another address on the same page, and waits for its game. */
  async go(hash) {
    await this.page.evaluate((hash) => {
      for (const piece of document.querySelectorAll(".piece")) piece.remove();
      location.hash = hash;
    }, hash);
    await this.page.waitForSelector(".piece");
  }

  async reload() {
    await this.page.reload();
    await this.page.waitForSelector(".piece");
  }

  async startGame(variant) {
    await this.press("New game");
    if (variant) await this.page.check(`#variants [value="${variant}"]`);
    await this.press("Start");
  }

  /** Clicks a whole turn of a player's. */
  async clickTurn(turn) {
    for (const action of turn.split(",")) {
      const before = await this.turns();
      const [from, to] = action.match(/@|[a-z]\d+/g) ?? [];
      if (!from) await this.press(action === "done" ? "Done" : "Pass");
      else await this.click(from === "@" ? { b1: "hand-1", c1: "hand-1", e7: "hand-3", f7: "hand-3" }[to] : from, to);
      await this.until(async () => (await this.turns()) !== before, true);
    }
  }

  shoot(name, options) {
    mkdirSync("target/screenshots", { recursive: true });
    return this.page.screenshot({ path: `target/screenshots/${name}.png`, ...options });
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
function setUp(flags = []) {
  let browser, server;
  before(async () => {
    [browser, server] = await Promise.all([
      chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu", "--disable-quic"] }),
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
    return new Visitor(page);
  };
}

module.exports = { BEFORE_JUMP, LAST_ROOKS, TWO_PEOPLE, Visitor, ask, phone, setUp, startServer };
