// The list of puzzles, and the card of the one on the board.

import { allPuzzles, difficultyOf, gameOf, sourceOfPuzzle } from "../game/puzzles.js";
import { undo } from "../game/commands.js";
import { puzzleProgress } from "../game/state.js";
import { button, changeDetector, html, onClick, byId, setText } from "../dom.js";
import { capitalised, puzzleTitle } from "./names.js";
import { markSolved, solvedPuzzles } from "../game/solved-puzzles.js";
import { notify } from "./notice.js";

/** @import { PuzzleJudge } from "../game/puzzle-judge.js" */
/** @import { Puzzle } from "../game/puzzles.js" */
/** @import { State } from "../game/state.js" */
/** @import { Controller } from "../game/controller.js" */

const GAMES = ["haneto", "hexachess"];
const NOT_STORED = "The browser's storage is full or blocked, so it will not remember that you solved this.";

/** Those of a puzzle's game and difficulty. @param {Puzzle[]} all @param {Puzzle} puzzle */
const groupOf = (all, puzzle) =>
  all.filter((other) => gameOf(other) === gameOf(puzzle) && difficultyOf(other) === difficultyOf(puzzle));

export class PuzzlesPanel {
  #controller;
  #dialog = byId("puzzles", HTMLDialogElement);
  /** @type {Puzzle[]} */
  #all = [];
  #hasChanged = changeDetector();

  /** @param {Controller} controller @param {PuzzleJudge} puzzleJudge */
  constructor(controller, puzzleJudge) {
    this.#controller = controller;
    const show = () => controller.reportErrors(this.#show());
    onClick({
      "show-puzzles": show,
      "puzzles-close": () => this.#dialog.close(),
      ...Object.fromEntries(GAMES.map((game) => [`puzzles-${game}`, () => this.#list(game)])),
      "next-puzzle": () => this.#next(),
      "skip-puzzle": () => this.#next(),
      "try-again": () => undo(controller),
      solution: () => puzzleJudge.showAnswer(),
      "analyse-puzzle": () => puzzleJudge.analyse(),
    });
  }

  async #show() {
    this.#all = await allPuzzles();
    this.#list(this.#controller.state?.game.board.game ?? GAMES[0]);
    this.#dialog.showModal();
    /** @type {HTMLElement | null} */ (this.#dialog.querySelector("[open] .puzzle:not(.solved)"))?.focus();
  }

  /** The easiest group that is not finished is unfolded. @param {string} game */
  #list(game) {
    const [solved, puzzles] = [solvedPuzzles(), this.#all.filter((puzzle) => gameOf(puzzle) === game)];
    const due = this.#controller.state?.puzzle ?? puzzles.find(({ id }) => !solved.has(id));
    const firsts = puzzles.filter((puzzle, index) => !index || difficultyOf(puzzle) > difficultyOf(puzzles[index - 1]));
    const groups = firsts.map((first) => {
      const group = groupOf(puzzles, first);
      const buttons = group.map((puzzle, index) => this.#button(puzzle, index + 1, solved.has(puzzle.id)));
      const count = `${group.filter(({ id }) => solved.has(id)).length} of ${group.length}`;
      const title = first.lesson ? "Lessons" : puzzleTitle(first);
      const summary = html("summary", {}, [title, " ", html("span", {}, [count])]);
      const isUnfolded = difficultyOf(due ?? puzzles[0]) === difficultyOf(first);
      return html("details", isUnfolded ? { open: "" } : {}, [summary, html("div", {}, buttons)]);
    });
    byId("puzzle-groups", HTMLElement).replaceChildren(...groups);
    for (const one of GAMES) button(`puzzles-${one}`).setAttribute("aria-pressed", String(one === game));
  }

  /** @param {Puzzle} puzzle @param {number} number @param {boolean} isSolved */
  #button(puzzle, number, isSolved) {
    const name = puzzle.lesson ? capitalised(puzzle.lesson.name) : String(number);
    const attributes = { class: `puzzle${isSolved ? " solved" : ""}`, "data-puzzle": puzzle.id };
    const one = html("button", { ...attributes, "aria-label": `${name}${isSolved ? ", solved" : ""}` }, [name]);
    one.addEventListener("click", () => this.#open(puzzle));
    return one;
  }

  /** @param {Puzzle} puzzle */
  #open({ id }) {
    this.#dialog.close();
    this.#controller.reportErrors(sourceOfPuzzle(id).then((source) => this.#controller.open(source)));
  }

  /** The next of this game that is not solved; after the last, the list. */
  #next() {
    const [present, solved] = [this.#controller.state?.puzzle, solvedPuzzles()];
    if (!present) return;
    const later = this.#all.slice(this.#all.indexOf(present) + 1);
    const next = later.find((puzzle) => gameOf(puzzle) === gameOf(present) && !solved.has(puzzle.id));
    if (next) this.#open(next);
    else this.#controller.reportErrors(this.#show());
  }

  /** @param {State} state */
  async render(state) {
    const [{ puzzle }, isSolved] = [state, puzzleProgress(state)?.stage === "solved"];
    if (!this.#hasChanged(puzzle, isSolved)) return;
    document.body.classList.toggle("in-puzzle", Boolean(puzzle));
    if (!puzzle) return;
    if (isSolved && !markSolved(puzzle.id)) notify(NOT_STORED, { isError: false });
    this.#all = await allPuzzles();
    const group = groupOf(this.#all, puzzle);
    const facts = `${group.indexOf(puzzle) + 1} of ${group.length}${solvedPuzzles().has(puzzle.id) ? ", solved" : ""}`;
    setText("puzzle-title", puzzleTitle(puzzle));
    setText("puzzle-progress", facts);
  }
}
