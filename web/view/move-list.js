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

/** As `replaceChildren`, but those that stay are not touched, and so not laid out again. @param {Element} parent @param {Element[]} children */
function updateChildren(parent, children) {
  const staying = new Set(children);
  for (const child of [...parent.children]) if (!staying.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = child.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

/** @param {Node[]} line */
function roundsOf(line) {
  /** @type {Node[][]} */
  const rounds = [];
  for (const node of line) {
    if (node.round === rounds.at(-1)?.[0].round) rounds[rounds.length - 1].push(node);
    else rounds.push([node]);
  }
  return rounds;
}

export class MoveList {
  #list = byId("moves", HTMLElement);
  /** @type {Map<Node, HTMLButtonElement>} */
  #buttons = new Map();
  /** The rows by all that they show, so that a turn in a long game makes only one anew. @type {Map<string, HTMLElement>} */
  #rows = new Map();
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
    return html("button", { tabindex: -1, "aria-label": name, [key]: last, class: label ?? "" }, [
      ...(prefix ? [html("small", {}, [prefix])] : []),
      last.replaceAll(",", ",\u200b") + markOf(node),
    ]);
  }

  /** The side lines that leave a node, each with its own inside it. @param {Game} game @param {Node | null} from @returns {HTMLElement[]} */
  #sideLines(game, from) {
    return (from ? game.sideLinesAt(from) : []).map((line) => {
      const box = html("div", { class: "side-line" });
      for (const [index, node] of line.entries()) {
        const beginsRound = node.round !== node.parent?.round;
        const number = beginsRound ? `${node.round}.` : index === 0 ? `${node.round}…` : "";
        const turn = this.#turn(node, "data-side-turn", number);
        this.#buttons.set(node, turn);
        box.append(turn, ...comments(node), ...this.#sideLines(game, index > 0 ? node.parent : null));
      }
      return box;
    });
  }

  /** @param {Node[]} round @param {number} columns */
  #row(round, columns) {
    const turns = round.map((node) => {
      const player = moverOf(node);
      const turn = this.#turn(node, "data-turn", this.#names.length > columns ? String(player) : "");
      turn.style.gridArea = `${Math.ceil(player / columns)} / ${((player - 1) % columns) + 2}`;
      return turn;
    });
    return html("div", { class: "round" }, [html("span", { class: "muted" }, [String(round[0].round)]), ...turns]);
  }

  /** @param {Game} game */
  #rebuild(game) {
    const [{ board }, oldRows, children] = [game, this.#rows, comments(game.root)];
    const columns = board.sides === 2 || board.players === 4 ? 2 : Math.min(board.players, MAX_COLUMNS);
    this.#names = playersOf(board).map((player) => playerName(board, player));
    this.#rows = new Map();
    this.#buttons.clear();
    for (const round of roundsOf(game.lineFrom(game.root).slice(1))) {
      const turns = round.map((node) => [moverOf(node), node.status.last, node.judgment?.label, markOf(node)]);
      const shown = JSON.stringify([round[0].round, turns, columns, this.#names]);
      const row = oldRows.get(shown) ?? this.#row(round, columns);
      this.#rows.set(shown, row);
      row.querySelectorAll("button").forEach((button, index) => this.#buttons.set(round[index], button));
      children.push(row);
      for (const node of round)
        children.push(...comments(node, node.status.last), ...this.#sideLines(game, node.parent));
    }
    children.push(...this.#sideLines(game, game.end));
    this.#list.style.setProperty("--columns", String(columns));
    updateChildren(this.#list, children);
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
