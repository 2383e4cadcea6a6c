// A review: its progress, a graph of the chances, and how well each player did.

import { isExempt, mistakesOf, reviewable } from "../game/review.js";
import { playersOf } from "../game/players.js";
import { reviewOf } from "../game/state.js";
import { bandsOf, chancesText, withBandColour, shareOf } from "./eval-bar.js";
import { button, changeDetector, html, onClick, byId, setText, svg } from "../dom.js";
import { polygonPoints } from "../board/layout.js";
import { plural, playerName } from "./names.js";
import { badge } from "../board/pieces.js";
import { LABELS } from "./turn-text.js";

/** @import { Board } from "../engine/notation.js" */
/** @import { TryAgain } from "../game/try-again.js" */
/** @import { Reviewer } from "../game/review.js" */
/** @import { Review, State } from "../game/state.js" */
/** @import { Controller } from "../game/controller.js" */

/** The graph is 1000 by 1000, stretched to its box. A turn stands in the middle of its column. @param {Review} review @param {number} index */
const columnOf = ({ nodes }, index) => (1000 * (index + 0.5)) / nodes.length;

/** The bands, stacked from the bottom, and a dot on each mistake. @param {Board} board @param {Review} review */
function graph(board, review) {
  const judgments = review.nodes.slice(0, review.done).flatMap(({ judgment }) => judgment ?? []);
  if (judgments.length === 0) return [];
  const bands = bandsOf(board);
  const heightsOf = (/** @type {number} */ count) =>
    judgments.map(({ chances }) => bands.slice(0, count).reduce((y, band) => y - shareOf(chances, band), 1000));
  const right = columnOf(review, judgments.length - 0.5);
  const areas = bands.map((band, index) => {
    const heights = heightsOf(index + 1);
    const points = polygonPoints([
      ...[1010, heights[0]].map((y) => ({ x: 0, y })),
      ...heights.map((y, turn) => ({ x: columnOf(review, turn), y })),
      ...[heights[heights.length - 1], 1010].map((y) => ({ x: right, y })),
    ]);
    return withBandColour(svg("polygon", { points, class: "band" }), board, band);
  });
  const dots = judgments.flatMap(({ label, chances }, turn) => {
    const side = board.teams.find(({ player }) => player === review.nodes[turn].parent?.status.player)?.side ?? 1;
    const middle = heightsOf(bands.indexOf(side))[turn] - shareOf(chances, side) / 2;
    // A line of no length with round ends stays round when the graph is stretched.
    const d = `M${columnOf(review, turn)} ${Math.min(Math.max(middle, 60), 940)}h0`;
    return label ? [svg("path", { d, class: "dot-edge" }), svg("path", { d, class: `dot ${label}` })] : [];
  });
  return [...areas.reverse(), ...dots];
}

/** How much of the game it covers. @param {Review} review @param {number} turns The game's. */
function extent({ nodes, done, accuracy }, turns) {
  const share = `${done} of ${plural(accuracy ? turns : nodes.length, "turn")}`;
  if (!accuracy) return share;
  return done === turns ? "Accuracy" : `${done < nodes.length ? "Stopped: accuracy" : "Accuracy"} of only ${share}`;
}

export class ReviewPanel {
  #tryAgain;
  #graph = byId("graph", SVGSVGElement);
  #cursor = svg("line", { class: "cursor", y1: 0, y2: 1000 });
  #changed = { review: changeDetector(), game: changeDetector() };

  /** @param {Controller} controller @param {Reviewer} reviewer @param {TryAgain} tryAgain */
  constructor(controller, reviewer, tryAgain) {
    this.#tryAgain = tryAgain;
    const start = () => {
      reviewer.start();
      byId("review-panel", HTMLElement).scrollIntoView({ block: "nearest" });
    };
    onClick({
      review: start,
      "review-offer": start,
      "review-stop": () => reviewer.stop(),
      better: () => tryAgain.showBetter(),
      answer: () => tryAgain.showBetter(),
      again: () => tryAgain.advance(0),
      next: () => tryAgain.advance(1),
    });
    this.#graph.addEventListener("click", ({ clientX }) => {
      const { game, review } = controller.state ?? {};
      const { left, width } = this.#graph.getBoundingClientRect();
      const node = review?.nodes[Math.floor(((clientX - left) / width) * review.nodes.length)];
      if (node && game?.contains(node)) controller.goTo(node);
    });
  }

  /** @param {State} state @param {Review} review @param {number} player */
  #row({ game: { board } }, review, player) {
    const [mistakes, accuracy, name] = [
      mistakesOf(review, player),
      review.accuracy?.[player - 1],
      playerName(board, player),
    ];
    const counts = Object.entries(LABELS).map(([label, { mark, several }]) => {
      const count = mistakes.filter(({ judgment }) => judgment?.label === label).length;
      const words = `${count} ${count === 1 ? label : several}`;
      return html("span", { class: count ? label : "", title: words, role: "img", "aria-label": words }, [
        `${count} ${mark}`,
      ]);
    });
    const again = html("button", { "aria-label": `Try ${name}'s mistakes again` }, ["Try again"]);
    again.addEventListener("click", () => this.#tryAgain.begin(player));
    again.hidden = mistakes.length === 0;
    const percentage = html("strong", { class: "accuracy" }, [
      typeof accuracy === "number" ? `${Math.round(accuracy)}%` : "–",
    ]);
    const title = html("span", { class: "name" }, [name]);
    return html("li", {}, [
      badge(board, player),
      title,
      percentage,
      again,
      html("span", { class: "mistakes muted" }, counts),
    ]);
  }

  /** @param {State} state */
  render(state) {
    const [{ game, current }, review] = [state, reviewOf(state)];
    const isRunning = review?.accuracy === null;
    if (this.#changed.game(game, game.version, review)) {
      const turns = reviewable(game);
      const isUpToDate = review && review.nodes[review.done - 1] === turns.at(-1);
      button("review").hidden = isRunning || Boolean(isUpToDate);
      button("review").setAttribute("aria-disabled", String(turns.length === 0));
      setText("review-summary", review ? extent(review, turns.length) : "");
      const exempt = turns.filter((node) => isExempt(game, node)).length;
      const whose = game.standIns.length > 0 ? "the opening and of stand-ins" : "the opening";
      setText("review-note", exempt > 0 ? `Not judged: ${plural(exempt, "turn")} of ${whose}.` : "");
    }
    button("review-stop").hidden = !isRunning;
    byId("review-progress", HTMLElement).hidden = !isRunning;
    byId("review-body", HTMLElement).hidden = !review;
    if (!review) return;
    if (this.#changed.review(review)) {
      Object.assign(byId("review-progress", HTMLProgressElement), { max: review.nodes.length, value: review.done });
      this.#graph.replaceChildren(...graph(game.board, review), this.#cursor);
      const rows = isRunning ? [] : playersOf(game.board).map((player) => this.#row(state, review, player));
      byId("accuracies", HTMLElement).replaceChildren(...rows);
    }
    const index = review.nodes.indexOf(current);
    for (const end of ["x1", "x2"]) this.#cursor.setAttribute(end, String(index < 0 ? -100 : columnOf(review, index)));
    const now = current.judgment ? `; now ${chancesText(game.board, current.judgment.chances)}` : "";
    this.#graph.setAttribute("aria-label", `The chances after each turn${now}`);
  }
}
