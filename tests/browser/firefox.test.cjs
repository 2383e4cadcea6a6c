// A short game in Firefox. Playwright cannot drive an ordinary Firefox, so Puppeteer does.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { launch } = require("puppeteer-core");
const { BoardPage, startServer } = require("./harness.cjs");

test("a game is played against the engine, won and reviewed", async (t) => {
  const server = await startServer("--port", "0");
  t.after(() => server.stop());
  const defaultViewport = { width: 1366, height: 768 };
  const browser = await launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX,
    defaultViewport,
    timeout: 120_000,
  });
  t.after(() => browser.close());
  const [page] = await browser.pages();
  const [user, errors] = [new BoardPage(page, "#board >>>"), []];
  page.on("pageerror", (error) => errors.push(error.message));
  await page.goto(`${server.address}/#variant=hexachess&seats=you,0&fen=Ra1,Ra5,Re1/Pi5,Pi9+1+13,0`);
  await user.expectText("#prompt-title", "Your turn");

  await user.drag("a1", "i9");
  await user.expectTurns(/^a1i9 i5\S+$/);
  const pawn = (await user.turns()).slice(-2);
  await user.click({ h4: "e1", h5: "a5", i6: "i9" }[pawn], pawn);
  await user.expectText("#prompt-title", "You win");
  await page.click("#review-offer");
  await user.expectText(".accuracy", /^\d+%$/);
  await user.screenshot("firefox");
  assert.deepEqual(errors, []);
});
