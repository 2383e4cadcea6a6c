// Copying the game out, and opening one from the clipboard or a file.

import { Refusal } from "../engine/connection.js";
import { hashOf } from "../game/address.js";
import { decode, readingsOf } from "../game/pasted.js";
import { looksLikeRecords, openingOfRecord, readRecords } from "../game/records.js";
import { isTyping } from "./controls.js";
import { button, html, part, setText } from "./dom.js";
import { notify } from "./notice.js";
import { explanation } from "./words.js";

/** @import { MatchRecord } from "../game/records.js" */
/** @import { Opening, State, Table } from "../game/table.js" */

/** @type {Record<string, (state: State) => string>} */
const COPIES = {
  FEN: ({ game, at }) => game.frames[at].fen,
  game: ({ game }) => game.text(),
  link: (state) => new URL(hashOf(state), location.href).href,
};

/** @param {MatchRecord} record */
const labelOf = ({ game, variant, sides, result, reason, turns }) =>
  `${game}. ${variant} · ${sides.join(" v ")} · ${result} (${reason}) · ${turns.length} turn${turns.length === 1 ? "" : "s"}`;

export class Sharing {
  /** The names that a FEN is tried in. @type {string[]} */
  variants = [];
  #table;
  #dialog = part("opener", HTMLDialogElement);
  #text = part("pasted", HTMLTextAreaElement);
  #choice = part("records", HTMLSelectElement);
  /** @type {MatchRecord[]} */
  #records = [];

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    for (const [name, textOf] of Object.entries(COPIES)) {
      button(`copy-${name.toLowerCase()}`).addEventListener("click", async () => {
        const text = table.state ? textOf(table.state) : "";
        try {
          await navigator.clipboard.writeText(text);
          notify(`The ${name} is copied.`, false);
        } catch {
          this.#show("The browser keeps its clipboard shut; copy the text from here.", text);
        }
      });
    }

    button("open").addEventListener("click", () => this.#show(""));
    button("cancel").addEventListener("click", () => this.#dialog.close());
    button("load").addEventListener("click", () =>
      this.#choice.hidden ? this.#take(this.#text.value) : this.#openChosen(),
    );
    this.#choice.addEventListener("dblclick", () => this.#openChosen());
    this.#choice.addEventListener(
      "keydown",
      (event) => event.key === "Enter" && (event.preventDefault(), this.#openChosen()),
    );
    this.#text.addEventListener("input", () => (this.#choice.hidden = true));

    const file = part("file", HTMLInputElement);
    file.addEventListener("change", () => this.#takeFile(file.files?.[0]).finally(() => (file.value = "")));
    document.addEventListener("dragover", (event) => event.preventDefault());
    document.addEventListener("drop", (event) => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      this.#takeFile(event.dataTransfer.files[0]);
    });
    document.addEventListener("paste", ({ target, clipboardData }) => {
      const text = clipboardData?.getData("text");
      if (text && !isTyping(target)) this.#take(text);
    });
  }

  /** @param {string} notice @param {string} [text] */
  #show(notice, text) {
    setText("opener-notice", notice);
    if (text !== undefined) this.#text.value = text;
    if (this.#dialog.open) return;
    this.#dialog.showModal();
    this.#text.select();
  }

  /** @param {File | undefined} file */
  async #takeFile(file) {
    if (!file) return;
    const text = await file
      .arrayBuffer()
      .then(decode)
      .catch(() => null);
    if (text === null) this.#show(`${file.name} cannot be read.`);
    else await this.#take(text);
  }

  /** @param {string} text */
  async #take(text) {
    this.#choice.hidden = true;
    if (!text.trim()) return this.#show("There is nothing to open: the text is empty.");
    if (!looksLikeRecords(text)) {
      return this.#open(readingsOf(text, this.#table.state?.game.board.variant ?? "", this.variants), text);
    }
    const { records, faults } = readRecords(text);
    const options = document.createDocumentFragment();
    for (const record of records) options.append(html("option", {}, [labelOf(record)]));
    this.#records = records;
    this.#choice.replaceChildren(options);
    Object.assign(this.#choice, { hidden: records.length === 0, selectedIndex: 0 });
    if (records.length === 1 && faults.length === 0) return this.#openChosen();
    this.#show(faults.length > 0 ? `${faults.length} left out; ${faults[0]}.` : "");
    this.#choice.focus();
  }

  #openChosen() {
    const record = this.#records[this.#choice.selectedIndex];
    return record && this.#open([openingOfRecord(record)]);
  }

  /** What is refused stays in the dialog, to be put right. @param {Opening[]} readings @param {string} [text] */
  async #open(readings, text) {
    try {
      await this.#table.open(readings);
      this.#dialog.close();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#show(explanation(error), text);
    }
  }
}
