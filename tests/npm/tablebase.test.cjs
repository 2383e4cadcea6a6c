// The tablebase is fetched only when an engine needs it, and the board with no server then keeps it.

const assert = require("node:assert/strict");
const { appendFileSync, renameSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");
const { test } = require("node:test");
const { pathToFileURL } = require("node:url");
const { host } = require("./host.cjs");
const { PACKAGE, load, newFolder, writeSite } = require("./installed.cjs");
const { visit } = require("./visitor.cjs");

const HEXACHESS = "#variant=hexachess&seats=you,you";

/** Runs in the board's page. What a new engine says of the start of `haneto`. */
async function value() {
  const socket = (await import("./engine/socket.js")).openSocket();
  socket.send("position variant haneto startpos\nquery value");
  return new Promise((resolve) => socket.addEventListener("message", ({ data }) => resolve(JSON.parse(data).value)));
}

/** Runs in the page. Resolves once a version of the board has the file. */
async function kept([file, end = ""]) {
  while (!(await (await caches.match(file))?.text())?.endsWith(end))
    await new Promise((resume) => setTimeout(resume, 50));
}

async function board(t, folder) {
  const { address, requests, stop } = await host(folder);
  t.after(stop);
  const page = await visit(t, address, HEXACHESS);
  await page.waitForSelector(".piece");
  return { page, requests, stop };
}

test("no game and no other variant needs it, and an engine plays on while it cannot be had", async (t) => {
  const [{ Engine, Game, setFileUrls }, folder] = [await load(), newFolder()];
  const { address, requests, stop } = await host(folder);
  t.after(stop);
  setFileUrls({ tablebase: `${address}/tablebase.bin` });
  const [engine, haneto] = [await Engine.create(), await Game.create()];
  t.after(() => engine.close());
  for (const variant of ["hexachess", "haneto3", "haneto2v2"])
    await engine.search(await Game.create({ variant }), { depth: 2 });
  await engine.configure({ tablePath: "none" });
  await engine.search(haneto, { depth: 2 });
  await engine.configure({ tablePath: null });
  assert.deepEqual(requests, []);

  const { mock } = t.mock.method(console, "warn", () => {});
  haneto.play((await engine.search(haneto, { depth: 2 })).turn);
  assert.match(mock.calls[0].arguments[0], /status 404.*Copy nebuta\/tablebase.bin/);
  await assert.rejects(engine.value(haneto), /status 404/);
  writeSite(folder);
  assert.equal((await engine.value(haneto)).outcome, "draw");
});

test("the board fetches it at the first need, and keeps it through an update", async (t) => {
  const folder = writeSite(newFolder());
  const { page, requests, stop } = await board(t, folder);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  assert(!requests.includes("tablebase.bin"));
  assert.equal(await page.evaluate(value), "draw");

  const { stampedServiceWorker } = await import(pathToFileURL(join(PACKAGE, "node/release.js")));
  appendFileSync(join(folder, "main.js"), "// New.");
  writeFileSync(join(folder, "service-worker.js"), stampedServiceWorker(folder));
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await page.evaluate(kept, ["main.js", "// New."]);
  stop();
  await page.reload();
  assert.equal(await page.evaluate(value), "draw");
});

test("the board keeps it though its engine was quicker than its service worker", async (t) => {
  const folder = writeSite(newFolder());
  const [script, aside] = [join(folder, "service-worker.js"), join(folder, "aside")];
  renameSync(script, aside);
  const { page, stop } = await board(t, folder);
  assert.equal(await page.evaluate(value), "draw");
  renameSync(aside, script);
  await page.evaluate(async () => void (await navigator.serviceWorker.register("service-worker.js")));
  await page.evaluate(kept, ["tablebase.bin"]);
  stop();
  await page.reload();
  assert.equal(await page.evaluate(value), "draw");
});
