import { Game } from "nebuta";
import "nebuta/board";
import { StrictMode, createElement, useSyncExternalStore } from "react";
import { createRoot } from "react-dom/client";

function Play({ game }) {
  const turns = useSyncExternalStore(
    (listener) => game.subscribe(listener),
    () => game.turns.join(" "),
  );
  const board = createElement("nebuta-board", {
    game,
    arrows: ["c6e7"],
    onmove: ({ detail }) => game.play(detail.action),
  });
  return createElement("main", null, board, createElement("output", null, turns));
}

const game = await Game.create({ variant: "hexachess" });
createRoot(document.querySelector("div")).render(createElement(StrictMode, null, createElement(Play, { game })));
