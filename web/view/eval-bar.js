// The eval bar: every side's chances, beside the board. A side keeps its place and its colour, whoever is to move.

import { winnerOf } from "../engine/notation.js";
import { sidesOf } from "../game/players.js";
import { coloursOfSide } from "../board/colours.js";
import { changeDetector, html, byId } from "../dom.js";
import { sideName } from "./names.js";

/** @import { Board, Chances } from "../engine/notation.js" */
/** @import { State } from "../game/state.js" */

/** A narrower band has no room for its number. */
const MIN_LABELLED_SHARE = 70;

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
export function withBandColour(element, board, band) {
  const { fill, textColour } = band ? coloursOfSide(board, band) : { fill: "var(--draw)", textColour: "var(--text)" };
  element.classList.toggle("drawn", band === 0);
  element.style.setProperty("--fill", fill);
  element.style.setProperty("--text-colour", textColour);
  return element;
}

/** @param {State} state @returns {Chances | undefined} */
function chancesIn({ game, current, lines, searchKind }) {
  const { phase, result } = current.status;
  if (phase === "over") return sidesOf(game.board).map((side) => (side === winnerOf(result) ? 1000 : 0));
  return (searchKind === "hint" ? undefined : lines.at(0)?.chances) ?? current.judgment?.chances;
}

export class EvalBar {
  #bar = byId("eval-bar", HTMLElement);
  #key = byId("chances-key", HTMLElement);
  /** @type {{ band: number, segment: HTMLElement, percentage: HTMLElement }[]} */
  #bands = [];
  #isAnotherBoard = changeDetector();

  /** @param {Board} board */
  #build(board) {
    this.#bands = bandsOf(board).map((band) => {
      const segment = withBandColour(html("div", { title: bandName(board, band) }), board, band);
      return { band, segment, percentage: html("b") };
    });
    this.#bar.replaceChildren(...this.#bands.map(({ segment }) => segment));
    this.#key.replaceChildren(
      ...this.#bands.map(({ band, percentage }) =>
        withBandColour(html("li", {}, [`${bandName(board, band)} `, percentage]), board, band),
      ),
    );
  }

  /** It is hidden in a game against the engine. Between two answers it stays as it was, but faded. @param {State} state */
  render(state) {
    const { game, current, seats, isAnalysing, retry, draft } = state;
    if (this.#isAnotherBoard(game.board)) this.#build(game.board);
    const isShown = !retry && !draft && (isAnalysing || !seats.includes(null) || Boolean(current.judgment));
    const chances = isShown ? chancesIn(state) : undefined;
    this.#bar.classList.toggle("off", !isShown);
    this.#bar.classList.toggle("stale", !chances);
    // What is left from another position may give a chance to a side that has none here.
    for (const { band, segment, percentage } of this.#bands) {
      if (band === 0 || current.status.canWin[band - 1]) continue;
      [segment.style.flexGrow, segment.textContent, percentage.textContent] = ["0", "", "0%"];
    }
    if (!chances) return;
    this.#bar.setAttribute("aria-label", `Chances: ${chancesText(game.board, chances)}`);
    for (const { band, segment, percentage } of this.#bands) {
      const share = shareOf(chances, band);
      segment.style.flexGrow = String(share);
      segment.textContent = share < MIN_LABELLED_SHARE ? "" : String(percentOf(chances, band));
      percentage.textContent = `${percentOf(chances, band)}%`;
    }
  }
}
