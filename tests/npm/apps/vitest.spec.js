import { expect, test } from "vitest";
import { play, probe } from "./check.js";

test("it loads", { timeout: 60_000 }, async () => {
  expect([await play(), await probe()]).toEqual(["a1i9 p1win bestmove a1i9", "draw"]);
});
