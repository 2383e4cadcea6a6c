import { Game } from "nebuta";
import "nebuta/board";
import { createApp, ref } from "vue/dist/vue.esm-bundler.js";

const [game, turns] = [ref(await Game.create({ variant: "hexachess" })), ref("")];
game.value.subscribe(() => (turns.value = game.value.turns.join(" ")));

const app = createApp({
  setup: () => ({ game, turns }),
  template: `<nebuta-board :game="game" :arrows="['c6e7']" @move="game.play($event.detail.action)" />
    <output>{{ turns }}</output>`,
});
app.config.compilerOptions.isCustomElement = (tag) => tag === "nebuta-board";
app.mount("div");
