// The package's types, held against what it really gives.

const assert = require("node:assert/strict");
const { cpSync, readFileSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");
const { test } = require("node:test");
const { CLI, PACKAGE, load, newFolder, run, temporaryFolder } = require("./installed.cjs");

const TSC = require.resolve("typescript/bin/tsc");
const PROTOCOL = readFileSync("protocol.md", "utf8");

/** A value written out in full must have every key that its type requires, and no other. */
const checked = (type, value) => `(${JSON.stringify(value)}) satisfies ${type};\n`;

/** Each of a union's members must be among `words` too. */
const exactly = (type, words) => checked(`Record<${type}, 1>`, Object.fromEntries([...words].map((word) => [word, 1])));

function assertCompiles(files, flags, folder = newFolder()) {
  const paths = Object.entries(files).map(
    ([name, text]) => (writeFileSync(join(folder, name), text), join(folder, name)),
  );
  const { status, stdout } = run(process.execPath, [
    TSC,
    "--noEmit",
    "--strict",
    "--target",
    "es2022",
    ...flags,
    ...paths,
  ]);
  assert.equal(status, 0, stdout.slice(0, 5000));
}

/** The words in the first column of the manual's tables with this heading. */
function wordsUnder(heading) {
  const tables = PROTOCOL.split("\n\n").filter((block) => block.startsWith(heading));
  return tables.flatMap((table) => table.split("\n").slice(2)).flatMap((row) => row.split("|")[1].match(/[\w-]+/g));
}

function realReplies() {
  const record = readFileSync("tests/data/stored/6b56cec/records.jsonl", "utf8");
  const commands = [
    ...PROTOCOL.match(/(?<=^> ).*/gm).map((command) => command.replace("go movetime", "go nodes")),
    ...["ugi", "isready", "help", "newgame haneto", "legal", "eval", "query builtin", "query variants", "query values"],
    ...["UCI_ShowWDL", "ShowChances", "Ponder"].map((name) => `setoption name ${name} value true`),
    ...["go depth 3", "newgame hexachess3", "query board", "query gameover", "go depth 2", "go perft x", "go depth x"],
    ...["move a1a3", "move k11k10", "newgame chess", "position fen Ra1,Ra2,Ra3,Ra4,Ra5,Rb1/Pe1/Pk11 1 0,0,0"],
    `readgames ${JSON.stringify(record)}`,
    "read 1. c1c2 {[%clk 0:01:00]} ({or} 1. b1b2) 0-1",
  ];
  return run(CLI, ["--json"], commands.join("\n"))
    .stdout.trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

test("every reply, and all that a game and an engine give, has its type", async () => {
  const nebuta = await load();
  const [replies, game, engine] = [
    realReplies(),
    await nebuta.Game.create(),
    await nebuta.Engine.create({ multiPv: 2 }),
  ];
  game.play("c1c2 a3b3");
  const members = (object) => [...Object.keys(object), ...Object.getOwnPropertyNames(Object.getPrototypeOf(object))];
  const given = async (type, object, name, ...rest) =>
    checked(`Awaited<ReturnType<N.${type}["${name}"]>>`, await object[name](...rest));
  const parts = [
    ...replies.map((reply) => checked("N.Reply", reply)),
    exactly('N.Reply["type"]', new Set(replies.map(({ type }) => type))),
    exactly('N.Reply["type"]', wordsUnder("| `type` |")),
    exactly("N.ErrorCode", wordsUnder("| code | cause |")),
    exactly("N.NoticeCode", wordsUnder("| code | subject |")),
    exactly("N.Cause", [...wordsUnder("| `cause` |"), "no-such-variant"]),
    exactly("keyof typeof N", Object.keys(nebuta)),
    exactly('keyof N.Game | "constructor"', members(game)),
    exactly('keyof N.Engine | "constructor"', members(engine)),
    ...(await Promise.all(["status", "board", "pieces", "annotatedTurns"].map((name) => given("Game", game, name)))),
    ...(await Promise.all(
      ["search", "review", "evaluate", "value", "actionValues"].map((name) =>
        given("Engine", engine, name, game, { nodes: 300 }),
      ),
    )),
    "// @ts-expect-error\n",
    checked("N.Reply", { ...replies.find(({ type }) => type === "status"), extra: 1 }),
  ];
  engine.close();
  assertCompiles({ "replies.mts": `import * as N from "nebuta";\n${parts.join("")}` }, [
    "--module",
    "node16",
    "--skipLibCheck",
  ]);
});

test("TypeScript finds the types by import and by require, however it resolves modules", (t) => {
  const program = `import { Engine, Game } from "nebuta";
    import "nebuta/board";
    export async function hint(): Promise<number | null> {
      const [board, game] = [document.createElement("nebuta-board"), await Game.create()];
      const best = await (await Engine.create()).search(game, { nodes: 1 });
      [board.game, board.arrows] = [game, [best.turn]];
      board.addEventListener("move", ({ detail }) => game.play(detail.action));
      return best.score.cp;
    }`;
  // It has no React, to whose types the board adds its tag.
  const bare = temporaryFolder(t);
  cpSync(PACKAGE, join(bare, "node_modules/nebuta"), { recursive: true });
  for (const name of ["a.mts", "a.cts"]) assertCompiles({ [name]: program }, ["--module", "node16"], bare);
  const tag = "<nebuta-board game={game} onmove={({ detail }) => game.play(detail.action)} />";
  const component = `${program}\nexport const Play = ({ game }: { game: Game }) => ${tag};`;
  assertCompiles({ "a.tsx": component }, ["--module", "preserve", "--jsx", "react-jsx"]);
});
