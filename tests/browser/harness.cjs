// A server and a browser for one file of tests, and a page as a user sees it.

const assert = require("node:assert/strict");
const { execFileSync, spawn } = require("node:child_process");
const { once } = require("node:events");
const { mkdirSync, readFileSync } = require("node:fs");
const { createInterface } = require("node:readline");
const { after, before } = require("node:test");
const { chromium } = require("playwright-core");

const NEBUTA = process.env.NEBUTA ?? "nebuta";
const TIMEOUT_MS = 60_000;
/** Longer than an engine's turn, for showing that none is played. */
const QUIET_MS = 1200;

const TWO_PEOPLE = "#variant=haneto&seats=you,you";
/** From b3, a jump to e3 passes c3 and d3. */
const BEFORE_JUMP = `${TWO_PEOPLE}&fen=Mb3,Mc1/Mc3,Ma3/Me7,Mf7/Md3,Mg6+1+-+0+0`;
/** White wins with a1i9, and Black with i9a1. */
const LAST_ROOKS = "#variant=hexachess&fen=Ra1,Pa5/Pe1,Ri9+1+14,13+0+0";

// Chromium fetches the icon again at each change of address, also while the server is away.
const CONNECTION_ERRORS = /WebSocket connection|^Failed to load resource: net::ERR_/;

const DESKTOP = { viewport: { width: 1280, height: 800 } };
const phone = (width, height) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });

/** The options of a test that a static board cannot take. */
const NEEDS_SERVER = { skip: process.env.BOARD && "it needs `nebuta serve`" };

async function startServer(...flags) {
  // BOARD names a board that is served already.
  if (process.env.BOARD) return { address: process.env.BOARD, stop: async () => {} };
  const child = spawn(NEBUTA, ["serve", ...flags], { stdio: ["ignore", "pipe", "inherit"] });
  const [address] = await once(createInterface({ input: child.stdout }), "line");
  const stop = async () => child.kill() && (await once(child, "exit"));
  return { address, stop, signal: (name) => child.kill(name) };
}

/** The replies of an engine of the test's own. */
const ask = (commands, flags = []) =>
  execFileSync(NEBUTA, ["--strict", ...flags], { input: commands.join("\n"), encoding: "utf8" })
    .trim()
    .split("\n");

class BoardPage {
  /** `within` picks out one board of several, or leads Puppeteer into the board's shadow root. */
  constructor(page, within = "") {
    this.page = page;
    this.within = within;
  }

  spot(name) {
    return this.page.locator(`${this.within} [data-spot="${name}"]`);
  }

  async centreOf(name) {
    const { x, y, width, height } = await this.page.$eval(`${this.within} [data-spot="${name}"] .hit-area`, (reach) =>
      reach.getBoundingClientRect().toJSON(),
    );
    return [x + width / 2, y + height / 2];
  }

  async click(...spots) {
    for (const name of spots) await this.page.mouse.click(...(await this.centreOf(name)));
  }

  async tap(...spots) {
    for (const name of spots) await this.page.touchscreen.tap(...(await this.centreOf(name)));
  }

  async keys(...names) {
    for (const name of names) await this.page.keyboard.press(name);
  }

  async drag(from, to) {
    const { mouse } = this.page;
    await mouse.move(...(await this.centreOf(from)));
    await mouse.down();
    await mouse.move(...(await this.centreOf(to)), { steps: 4 });
    await mouse.up();
  }

  /** A finger rests for some seconds, and then moves. The times are the events' own, so a slow machine changes nothing. */
  async swipe([x, y], [toX, toY], rest = 0) {
    const [device, start] = [await this.page.context().newCDPSession(this.page), Date.now() / 1000 - rest - 0.1];
    for (const [type, way] of [
      ["touchStart", 0],
      ["touchMove", 0.5],
      ["touchMove", 1],
      ["touchEnd", 1],
    ]) {
      const touchPoints = type === "touchEnd" ? [] : [{ x: x + way * (toX - x), y: y + way * (toY - y) }];
      await device.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: start + (way && rest + way / 20) });
    }
  }

  /** A finger moves straight up in many small steps. `ease` maps the share of the time to that of the way. */
  async glide([x, y], pixels, seconds, ease) {
    const [device, steps] = [await this.page.context().newCDPSession(this.page), Math.round(60 * seconds)];
    const start = Date.now() / 1000 - seconds;
    const send = (type, step, touchPoints = [{ x, y: y - pixels * ease(step / steps) }]) =>
      device.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: start + (seconds * step) / steps });
    for (let step = 0; step <= steps; step++) await send(step ? "touchMove" : "touchStart", step);
    await send("touchEnd", steps, []);
  }

  /** Another tab of the same browser. */
  async newTab(hash = "") {
    const page = await this.page.context().newPage();
    page.setDefaultTimeout(TIMEOUT_MS);
    await page.goto(this.page.url().split("#")[0] + hash);
    await page.waitForSelector(".piece");
    return new BoardPage(page);
  }

  /** Presses Send the link, and returns the link from its `#` on. */
  async sendLink() {
    await this.page.evaluate(() => (navigator.share = async ({ url }) => (window.shared = url)));
    await this.press("Send the link");
    return new URL(await this.page.evaluate(() => window.shared)).hash;
  }

  /** The start of each row of Earlier games. */
  expectEarlier(expected) {
    const labels = (all) => all.map(({ firstChild }) => firstChild.textContent);
    return this.waitFor(() => this.page.$$eval("#earlier button", labels), expected);
  }

  press(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  /** Waits until what `read` gives is, or matches, what is expected. */
  async waitFor(read, expected) {
    for (const deadline = Date.now() + TIMEOUT_MS; ; await new Promise((resume) => setTimeout(resume, 10))) {
      try {
        return (expected instanceof RegExp ? assert.match : assert.deepEqual)(await read(), expected);
      } catch (error) {
        if (Date.now() > deadline) throw error;
      }
    }
  }

  expectText(selector, expected) {
    return this.waitFor(() => this.page.$$eval(selector, ([first]) => first?.textContent), expected);
  }

  values(selector, attribute) {
    return this.page.$$eval(selector, (all, name) => all.map((one) => one.getAttribute(name)), attribute);
  }

  async turns() {
    return (await this.values("[data-turn]", "data-turn")).join(" ");
  }

  expectTurns(expected) {
    return this.waitFor(() => this.turns(), expected);
  }

  expectSideTurns(expected) {
    return this.waitFor(async () => (await this.values("[data-side-turn]", "data-side-turn")).join(" "), expected);
  }

  /** The game is this, and stays so. */
  async expectTurnsToStay(turns) {
    await this.expectTurns(turns);
    await this.page.waitForTimeout(QUIET_MS);
    assert.equal(await this.turns(), turns);
  }

  expectChances(expected) {
    return this.waitFor(() => this.page.getAttribute("#eval-bar", "aria-label"), expected);
  }

  expectArrows(expected) {
    return this.waitFor(async () => (await this.values(`${this.within} .arrow`, "data-action")).sort(), expected);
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
    const shown = await this.page.evaluateHandle((hash) => {
      location.hash = hash;
      return document.getElementById("board").game;
    }, hash);
    await this.page.waitForFunction((shown) => document.getElementById("board").game !== shown, shown);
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

  /** With whichever captain may enter there. */
  async dropOn(cell) {
    for (const hand of await this.values('[data-spot^="hand"].movable', "data-spot")) {
      await this.click(hand);
      if (await this.page.isVisible(`[data-spot="${cell}"].move-dest`)) return this.click(cell);
    }
  }

  async type(actions) {
    await this.page.fill("#typed-move", actions);
    await this.keys("Enter", "Escape");
  }

  async openEarlier(text) {
    if (!(await this.page.isVisible("#earlier"))) await this.page.click("#earlier-games summary");
    await this.page.locator("#earlier button", { hasText: text }).first().click();
  }

  async assertInViewport(...selectors) {
    const screen = this.page.viewportSize();
    for (const selector of selectors) {
      const { x, y, width, height } = await this.page.locator(selector).boundingBox();
      assert.ok(x >= 0 && y >= 0 && x + width <= screen.width && y + height <= screen.height + 1, selector);
    }
  }

  /** In sight, and under no message. */
  async assertUncovered(...selectors) {
    await this.assertInViewport(...selectors);
    const over = await this.page.locator("#messages").boundingBox();
    for (const selector of selectors) {
      const box = await this.page.locator(selector).boundingBox();
      const isApart = (start, size) => box[start] >= over[start] + over[size] || over[start] >= box[start] + box[size];
      assert.ok(isApart("x", "width") || isApart("y", "height"), selector);
    }
  }

  /** Clicks a whole turn of a player's. */
  async clickTurn(turn) {
    for (const action of turn.split(",")) {
      const before = await this.turns();
      const [from, to] = action.match(/@|[a-z]\d+/g) ?? [];
      if (!from) await this.press(action === "done" ? "Done" : "Pass");
      else if (from === "@") await this.dropOn(to);
      else await this.click(from, to);
      await this.waitFor(async () => (await this.turns()) !== before, true);
    }
  }

  screenshot(name, options) {
    mkdirSync("target/screenshots", { recursive: true });
    return this.page.screenshot({ path: `target/screenshots/${name}.png`, ...options });
  }

  /** Such as `M1 b1`: letter, team and spot, in any order. */
  async pieces() {
    const read = (all) => all.map(({ dataset }) => `${dataset.piece} ${dataset.on}`).sort();
    return this.page.$$eval(`${this.within} .piece`, read);
  }

  expectSpots(kind, expected) {
    return this.waitFor(
      async () => (await this.values(`${this.within} [data-spot].${kind}`, "data-spot")).sort(),
      expected,
    );
  }

  /** Presses a button, and returns the file that it saves. */
  async download(name) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "utf8") };
  }

  chooseFile(content, name = "games") {
    return this.page.setInputFiles("#file", { name, mimeType: "text/plain", buffer: Buffer.from(content) });
  }

  /** With no dialog open. */
  pasteOnPage(text) {
    return this.page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text", text);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
  }

  async paste(text) {
    if (!(await this.page.isVisible("#import-dialog"))) await this.press("Open…");
    await this.page.fill("#pasted", text);
    await this.press("Open");
  }
}

function serveOwnPage(route, body) {
  const { pathname } = new URL(route.request().url());
  if (pathname !== "/") return route.fulfill({ path: `web${pathname}` });
  return route.fulfill({
    contentType: "text/html",
    headers: { "content-security-policy": "default-src 'none'; script-src 'self'; require-trusted-types-for 'script'" },
    body: `<!doctype html><meta name="viewport" content="width=device-width" />${body}`,
  });
}

/**
 * Returns `visit`, whose test fails on any console error and on any request to another host. Its option `alter` turns
 * each reply of the engine into the reply, or the list of replies, that the page gets. With `body`, it visits a page of
 * that HTML, which has the files of web/ beside it and a strict policy.
 */
function setUp(flags = []) {
  let browser, server;
  before(async () => {
    [browser, server] = await Promise.all([
      chromium.launch({
        executablePath: process.env.CHROMIUM,
        args: ["--disable-gpu", "--disable-quic"],
        // Users have this limit on changes of the address.
        ignoreDefaultArgs: ["--disable-ipc-flooding-protection"],
      }),
      startServer("--port", "0", ...flags),
    ]);
  });
  after(() => Promise.all([browser?.close(), server?.stop()]));

  return async function visit(
    test,
    hash = "",
    { address = server.address, expectedError, alter, random, body, ...options } = {},
  ) {
    const context = await browser.newContext({
      viewport: { width: 1366, height: 768 },
      reducedMotion: "reduce",
      ...options,
    });
    const page = await context.newPage();
    const errors = [];
    page.setDefaultTimeout(TIMEOUT_MS);
    page.on("pageerror", (error) => errors.push(error.stack));
    page.on("console", (message) => ["error", "warning"].includes(message.type()) && errors.push(message.text()));
    page.on("request", (request) => request.url().startsWith(address) || errors.push(request.url()));
    test.after(async () => {
      await context.close();
      assert.deepEqual(
        errors.filter((error) => !expectedError?.test(error)),
        [],
      );
    });
    if (random) await page.addInitScript((value) => (Math.random = () => value), random);
    if (alter) {
      await page.routeWebSocket(/engine/, (socket) => {
        const pass = (reply) => socket.send(JSON.stringify(reply));
        socket.connectToServer().onMessage((text) => [alter(JSON.parse(text))].flat().forEach(pass));
      });
    }
    if (body) await page.route("**", (route) => serveOwnPage(route, body));
    await page.goto(`${address}/${hash}`);
    if (!body) await page.waitForSelector(".piece");
    return new BoardPage(page);
  };
}

module.exports = {
  BEFORE_JUMP,
  DESKTOP,
  LAST_ROOKS,
  CONNECTION_ERRORS,
  NEBUTA,
  NEEDS_SERVER,
  TWO_PEOPLE,
  BoardPage,
  ask,
  phone,
  setUp,
  startServer,
};
