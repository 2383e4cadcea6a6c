// The score and the best lines. Pointing at a turn of a line shows its position, and a click enters the line that far.

import { sideOf } from "../game/players.js";
import { ANALYSIS_LINES, firstActionOf } from "../game/search.js";
import { withBandColour, percentOf } from "./eval-bar.js";
import { button, html, onClick, byId, setText } from "../dom.js";
import { sideName } from "./names.js";
import { notify } from "./notice.js";

/** @import { Board, PvLine } from "../engine/notation.js" */
/** @import { State } from "../game/state.js" */
/** @import { Controller } from "../game/controller.js" */
/** @import { BoardView } from "./board.js" */

/** Beyond this the search sees the end and has not proved it. */
const DECISIVE_CP = 19000;

/**
 * With two sides a score is the first one's, whoever is to move; with more it is the mover's chance.
 * @param {Board} board @param {number} side The mover's. @param {PvLine} line @param {State["values"]} values
 */
function scoreText(board, side, line, values) {
  const { score, chances } = line;
  const value = "mate" in score ? score.mate : score.cp;
  const [isDuel, turns] = [board.sides === 2, Math.abs(value)];
  const about = isDuel && value < 0 ? 3 - side : isDuel && value === 0 ? 1 : side;
  const [name, sign] = [sideName(board, about), value === 0 ? "" : (isDuel ? about === 1 : value > 0) ? "+" : "−"];
  if ("mate" in score) {
    const long = `${name} ${isDuel || value > 0 ? "wins" : "loses"} in ${turns}`;
    return { about, short: `#${sign.replace("+", "")}${turns}`, long };
  }
  if (value === 0 && values[firstActionOf(line)]) return { about: 0, short: "draw", long: "Draw" };
  if (!isDuel) return { about, short: `${percentOf(chances, side)}%`, long: "" };
  if (turns > DECISIVE_CP) return { about, short: `${sign}∞`, long: `${name} is winning` };
  const short = `${sign}${(turns / 100).toFixed(2)}`;
  return { about, short, long: short };
}

export class AnalysisPanel {
  #switch = byId("analyse", HTMLInputElement);
  #list = byId("lines", HTMLElement);
  #controller;
  #rows = Array.from({ length: ANALYSIS_LINES }, (_, index) => {
    const [score, turns] = [html("strong", { class: "chip" }), html("span")];
    this.#list.append(html("li", {}, [html("small", {}, [String(index + 1)]), score, turns]));
    return { score, turns };
  });
  /** The position whose lines are being read. They hold still meanwhile. @type {State["current"] | null} */
  #held = null;

  /** @param {Controller} controller @param {BoardView} view */
  constructor(controller, view) {
    this.#controller = controller;
    this.#switch.addEventListener("change", () => {
      const { game, current, retry, isAnalysing } = controller.state ?? {};
      controller.toggle("isAnalysing");
      const effect = () =>
        current &&
        controller.state?.game === game &&
        game?.contains(current) &&
        controller.change({ current, retry, isAnalysing });
      if (retry) notify("Try again has stopped.", { isError: false, offer: { label: "Go on with it", effect } });
    });
    onClick({
      unfold: () => button("unfold").setAttribute("aria-expanded", String(this.#list.classList.toggle("unfolded"))),
    });
    const turnsOf = (/** @type {Event} */ { target }) =>
      target instanceof HTMLButtonElement ? target.value.split(" ") : [];
    const preview = (/** @type {string[]} */ turns) => {
      this.#held = turns.length > 0 ? (controller.state?.current ?? null) : null;
      view.preview(turns);
      // The focus also leaves while a line is being drawn.
      queueMicrotask(() => controller.state && this.render(controller.state));
    };
    this.#list.addEventListener("pointermove", (event) => event.pointerType === "mouse" && preview(turnsOf(event)));
    this.#list.addEventListener("focusin", (event) => preview(turnsOf(event)));
    for (const type of ["pointerleave", "focusout"]) this.#list.addEventListener(type, () => preview([]));
    this.#list.addEventListener("click", (event) => {
      if (turnsOf(event).length > 0) this.#controller.playSideLine(turnsOf(event));
    });
  }

  /** @param {State} state */
  render({ game: { board }, current, isAnalysing, searchKind, lines, values, retry }) {
    const side = sideOf(board, current.status.player);
    const shown = isAnalysing && !retry && searchKind !== "hint" ? lines : [];
    this.#switch.checked = isAnalysing;
    for (const id of ["lines", "unfold", "chances-key"]) byId(id, HTMLElement).hidden = !isAnalysing || retry !== null;
    setText("score", shown[0] ? scoreText(board, side, shown[0], values).long : "");
    setText("search-depth", !shown[0] ? "" : values[firstActionOf(shown[0])] ? "exact" : `depth ${shown[0].depth}`);
    if (this.#held === current && shown.length > 0) return;
    this.#held = null;
    for (const [index, { score, turns }] of this.#rows.entries()) {
      const line = shown.at(index);
      const { about = 0, short = "" } = line ? scoreText(board, side, line, values) : {};
      withBandColour(score, board, about).textContent = short;
      // Buttons are kept, so that a new line does not swallow a click or the focus.
      const wanted = line?.turns ?? [];
      while (turns.children.length > wanted.length) turns.lastChild?.remove();
      for (const [step, turn] of wanted.entries()) {
        const one = turns.children[step] ?? turns.appendChild(html("button"));
        Object.assign(one, { textContent: turn, value: wanted.slice(0, step + 1).join(" ") });
      }
    }
  }
}
