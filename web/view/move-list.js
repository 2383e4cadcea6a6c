// The move list: a row for each round of the main line, and under it the side lines (variations) that start there.

import { commentOf, moverOf } from "../game/game.js";
import { deleteLine, promote, restoreLine } from "../game/commands.js";
import { playersOf } from "../game/players.js";
import { changeDetector, html, onClick, byId } from "../dom.js";
import { playerName } from "./names.js";
import { LABELS } from "./turn-text.js";

/** @import { Game, Node } from "../game/game.js" */
/** @import { State } from "../game/state.js" */
/** @import { Controller } from "../game/controller.js" */

const MAX_COLUMNS = 3;
/** The marks of PGN's first glyphs. */
const GLYPHS = ["", "!", "?", "!!", "??", "!?", "?!"];

/** @param {Node} node */
function markOf({ judgment, notes }) {
  if (judgment?.label) return LABELS[judgment.label].mark;
  return notes.map(({ kind, text }) => (kind === "nag" && GLYPHS[Number(text)]) || "").join("");
}

/** @param {Node} node @param {string} [prefix] Names the turn, where its row has several. */
function comments(node, prefix) {
  const text = `${commentOf(node, "before")} ${commentOf(node)}`.trim();
  return text ? [html("span", { class: "comment" }, [...(prefix ? [html("small", {}, [prefix])] : []), text])] : [];
}

export class MoveList {
  #list = byId("moves", HTMLElement);
  /** @type {Map<Node, HTMLButtonElement>} */
  #buttons = new Map();
  /** @type {string[]} */
  #names = [];
  #changed = { tree: changeDetector(), position: changeDetector() };

  /** @param {Controller} controller */
  constructor(controller) {
    this.#list.addEventListener("click", ({ target }) => {
      controller.goTo([...this.#buttons].find(([, turn]) => target instanceof Element && turn.contains(target))?.[0]);
    });
    onClick({
      promote: () => promote(controller),
      "delete-line": () => deleteLine(controller),
      "restore-line": () => restoreLine(controller),
    });
  }

  /** @param {Node} node @param {string} key @param {string} prefix */
  #turn(node, key, prefix) {
    const [{ last }, label] = [node.status, node.judgment?.label];
    const name = `${this.#names[moverOf(node) - 1]}: ${last}${label ? `, ${label}` : ""}`;
    const turn = html("button", { tabindex: -1, "aria-label": name, [key]: last, class: label ?? "" }, [
      ...(prefix ? [html("small", {}, [prefix])] : []),
      last.replaceAll(",", ",\u200b") + markOf(node),
    ]);
    this.#buttons.set(node, turn);
    return turn;
  }

  /** The side lines that leave a node, each with its own inside it. @param {Game} game @param {Node | null} from @returns {HTMLElement[]} */
  #sideLines(game, from) {
    return (from ? game.sideLinesAt(from) : []).map((line) => {
      const box = html("div", { class: "side-line" });
      for (const [index, node] of line.entries()) {
        const beginsRound = node.round !== node.parent?.round;
        const number = beginsRound ? `${node.round}.` : index === 0 ? `${node.round}…` : "";
        box.append(
          this.#turn(node, "data-side-turn", number),
          ...comments(node),
          ...this.#sideLines(game, index > 0 ? node.parent : null),
        );
      }
      return box;
    });
  }

  /** @param {Game} game */
  #rebuild(game) {
    const { board } = game;
    const columns = board.sides === 2 || board.players === 4 ? 2 : Math.min(board.players, MAX_COLUMNS);
    const rows = document.createDocumentFragment();
    rows.append(...comments(game.root));
    let row = html("div");
    this.#names = playersOf(board).map((player) => playerName(board, player));
    this.#buttons.clear();
    for (const node of game.lineFrom(game.root).slice(1)) {
      if (node.round !== node.parent?.round) {
        row = rows.appendChild(
          html("div", { class: "round" }, [html("span", { class: "muted" }, [String(node.round)])]),
        );
      }
      const player = moverOf(node);
      const turn = row.appendChild(this.#turn(node, "data-turn", board.players > columns ? String(player) : ""));
      turn.style.gridArea = `${Math.ceil(player / columns)} / ${((player - 1) % columns) + 2}`;
      rows.append(...comments(node, node.status.last), ...this.#sideLines(game, node.parent));
    }
    rows.append(...this.#sideLines(game, game.end));
    this.#list.style.setProperty("--columns", String(columns));
    this.#list.replaceChildren(rows);
  }

  /** @param {State} state */
  render({ game, current, review }) {
    const [isRebuilt, scrolled] = [
      this.#changed.tree(game, game.version, review, current.judgment?.label),
      this.#list.scrollTop,
    ];
    const hasMoved = this.#changed.position(current, game.version);
    if (isRebuilt) this.#rebuild(game);
    if (!isRebuilt && !hasMoved) return;
    byId("line-tools", HTMLElement).hidden = game.branchesTo(current).length === 0;
    byId("deleted-line", HTMLElement).hidden = game.deleted.length === 0;
    this.#list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const button = this.#buttons.get(current);
    button?.setAttribute("aria-current", "true");
    // `scrollIntoView` would scroll the page too, and take the board off a phone's screen.
    const centred = button ? button.offsetTop - (this.#list.clientHeight - button.offsetHeight) / 2 : 0;
    this.#list.scrollTop = hasMoved ? centred : scrolled;
  }
}
