const { Engine, Game } = require("nebuta");
require("nebuta/board");

/** Resolves to "draw". */
module.exports = async () => {
  const engine = await Engine.create();
  const value = await engine.value(await Game.create());
  engine.close();
  return value?.outcome;
};
