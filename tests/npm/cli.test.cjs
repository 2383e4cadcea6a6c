// `npx nebuta`, beside the native program.

const assert = require("node:assert/strict");
const { readFileSync } = require("node:fs");
const { join } = require("node:path");
const { test } = require("node:test");
const { gzipSync } = require("node:zlib");
const { CLI, NEBUTA, PACKAGE, newFolder, run } = require("./installed.cjs");

/** Returns the replies. */
function assertSame(input, flags = []) {
  const [own, native] = [CLI, NEBUTA].map((program) => {
    const { status, stdout } = run(program, flags, input);
    // The package has lower limits for these two options.
    const alike = stdout
      .replace(/\b(nps|time)("?[ :])\d+/g, "$1$2")
      .replace(/\b((?:Hash|Threads)\b.*max"?[ :])\d+/g, "$1");
    return { status, lines: alike.split("\n") };
  });
  assert.deepEqual(own, native);
  return own.lines;
}

test("every variant has the native program's moves and counts", () => {
  const variants = JSON.parse(run(NEBUTA, ["--json"], "query variants").stdout).value;
  const searches = variants.map((variant) => `newgame ${variant}\ngo depth 4\ngo nodes 30000\neval\ngo perft 3\n`);
  // A small table fills, and so does the tree that has its room.
  const crowded = "setoption name Hash value 1\nnewgame hexachess3\ngo nodes 60000\nnewgame haneto\ngo nodes 200000\n";
  const weak = "setoption name Skill Level value 9\nmove c1c2 a3b3\ngo depth 5\nreview nodes 5000\nlegal turns\n";
  const lines = assertSame(`setoption name ShowChances value true\n${searches.join("")}${crowded}${weak}`);
  assert.equal(lines.filter((line) => line.startsWith("bestmove")).length, 2 * variants.length + 3);
});

test("the sessions of the protocol's manual go the same, as text and as JSON", () => {
  const commands = readFileSync("protocol.md", "utf8").match(/(?<=^> ).*/gm);
  assert(commands.length > 10);
  const input = commands.join("\n").replaceAll("go movetime", "go nodes");
  for (const flags of [[], ["--json"], ["--strict"], ["--variant", "hexachess"], ["--variant", "chess"]])
    assertSame(input, flags);
});

test("input may be in any encoding, too long, or more than can wait behind a search", () => {
  assertSame(Buffer.from("\ufeffquery fen\r\nmove é\r\nisready", "utf16le"));
  assertSame(`move ${"c1c2 ".repeat(300_000)}\nisready`);
  const lines = assertSame(`go nodes 500000\n${`query player #${"x".repeat(100_000)}\n`.repeat(200)}`);
  assert.equal(lines.filter((line) => line === "response 1").length, 200);
});

test("quit, the end of the input and a closed output end it", () => {
  assert.match(run(CLI, [], "go infinite").stdout, /^bestmove \w+$/m);
  const quit = run(CLI, [], "go movetime 9999999\nstatus\nquit\n");
  assert.match(`${quit.status} ${quit.stdout} ${quit.stderr}`, /^0 .*bestmove.*dropped 1 waiting/s);
  const cut = run("bash", ["-c", 'yes d | "$0" | head -n 1; echo "${PIPESTATUS[1]}"', CLI]);
  assert.match(cut.stdout + cut.stderr, /^.*\n0\n$/);
});

test("it has the native program's version, and names a flag or a command that it lacks", () => {
  assertSame("", ["--version"]);
  for (const word of ["--log", "match"]) {
    const { status, stderr } = run(CLI, [word]);
    assert(status === 2 && stderr.includes(word) && stderr.includes("native program"), stderr);
  }
});

test("it passes the check, and plays a match", () => {
  const check = run(NEBUTA, ["check", "--engine", `cmd=${CLI}`, "depth=1", "timeout=60"]);
  assert(check.status === 0 && !/^(warn|fail)/m.test(check.stdout), check.stdout + check.stderr);
  const [out, engine] = [join(newFolder(), "games.jsonl"), ["nodes=500", "timeout=60"]];
  const engines = ["--engine", "name=npm", `cmd=${CLI}`, ...engine, "--engine", "name=native", ...engine];
  const match = run(NEBUTA, ["match", "--variant", "hexachess", "--games", "2", "--out", out, ...engines]);
  assert.equal(match.status, 0, match.stderr);
  const games = readFileSync(out, "utf8").trim().split("\n").map(JSON.parse);
  assert(games.length === 2 && games.every(({ forfeit, turns }) => !forfeit && turns.length > 10));
});

test("the download is under 1.5 MB, as a file and as a module", () => {
  for (const file of ["site/nebuta.wasm", "dist/wasm.embedded.js"])
    assert(gzipSync(readFileSync(join(PACKAGE, file))).length < 1.5e6, file);
});
