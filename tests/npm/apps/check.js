// What must work under every tool.

import { Engine, Game, start } from "nebuta";

/** Resolves to "a1i9 p1win bestmove a1i9". */
export async function play() {
  const game = await Game.create({ variant: "hexachess", fen: "Ra1/Pe1,Ri9 1 13,0" });
  const [engine, textEngine] = await Promise.all([Engine.create(), start()]);
  textEngine.send(`position ${game}\ngo depth 1`);
  const line = await new Promise((resolve) => textEngine.onLine((line) => line.startsWith("best") && resolve(line)));
  game.play((await engine.search(game, { depth: 1 })).turn);
  [engine, textEngine].forEach((each) => each.close());
  return `${game.turns} ${game.result} ${line}`;
}

/** Resolves to "draw", which only the tablebase knows. */
export async function probe() {
  const engine = await Engine.create();
  const value = await engine.value(await Game.create());
  engine.close();
  return value?.outcome;
}
