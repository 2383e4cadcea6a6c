// Plays a game through node-uci (`npm install node-uci`) and prints its turns.
// Usage: node with_node_uci.cjs VARIANT [OPENING_TURN...]

const { Engine } = require("node-uci");

/**
 * @param {string} variant
 * @param {string[]} opening
 * @returns {Promise<string[]>} all the turns of the game
 */
async function playGame(variant, opening) {
  const engine = new Engine(process.env.NEBUTA ?? "nebuta");
  await engine.init();
  // node-uci waits for ever if a best move has an `@` or a comma.
  await engine.setoption("CompactMoves", "true");
  await engine.setoption("Variant", variant);

  const turns = [...opening];
  for (;;) {
    await engine.position("startpos", turns);
    const { bestmove } = await engine.go({ nodes: 2000 });
    if (bestmove === "(none)") break;
    turns.push(bestmove);
  }
  await engine.quit();
  return turns;
}

const [variant = "haneto", ...opening] = process.argv.slice(2);
playGame(variant, opening).then((turns) => console.log(turns.join(" ")));
