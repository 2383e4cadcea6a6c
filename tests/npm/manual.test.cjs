// The examples of the manual and of the package's README.

const assert = require("node:assert/strict");
const { readFileSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");
const { test } = require("node:test");
const { newFolder, run } = require("./installed.cjs");

const [MANUAL, README] = ["docs/javascript.md", "js/README.md"].map((path) => readFileSync(path, "utf8"));

test("the manual shows the example as it is", () => {
  assert(MANUAL.includes(readFileSync("examples/web/index.html", "utf8")));
});

test("the examples that need no page or server run, and give the values in their comments", () => {
  const blocks = [...(MANUAL + README).matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code);
  const runnable = blocks.filter((code) => !/\bboard\b|new Worker|connect|setFileUrls/.test(code));
  const asserted = (code) =>
    code.replace(/^import .*/gm, "").replace(/^(.*); \/\/ (.*)$/gm, "assert.deepEqual($1, $2), checks++;");
  const script = `import assert from "node:assert/strict";
    import { Engine, Game, readPgn, start } from "nebuta";
    let [engine, game, checks] = [await Engine.create(), null, 0];
    ${runnable.map((code) => `game = await Game.create();\n{\n${asserted(code)}}\n`).join("")}
    await engine.clear().then(() => engine.close());
    console.error(checks);`;
  const path = join(newFolder(), "manual.mjs");
  writeFileSync(path, script);
  const { status, stderr } = run(process.execPath, [path]);
  assert.deepEqual([runnable.length, status, stderr], [9, 0, "6\n"]);
});
