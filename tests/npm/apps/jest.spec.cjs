const { expect, test } = require("@jest/globals");
const { Game, readPgn, start } = require("nebuta");

test("it loads", async () => {
  expect(await require("./required.cjs")()).toBe("draw");
  (await start()).close();
  const game = await Game.fromPgn('[White "Zoë"] 1. c1c2');
  expect((await readPgn(game.toPgn()).next()).value.tags).toStrictEqual({ White: "Zoë" });
}, 60_000);
