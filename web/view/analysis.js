// The score and the best lines.

import { ANALYSIS_LINES } from "../game/thinker.js";
import { html, part, setText } from "./dom.js";
import { playerName, scoreText } from "./words.js";

/** @import { State, Table } from "../game/table.js" */

export class Analysis {
  #switch = part("analyse", HTMLInputElement);
  #list = part("lines", HTMLElement);
  #rows;

  /** @param {Table} table */
  constructor(table) {
    this.#switch.addEventListener("change", () => table.toggle("isAnalysing"));
    this.#rows = Array.from({ length: ANALYSIS_LINES }, (_, place) => {
      const [score, turns] = [html("strong"), html("span")];
      const row = html("button", { title: "Play this line's first turn" }, [
        html("small", {}, [String(place + 1)]),
        score,
        turns,
      ]);
      row.addEventListener("click", () => table.play(row.value));
      this.#list.append(html("li", {}, [row]));
      return { row, score, turns };
    });
  }

  /** @param {State} state */
  render({ game, at, seats, isAnalysing, purpose, lines }) {
    const { player } = game.frames[at];
    const best = isAnalysing ? lines.at(0) : undefined;
    this.#switch.checked = isAnalysing;
    this.#list.hidden = !isAnalysing;
    setText("score", best ? scoreText(best) : "");
    const effort = purpose === "turn" ? `level ${seats[player - 1]}, ` : "";
    setText("search-facts", best ? `for ${playerName(game.board, player)}\n${effort}depth ${best.depth}` : "");
    for (const [place, { row, score, turns }] of this.#rows.entries()) {
      const line = lines.at(place);
      Object.assign(row, { disabled: !line, value: line?.turns[0] ?? "" });
      score.textContent = line ? scoreText(line) : "";
      turns.textContent = line?.turns.join(" ") ?? "";
    }
  }
}
