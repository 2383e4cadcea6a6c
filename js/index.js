export { Engine } from "./lib/engine.js";
export { NebutaError } from "./lib/error.js";
export { setFileUrls } from "./lib/files.js";
export { Game, readPgn, variantNames } from "./lib/game.js";
export { start } from "./lib/start.js";
