// Copying the game out, and opening one from the clipboard or a file.

import { Refusal } from "../engine/connection.js";
import { hashOf, openingOf } from "../game/links.js";
import { isBinary, linkIn, readGame, textOf } from "../game/pasted.js";
import { looksLikeRecords, openingOfRecord, readRecords } from "../game/records.js";
import { isTyping } from "./controls.js";
import { html, onPress, part, setText } from "./dom.js";
import { counted, variantTitle } from "./names.js";
import { notify } from "./notice.js";
import { explanation } from "./refusals.js";

/** @import { Opening } from "../game/opening.js" */
/** @import { MatchRecord } from "../game/records.js" */
/** @import { State } from "../game/state.js" */
/** @import { Controller } from "../game/controller.js" */

/** @typedef {{ label: string, opening: Opening }} Choice */

/** @type {Record<string, (state: State) => string>} */
const COPIES = {
  FEN: ({ at }) => at.status.fen,
  game({ game }) {
    const { variant, fen, moves } = game.setUp(game.end);
    return `variant ${variant} fen ${fen} moves ${moves}`.trim();
  },
  link: (state) => new URL(hashOf(state), location.href).href,
};

/** @param {MatchRecord} record @returns {Choice} */
function choiceOf(record) {
  const { game, variant, sides, result, reason, turns } = record;
  const label = `${game}. ${variant} · ${sides.join(" v ")} · ${result} (${reason}) · ${counted(turns.length, "turn")}`;
  return { label, opening: openingOfRecord(record) };
}

export class Sharing {
  #controller;
  #dialog = part("opener", HTMLDialogElement);
  #text = part("pasted", HTMLTextAreaElement);
  #list = part("choices", HTMLSelectElement);
  /** @type {Choice[]} */
  #choices = [];

  /** @param {Controller} controller */
  constructor(controller) {
    this.#controller = controller;
    onPress({
      "copy-fen": () => this.#copy("FEN"),
      "copy-game": () => this.#copy("game"),
      "copy-link": () => this.#copy("link"),
      "copy-puzzle": () => this.#copy("link"),
      send: () => this.#send(),
      open: () => this.#show(""),
      cancel: () => this.#dialog.close(),
      load: () => (this.#list.hidden ? this.#take(this.#text.value) : this.#openChosen()),
    });
    this.#list.addEventListener("dblclick", () => this.#openChosen());
    this.#list.addEventListener(
      "keydown",
      (event) => event.key === "Enter" && (event.preventDefault(), this.#openChosen()),
    );
    this.#text.addEventListener("input", () => (this.#list.hidden = true));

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
      if (!text || isTyping(target)) return;
      this.#text.value = "";
      this.#take(text);
    });
  }

  /** The friend's board is to face the friend, however this one is turned. */
  async #send() {
    const state = this.#controller.state && { ...this.#controller.state, isFlipped: false, isAnalysing: false };
    try {
      if (state) await navigator.share({ url: COPIES.link(state) });
    } catch (error) {
      if (!(error instanceof DOMException && error.name === "AbortError")) await this.#copy("link", state);
    }
  }

  /** @param {string} name */
  async #copy(name, state = this.#controller.state) {
    const text = state ? COPIES[name](state) : "";
    try {
      await navigator.clipboard.writeText(text);
      notify(`The ${name} is copied.`, { isFault: false });
    } catch {
      this.#text.value = text;
      this.#offer([], "The browser keeps its clipboard shut; copy the text from here.");
    }
  }

  /** @param {string} notice */
  #show(notice, isFault = true) {
    setText("opener-notice", notice);
    part("opener-notice", HTMLElement).classList.toggle("fault", isFault);
    if (this.#dialog.open) return;
    this.#dialog.showModal();
    this.#text.select();
  }

  /** @param {Choice[]} choices @param {string} notice */
  #offer(choices, notice, isFault = true) {
    const options = document.createDocumentFragment();
    for (const { label } of choices) options.append(html("option", {}, [label]));
    this.#choices = choices;
    this.#list.replaceChildren(options);
    Object.assign(this.#list, { hidden: choices.length === 0, selectedIndex: 0 });
    this.#show(notice, isFault);
    this.#list.focus();
  }

  /** @param {File | undefined} file */
  async #takeFile(file) {
    if (!file) return;
    this.#text.value = "";
    const text = await textOf(file);
    if (text === null) this.#offer([], `${file.name} cannot be read.`);
    else if (isBinary(text)) this.#offer([], `${file.name} is not text, so it holds no game.`);
    else await this.#take(text);
  }

  /** What is refused stays in the dialog, to be put right. @param {string} text */
  async #take(text) {
    await this.#controller.begun;
    this.#list.hidden = true;
    if (!text.trim()) return this.#show("There is nothing to open: the text is empty.");
    if (looksLikeRecords(text)) return this.#takeRecords(text);
    const link = linkIn(text);
    const work = link ? openingOf(link).then((opening) => this.#open(opening)) : this.#takeGame(text);
    if (!(await this.#try(work))) this.#text.value = text;
  }

  /** @param {string} text */
  async #takeRecords(text) {
    const { records, faults } = readRecords(text);
    if (records.length === 1 && faults.length === 0) return this.#try(this.#open(openingOfRecord(records[0])));
    const notice = faults.length > 0 ? `${faults.length} left out; ${faults[0]}.` : "";
    this.#offer(records.map(choiceOf), notice);
  }

  /** A FEN does not name its variant. The one on the board takes it if it can; else the user chooses. @param {string} text */
  async #takeGame(text) {
    const { state, served } = this.#controller;
    if (!state) return;
    const { present, variants, fen, moves } = await this.#controller.ask((engine) => readGame(engine, state, text));
    const choices = variants.map((variant) => {
      const known = present.board.variant === variant ? present : served.get(variant);
      // Nobody plays on until the user seats an engine.
      const opening = { variant, definition: known?.definition, fen, moves, seats: [] };
      return { label: known ? variantTitle(known) : variant, opening };
    });
    const ask = () => this.#offer(choices, "This position fits several variants. Which is it from?", false);
    if (choices.length > 1 && variants[0] !== present.board.variant) return ask();
    await this.#open(choices[0].opening);
    const offer = { label: "Choose another", effect: ask };
    if (choices.length > 1)
      notify(`Opened in ${choices[0].label}; it fits other variants too.`, { isFault: false, offer });
  }

  #openChosen() {
    const choice = this.#choices[this.#list.selectedIndex];
    if (choice) this.#try(this.#open(choice.opening));
  }

  /** @param {Opening} opening */
  async #open(opening) {
    await this.#controller.open(opening);
    this.#dialog.close();
  }

  /** Resolves to whether it was done. @param {Promise<void>} work */
  async #try(work) {
    try {
      await work;
      return true;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#show(explanation(error));
      return false;
    }
  }
}
