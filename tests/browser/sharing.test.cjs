// Games that come and go: the clipboard, files, links and a lost connection.

const assert = require("node:assert/strict");
const { mkdtempSync, readFileSync, rmSync, writeFileSync } = require("node:fs");
const { tmpdir } = require("node:os");
const { join } = require("node:path");
const { after, test } = require("node:test");
const { ask, setUp, startServer } = require("./harness.cjs");

const MARKUP = "<img src=x onerror=alert(1)>";
const RECORDS = readFileSync("tests/data/records_format_1.jsonl", "utf8");
const TURNS = "c1c2 a3b3 b1d3,c2b5";

const folder = mkdtempSync(join(tmpdir(), "nebuta-"));
after(() => rmSync(folder, { recursive: true }));
writeFileSync(
  join(folder, "own.toml"),
  `[legal]\nbase = "hexachess"\npips_to_win = 1\nseats = [
     { name = "${MARKUP}", colour = "url(http://localhost:1/x)", pieces = "Ra1" },
     { name = "two", colour = "#0a8", pieces = "Pe1" }]`,
);
const visit = setUp("--variants", join(folder, "own.toml"));

const choose = (user, buffer) => user.page.setInputFiles("#file", { name: "games", mimeType: "text/plain", buffer });

test("the FEN, the game and the link are copied", async (t) => {
  const user = await visit(t, `#variant=haneto&seats=you,you&moves=${TURNS}`, {
    permissions: ["clipboard-read", "clipboard-write"],
  });
  const [fen, game] = ask([`position startpos moves ${TURNS}`, "query fen", "query game"]).map((reply) =>
    reply.slice(9),
  );
  for (const [name, expected] of [
    ["the FEN", fen],
    ["the game", game],
    ["a link", user.page.url()],
  ]) {
    await user.press(`Copy ${name}`);
    await user.until(() => user.page.evaluate(() => navigator.clipboard.readText()), expected);
  }
});

test("a game opens in every form that people paste", async (t) => {
  const user = await visit(t);
  const [game] = ask([`position startpos moves ${TURNS}`, "query game"]);
  for (const text of [
    game,
    game.replace("response", "position").replaceAll(" ", "\r\n"),
    `# my game\n  "${game.slice(9).toUpperCase()}"  # by mail\n`,
    `startpos moves ${TURNS}`,
    "c1-c2, a3 b3, b1xd3 c2b5",
    `http://localhost:1/#variant=haneto&seats=you,you&moves=${TURNS.replaceAll(" ", "+")}`,
  ]) {
    await user.press("New game");
    await user.seesTurns("");
    await user.paste(text);
    await user.seesTurns(TURNS);
  }
});

test("a FEN finds its variant, and a bad one is named and kept", async (t) => {
  const user = await visit(t);
  await user.paste("Mb1,Mb1/Ma2,Ma3/Me7,Mf7/Mg5,Mg6 1 -");
  await user.sees("#opener-notice", /'b1' is used twice/);
  assert.match(await user.page.inputValue("#pasted"), /^Mb1,Mb1/);
  await user.paste("Ra1/Pe1,Ri9 2 13,0");
  await user.until(() => user.pieces(), ["P2 e1", "R1 a1", "R2 i9"]);
  assert.equal(await user.page.inputValue("#variant"), "hexachess");
});

test("a game opens from a match's records, however the file was saved", async (t) => {
  const user = await visit(t);
  const windows = `\ufeff${RECORDS.replaceAll("\n", "\r\n")}`;
  for (const buffer of [Buffer.from(RECORDS), Buffer.from(windows), Buffer.from(windows, "utf16le")]) {
    await user.press("Open…");
    await choose(user, buffer);
    await user.until(() => user.page.locator("#records option:visible").count(), 7);
    await user.sees("#opener-notice", "");
    await user.page.selectOption("#records", { index: 3 });
    await user.press("Open");
    await user.seesTurns("e10e9 i9h8 f3e3 c7e8");
    await user.page.reload();
    await user.sees("#prompt-detail", "By forfeit: illegal-move.");
    await user.sees("#players li:nth-child(2) .note", "new");
    await user.press("New game");
    await user.seesTurns("");
  }
});

test("a bad record is named and costs only itself", async (t) => {
  const user = await visit(t);
  await user.press("Open…");
  await choose(user, Buffer.from(`${RECORDS}{"format":1,"game":3,"vari`));
  await user.sees("#opener-notice", "1 left out; line 8: it is not JSON.");
  await user.page.selectOption("#records", { index: 5 });
  await user.press("Open");
  await user.sees("#opener-notice", /no variant 'haneto-rows' on this server.*--variants/);
  await user.paste(JSON.stringify({ ...JSON.parse(RECORDS.split("\n")[0]), result: "p2win" }));
  await user.sees("#opener-notice", /record says p2win .* rules here give p1win/);
  await user.paste(JSON.stringify(JSON.parse(RECORDS.split("\n")[0]), null, 2));
  await user.sees("#prompt-title", "White wins");
});

test("names from variant files, records and links stay text", async (t) => {
  const user = await visit(t, "#variant=legal&seats=you,you");
  await user.click("a1", "e1");
  await user.sees("#prompt-title", `${MARKUP} wins`);
  await user.paste(JSON.stringify({ ...JSON.parse(RECORDS.split("\n")[1]), sides: [MARKUP, "b"], reason: MARKUP }));
  await user.sees("#players .note", MARKUP);
  await user.sees("#prompt-detail", `By forfeit: ${MARKUP}.`);
  await user.page.evaluate((name) => (location.hash = `variant=haneto&moves=${name}%0Aquit`), MARKUP);
  await user.sees("#notice", /^The link was not opened. .*'<img' is no action/);
  assert.equal(await user.page.locator("img").count(), 1);
  assert.equal(await user.page.isVisible("#connection"), false);
});

test("a lost connection is shown, and the game goes on when the server is back", async (t) => {
  let server = await startServer("--port", "0");
  t.after(() => server.stop());
  const { address } = server;
  const user = await visit(t, "#variant=haneto&seats=you,0&moves=c1c2+a3b3", {
    address,
    expectedError: /WebSocket connection/,
  });
  // The browser fetches the tab's icon late, and logs an error if that is cut off.
  await user.page.waitForLoadState("networkidle");
  await server.stop();
  await user.sees("#connection:visible", /No connection/);
  await user.click("b1", "b2");
  await user.sees("#notice", /no connection/);
  server = await startServer("--port", new URL(address).port);
  await user.page.waitForSelector("#connection", { state: "hidden" });
  await user.click("b1", "b2");
  await user.seesTurns(/^c1c2 a3b3 b1b2 \S+$/);
  await user.page.close();
});

test("a page with no engine to spare says so, and gets the one of a tab that closes", async (t) => {
  const server = await startServer("--port", "0");
  t.after(() => server.stop());
  const first = await visit(t, "#variant=haneto&seats=you,you&analysis=1", { address: server.address });
  await first.sees("#score", /\d/);
  const holder = await visit(t, "", { address: server.address });
  await holder.page.evaluate(async () => {
    window.sockets = Array.from({ length: 14 }, () => new WebSocket(`ws://${location.host}/engine`));
    await Promise.all(window.sockets.map((socket) => new Promise((resume) => (socket.onopen = resume))));
  });
  const late = await holder.page.context().newPage();
  await late.goto(server.address);
  await holder.until(() => late.textContent("#connection"), /all 16 engines are in use/);
  await first.page.close();
  await late.waitForSelector(".piece");
  await holder.page.close();
});
