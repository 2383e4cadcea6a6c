// The editor's panel, and what taps and drags on the board mean while it is open.

import { handPieceOf } from "../engine/notation.js";
import { playersOf } from "../game/players.js";
import { button, changeDetector, html, onClick, byId } from "../dom.js";
import { capitalised, playerName } from "./names.js";
import { notify } from "./notice.js";
import { draggable } from "./palette.js";
import { icon, pieceName } from "../board/pieces.js";

/** @import { NebutaBoard } from "../board/element.js" */
/** @import { Board, Piece } from "../engine/notation.js" */
/** @import { Editor } from "../game/editor.js" */
/** @import { Draft, State } from "../game/state.js" */
/** @import { Controller } from "../game/controller.js" */

/** @typedef {"move" | "remove" | Omit<Piece, "spot">} Tool */

export class EditorPanel {
  #editor;
  #view;
  /** @type {Draft | null} */
  #draft = null;
  /** @type {Tool} */
  #tool = "move";
  #mover = byId("to-move", HTMLSelectElement);
  /** @type {HTMLInputElement[]} */
  #pips = [];
  #isAnotherEdit = changeDetector();

  /** @param {Controller} controller @param {Editor} editor @param {NebutaBoard} view */
  constructor(controller, editor, view) {
    this.#editor = editor;
    this.#view = view;
    view.addEventListener("edit", ({ detail: { from, to } }) =>
      to ? editor.move({ from, to }) : editor.put(from, null),
    );
    view.addEventListener("tap", (event) => this.#useTool(event));
    this.#mover.addEventListener("change", () => editor.set({ player: Number(this.#mover.value) }));
    onClick({
      edit: () => editor.begin(controller.state?.current.status),
      "tool-move": () => this.#choose("move", button("tool-move")),
      "tool-remove": () => this.#choose("remove", button("tool-remove")),
      "edit-start": () => controller.reportErrors(editor.reset()),
      "edit-clear": () => editor.clear(),
      "edit-cancel"() {
        const effect = editor.cancel();
        if (effect) notify("The position is discarded.", { isError: false, offer: { label: "Bring it back", effect } });
      },
      "edit-analyse": () => editor.finish(true),
      "edit-play": () => editor.finish(false),
    });
  }

  /** @param {Tool} tool @param {HTMLElement} chosen */
  #choose(tool, chosen) {
    this.#tool = tool;
    for (const one of document.querySelectorAll(".tool")) one.setAttribute("aria-pressed", String(one === chosen));
    this.#view.cancelMove();
  }

  /** @param {Board} board @param {Draft} draft */
  #build(board, draft) {
    const rows = board.teams.map(({ name, pieces }, team) => {
      const tools = [...new Set(pieces)].map((letter) => {
        const label = capitalised(pieceName(board, { team, letter }));
        const tool = html("button", { class: "tool", "aria-label": label, title: label }, [icon(board, team, letter)]);
        tool.addEventListener("click", () => this.#choose({ team, letter }, tool));
        draggable(tool, this.#view, (spot) => this.#editor.put(spot, { team, letter }));
        return tool;
      });
      return html("li", {}, [html("span", { class: "muted" }, [capitalised(name)]), html("div", {}, tools)]);
    });
    byId("palette", HTMLElement).replaceChildren(...rows);
    const names = playersOf(board).map((player) => playerName(board, player));
    this.#mover.replaceChildren(...names.map((name, index) => html("option", { value: index + 1 }, [name])));
    this.#pips = draft.pips.map(() => html("input", { type: "number", min: 0, inputmode: "numeric" }));
    for (const field of this.#pips) {
      field.addEventListener("input", () => this.#editor.set({ pips: this.#pips.map(({ value }) => value || "0") }));
    }
    const labels = this.#pips.map((field, index) => html("label", {}, [`Pips captured by ${names[index]}`, field]));
    byId("pips", HTMLElement).replaceChildren(...labels);
    byId("hand-note", HTMLElement).hidden = !board.teams.some(handPieceOf);
    this.#choose("move", button("tool-move"));
  }

  /** @param {State} state */
  render({ game: { board }, draft }) {
    const isAnother = this.#isAnotherEdit(board, Boolean(draft));
    this.#draft = draft;
    document.body.classList.toggle("editing", Boolean(draft));
    if (!draft) return;
    if (isAnother) this.#build(board, draft);
    if (isAnother) button("tool-move").focus({ preventScroll: true });
    this.#mover.value = String(draft.player);
    for (const [index, field] of this.#pips.entries())
      if (field !== document.activeElement) field.value = draft.pips[index];
    for (const id of ["edit-analyse", "edit-play"])
      button(id).setAttribute("aria-disabled", String(Boolean(draft.error)));
  }

  /** @param {CustomEvent<{ spot: string | null }>} tap */
  #useTool(tap) {
    const [tool, { spot }] = [this.#tool, tap.detail];
    if (!this.#draft || tool === "move") return;
    tap.preventDefault();
    if (!spot) return;
    const there = this.#draft.pieces.find((piece) => piece.spot === spot);
    const isRemoval = tool === "remove" || (there?.team === tool.team && there.letter === tool.letter);
    this.#editor.put(spot, isRemoval ? null : tool);
  }
}
