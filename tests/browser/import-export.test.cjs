// Games that come and go: the clipboard, files, links and a lost connection.

const assert = require("node:assert/strict");
const { mkdtempSync, readFileSync, rmSync, writeFileSync } = require("node:fs");
const { tmpdir } = require("node:os");
const { join } = require("node:path");
const { after, test } = require("node:test");
const { DESKTOP, CONNECTION_ERRORS, TWO_PEOPLE, ask, setUp, startServer } = require("./harness.cjs");

const MARKUP = "<img src=x onerror=alert(1)>";
const RECORDS = readFileSync("tests/data/stored/e85cfe6/records.jsonl", "utf8");
const TURNS = "c1c2 a3b3 b1d3,c2b5";

const folder = mkdtempSync(join(tmpdir(), "nebuta-"));
after(() => rmSync(folder, { recursive: true }));
writeFileSync(
  join(folder, "own.toml"),
  `[legal]\nbase = "hexachess"\npips_to_win = 1\nseats = [
     { name = "${MARKUP}", colour = "url(http://localhost:1/x)", pieces = "Ra1" },
     { name = "two", colour = "#0a8", pieces = "Pe1" }]`,
);
const visit = setUp(["--variants", join(folder, "own.toml")]);

test("the FEN, the game and the link are copied", async (t) => {
  const user = await visit(t, `#variant=haneto&seats=you,you&moves=${TURNS}`, {
    permissions: ["clipboard-read", "clipboard-write"],
  });
  const fen = ask([`position startpos moves ${TURNS}`, "query fen"])[0].slice(9);
  for (const [name, expected] of [
    ["the FEN", fen],
    ["the game as PGN", /^\[Event .*\[White "Person"\].*\n1\. c1c2 a3b3 2\. b1d3,c2b5 \*\n+$/s],
    ["a link", user.page.url()],
  ]) {
    await user.press(`Copy ${name}`);
    await user.waitFor(() => user.page.evaluate(() => navigator.clipboard.readText()), expected);
  }
});

test("a game opens in every form that people paste", async (t) => {
  const user = await visit(t, "#variant=haneto");
  const [game] = ask([`position startpos moves ${TURNS}`, "query game"]);
  const link = `${TWO_PEOPLE}&moves=${TURNS.replaceAll(" ", "+")}`;
  for (const text of [
    game,
    game.replace("response", "position").replaceAll(" ", "\r\n"),
    `# my game\n  "${game.slice(9).toUpperCase()}"  # by mail\n`,
    `startpos moves ${TURNS}`,
    "c1-c2, a3 b3, b1xd3 c2b5",
    `http://localhost:1/${link}`,
    `127.0.0.1:6328/${link}`,
    `<localhost:6328${link}>\n`,
  ]) {
    await user.startGame();
    await user.expectTurns("");
    await user.paste(text);
    await user.expectTurns(TURNS);
  }
});

test("a FEN finds its variant, and a bad one is named and kept", async (t) => {
  const user = await visit(t);
  await user.paste("Mb1,Mb1/Ma2,Ma3/Me7,Mf7/Mg5,Mg6 1 -");
  await user.expectText("#import-notice", /'b1' is used twice/);
  assert.match(await user.page.inputValue("#pasted"), /^Mb1,Mb1/);
  await user.paste("Ra1/Pe1,Ri1 2 13,0");
  await user.expectText("#import-notice", /'i1' is not on the board/);
  await user.paste("Ra1/Pe1, Ri9 2 13, 0");
  await user.waitFor(() => user.pieces(), ["P2 e1", "R1 a1", "R2 i9"]);
  await user.expectText("#variant", "Hexachess");
  await user.startGame();
  await user.waitFor(() => user.seats(), "person 3");
});

test("a FEN that fits several variants gives a choice", async (t) => {
  const user = await visit(t, "#variant=haneto");
  await user.paste(ask(["position variant haneto3v3 startpos", "query fen"])[0].slice(9));
  await user.expectText("#choices", "Haneto for sixHaneto, 3 v 3Haneto, 2 v 2 v 2");
  await user.page.selectOption("#choices", { label: "Haneto, 3 v 3" });
  await user.press("Open");
  await user.expectText("#variant", "Haneto, 3 v 3");
  await user.paste("Mb1,Mc2/Ma2,Ma3/Mb5,Mc6/Me7,Mf7/Mg5,Mg6/Me2,Mf3 2 -");
  await user.expectText("#notice", "Opened in Haneto, 3 v 3; it fits other variants too.");
  await user.press("Choose another");
  await user.expectText("#choices", /Haneto for six/);
});

test("a game opens from a match's records, however the file was saved", async (t) => {
  const user = await visit(t);
  const windows = `\ufeff${RECORDS.replaceAll("\n", "\r\n")}`;
  for (const buffer of [Buffer.from(RECORDS), Buffer.from(windows), Buffer.from(windows, "utf16le")]) {
    await user.paste("old text");
    await user.expectText("#import-notice", /old/);
    await user.chooseFile(buffer);
    await user.waitFor(() => user.page.locator("#choices option:visible").count(), 7);
    await user.expectText("#import-notice", "");
    assert.equal(await user.page.inputValue("#pasted"), "");
    await user.page.selectOption("#choices", { index: 3 });
    await user.press("Open");
    await user.expectTurns("e10e9 i9h8 f3e3 c7e8");
    await user.page.reload();
    await user.expectText("#prompt-detail", /^new \(Black\) forfeited by an illegal turn: a1a1: /);
    await user.expectText("#player-2 .note", "new");
    await user.startGame();
    await user.expectTurns("");
  }
});

test("a bad record is named and costs only itself", async (t) => {
  const user = await visit(t);
  await user.press("Open…");
  await user.chooseFile(Buffer.from(`${RECORDS}{"format":1,"game":3,"vari`));
  await user.expectText("#import-notice", /^1 left out; line 8: it is no whole record/);
  await user.paste(JSON.stringify({ ...JSON.parse(RECORDS.split("\n")[5]), definition: undefined }));
  await user.expectText("#import-notice", /no variant 'haneto-rows'/);
  await user.paste(JSON.stringify({ ...JSON.parse(RECORDS.split("\n")[0]), result: "p2win" }));
  await user.expectText("#import-notice", /result is p1win, not the one recorded/);
  await user.paste(JSON.stringify(JSON.parse(RECORDS.split("\n")[0]), null, 2));
  await user.expectText("#prompt-title", "White wins");
});

test("a record opens on the rules that it carries, and keeps its names and its ending", async (t) => {
  const user = await visit(t);
  const record = JSON.parse(RECORDS.split("\n")[5]);
  const cells = () => user.values("[data-spot]", "data-spot");
  for (const [variant, word] of [
    ["haneto-rows", /^The server has no haneto-rows\./],
    ["haneto", /^The server's haneto has changed, or is another\./],
  ]) {
    await user.paste(
      JSON.stringify({ ...record, variant, definition: record.definition.replace("haneto-rows", variant) }),
    );
    await user.expectText("#rules-warning", word);
    await user.reload();
    await user.expectText("#prompt-detail", "The match's limit on turns was reached.");
    assert.ok((await cells()).includes("d4"));
  }
  await user.click("hand-1", "a1");
  await user.expectSideTurns("@a1");
  await user.press("Promote");
  await user.expectTurns(`${record.turns.join(" ")} @a1`);
  await user.reload();
  await user.expectText("#player-2 .note", "nebuta-2");
  assert.match(user.page.url(), /reason=max-turns&ended=4/);
  await user.startGame();
  await user.expectText("#rules-warning", "");
  assert.ok(!(await cells()).includes("d4"));
});

test("a game keeps its rules when the server comes back with others, and says so", async (t) => {
  const file = join(folder, "changing.toml");
  const serve = (pieces, port) => {
    writeFileSync(
      file,
      `[mine]\nbase = "hexachess"\nseats = [{ pieces = "${pieces}" }, { pieces = "Pi9" }]
      [haneto]\nbase = "haneto"\nmissing = "a1 d1 a4 g4 d7 g7"`,
    );
    return startServer("--port", port, "--variants", file);
  };
  let server = await serve("Ra1", "0");
  t.after(() => server.stop());
  const { address } = server;
  const user = await visit(t, "#variant=mine&seats=you,you&moves=a1a5+i9i8", {
    address,
    expectedError: CONNECTION_ERRORS,
  });
  await user.page.waitForLoadState("networkidle");
  await server.stop();
  server = await serve("Pb1", new URL(address).port);
  await user.expectText("#rules-warning", /^The server's mine has changed/);
  await user.click("a5", "e5");
  await user.expectTurns("a1a5 i9i8 a5e5");
  await user.reload();
  assert.deepEqual(await user.pieces(), ["P2 i8", "R1 e5"]);
  await user.startGame();
  await user.waitFor(() => user.pieces(), ["P1 b1", "P2 i9"]);

  // A record with no definition was played on the built-in board.
  const fen = "Mb1,Mc1/Ma2,Ma3/Me7,Mf7/Mg5,Mg6 1 - 0 0";
  await user.paste(JSON.stringify({ ...JSON.parse(RECORDS.split("\n")[1]), variant: "haneto", fen }));
  await user.expectText("#rules-warning", /^The server's haneto has changed/);
  await user.reload();
  assert.equal(await user.spot("d4").count(), 0);
  await user.page.close();
});

test("names from variant files, records and links stay text", async (t) => {
  const user = await visit(t, "#variant=legal&seats=you,you");
  await user.click("a1", "e1");
  await user.expectText("#prompt-title", `${MARKUP} wins`);
  await user.paste(
    JSON.stringify({
      ...JSON.parse(RECORDS.split("\n")[1]),
      sides: [MARKUP, "b"],
      forfeit: { side: 1, detail: MARKUP },
    }),
  );
  await user.expectText("#players .note", MARKUP);
  await user.expectText("#prompt-detail", `${MARKUP} (White) forfeited by a crash: ${MARKUP}.`);
  await user.page.evaluate((name) => (location.hash = `variant=haneto&moves=${name}%0Aquit`), MARKUP);
  await user.expectText("#notice", /^The link was not opened. .*'<img' is no action/);
  assert.equal(await user.page.locator("img").count(), 1);
  assert.equal(await user.page.textContent("#connection"), "");
});

test("a lost connection is shown, and the game goes on when the server is back", async (t) => {
  let server = await startServer("--port", "0");
  t.after(() => server.stop());
  const { address } = server;
  const user = await visit(t, "#variant=haneto&seats=you,0&moves=c1c2+a3b3", {
    address,
    expectedError: CONNECTION_ERRORS,
    ...DESKTOP,
  });
  // The browser fetches the tab's icon late, and logs an error if that is cut off.
  await user.page.waitForLoadState("networkidle");
  await server.stop();
  await user.expectText("#connection", /no connection/);
  await user.assertUncovered("#copy-fen", "#copy-link", "#new-game");
  await user.click("b1", "b2");
  await user.expectText("#notice", /no connection/);
  server = await startServer("--port", new URL(address).port);
  await user.expectText("#connection", "");
  assert.equal(await user.page.textContent("#notice"), "");
  await user.click("b1", "b2");
  await user.expectTurns(/^c1c2 a3b3 b1b2 \S+$/);
  await user.page.close();
});

test("a server that is suspended is noticed, and the game goes on when it wakes", async (t) => {
  const server = await startServer("--port", "0");
  t.after(() => server.signal("SIGCONT") && server.stop());
  const user = await visit(t, TWO_PEOPLE, { address: server.address, expectedError: CONNECTION_ERRORS });
  server.signal("SIGSTOP");
  await user.click("c1", "c2");
  await user.expectText("#connection", /^The engine does not answer\./);
  server.signal("SIGCONT");
  await user.expectText("#connection", "");
  await user.expectTurns("c1c2");
});

test("with the server away the prompt stops thinking, and neither a tried line nor Back costs the game", async (t) => {
  let server = await startServer("--port", "0");
  t.after(() => server.stop());
  const { address } = server;
  const user = await visit(t, `${TWO_PEOPLE}&moves=${TURNS}`, { address, expectedError: CONNECTION_ERRORS });
  await user.page.waitForLoadState("networkidle");
  await user.go("variant=hexachess&seats=20,20&moves=c5d5");
  await user.expectText("#prompt-detail", "The engine is thinking…");
  await server.stop();
  await user.expectText("#prompt-detail", "Waiting for the connection.");
  await user.page.goBack();
  server = await startServer("--port", new URL(address).port);
  await user.expectTurns(TURNS);
  await user.expectText("#earlier li", /^Hexachess · \d+ rounds? · unfinished/);
  await user.page.close();
});

test("a page with no engine to spare says so, and gets the one of a tab that closes", async (t) => {
  const server = await startServer("--port", "0");
  t.after(() => server.stop());
  const first = await visit(t, "#variant=haneto&seats=you,you&analysis=1", { address: server.address });
  await first.expectText("#score", /Draw/);
  const holder = await visit(t, "", { address: server.address });
  await holder.page.evaluate(async () => {
    window.sockets = Array.from({ length: 14 }, () => new WebSocket(`ws://${location.host}/engine`));
    await Promise.all(window.sockets.map((socket) => new Promise((resume) => (socket.onopen = resume))));
  });
  const late = await holder.page.context().newPage();
  await late.goto(server.address);
  await holder.waitFor(() => late.textContent("#connection"), /all 16 engines are in use/);
  await first.page.close();
  await late.waitForSelector(".piece");
  await holder.page.close();
});
