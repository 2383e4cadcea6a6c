// Every side's chances, as a bar beside the board. A side keeps its place and its colour, whoever is to move.

import { winnerOf } from "../engine/notation.js";
import { sidesOf } from "../game/seating.js";
import { sidePaint } from "./colours.js";
import { changeDetector, html, part } from "./dom.js";
import { sideName } from "./names.js";

/** @import { Board, Chances } from "../engine/notation.js" */
/** @import { State } from "../game/state.js" */

/** A narrower band has no room for its number. */
const LEAST_NUMBERED = 70;

/** The bands of the bar and the graph in their order: sides, and 0 for the draw, which lies between two. @param {Board} board */
export const bandsOf = (board) => (board.sides === 2 ? [1, 0, 2] : [...sidesOf(board), 0]);

/** @param {Chances} chances @param {number} band */
export const shareOf = (chances, band) => (band ? chances[band - 1] : 1000 - chances.reduce((sum, one) => sum + one));

/** Rounded so that all bands add up to 100: those with the largest remainders go up. @param {Chances} chances @param {number} band */
export function percentOf(chances, band) {
  const shares = [shareOf(chances, 0), ...chances];
  const spare = shares.reduce((sum, share) => sum + (share % 10), 0) / 10;
  const raised = [...shares.keys()].sort((a, b) => (shares[b] % 10) - (shares[a] % 10)).slice(0, spare);
  return Math.floor(shares[band] / 10) + Number(raised.includes(band));
}

/** @param {Board} board @param {number} band */
const bandName = (board, band) => (band ? sideName(board, band) : "Draw");

/** @param {Board} board @param {Chances} chances */
export const chancesText = (board, chances) =>
  [...sidesOf(board), 0].map((band) => `${bandName(board, band)} ${percentOf(chances, band)}%`).join(", ");

/** Gives an element the colours of a band. @template {HTMLElement | SVGElement} T @param {T} element @param {Board} board @param {number} band */
export function painted(element, board, band) {
  const { fill, ink } = band ? sidePaint(board, band) : { fill: "var(--draw)", ink: "var(--text)" };
  element.classList.toggle("drawn", band === 0);
  element.style.setProperty("--fill", fill);
  element.style.setProperty("--ink", ink);
  return element;
}

/** @param {State} state @returns {Chances | undefined} */
function chancesIn({ game, at, lines, purpose }) {
  const { phase, result } = at.status;
  if (phase === "over") return sidesOf(game.board).map((side) => (side === winnerOf(result) ? 1000 : 0));
  return (purpose === "hint" ? undefined : lines.at(0)?.chances) ?? at.verdict?.chances;
}

export class ChancesBar {
  #bar = part("chances", HTMLElement);
  #key = part("chances-key", HTMLElement);
  /** @type {{ band: number, stretch: HTMLElement, figure: HTMLElement }[]} */
  #bands = [];
  #isAnotherBoard = changeDetector();

  /** @param {Board} board */
  #build(board) {
    this.#bands = bandsOf(board).map((band) => {
      const stretch = painted(html("div", { title: bandName(board, band) }), board, band);
      return { band, stretch, figure: html("b") };
    });
    this.#bar.replaceChildren(...this.#bands.map(({ stretch }) => stretch));
    this.#key.replaceChildren(
      ...this.#bands.map(({ band, figure }) =>
        painted(html("li", {}, [`${bandName(board, band)} `, figure]), board, band),
      ),
    );
  }

  /** It is no help in a game against the engine. Between two answers it stays as it was, but faded. @param {State} state */
  render(state) {
    const { game, at, seats, isAnalysing, retry, draft } = state;
    if (this.#isAnotherBoard(game.board)) this.#build(game.board);
    const isShown = !retry && !draft && (isAnalysing || !seats.includes(null) || Boolean(at.verdict));
    const chances = isShown ? chancesIn(state) : undefined;
    this.#bar.classList.toggle("off", !isShown);
    this.#bar.classList.toggle("stale", !chances);
    if (!chances) return;
    this.#bar.setAttribute("aria-label", `Chances: ${chancesText(game.board, chances)}`);
    for (const { band, stretch, figure } of this.#bands) {
      const share = shareOf(chances, band);
      stretch.style.flexGrow = String(share);
      stretch.textContent = share < LEAST_NUMBERED ? "" : String(percentOf(chances, band));
      figure.textContent = `${percentOf(chances, band)}%`;
    }
  }
}
