// Copying the game out, and opening one from the clipboard or a file.

import { UserError } from "../engine/connection.js";
import { linkForFriend, linkOf, sourceOfLink } from "../game/links.js";
import { isBinary, linkIn, readGame, textOf } from "../game/import.js";
import { looksLikeRecords, sourceOfRecord, readRecords } from "../game/records.js";
import { isTyping } from "./controls.js";
import { html, onClick, byId, setText } from "./dom.js";
import { plural, variantTitle } from "./names.js";
import { notify } from "./notice.js";
import { describeError } from "./errors.js";

/** @import { Game } from "../game/game.js" */
/** @import { GameSource } from "../game/load.js" */
/** @import { MatchRecord } from "../game/records.js" */
/** @import { State } from "../game/state.js" */
/** @import { Controller } from "../game/controller.js" */

/** @typedef {{ label: string, source: GameSource }} Choice */

/** @param {string} hash */
const urlOf = (hash) => new URL(hash, location.href).href;

/** @type {Record<string, (state: State) => string>} */
const COPIES = {
  FEN: ({ current }) => current.status.fen,
  game({ game }) {
    const { variant, fen, moves } = game.setup(game.end);
    return `variant ${variant} fen ${fen} moves ${moves}`.trim();
  },
  link: (state) => urlOf(linkOf(state)),
};

/** @param {MatchRecord} record @returns {Choice} */
function choiceOf(record) {
  const { game, variant, sides, result, reason, turns } = record;
  const label = `${game}. ${variant} · ${sides.join(" v ")} · ${result} (${reason}) · ${plural(turns.length, "turn")}`;
  return { label, source: sourceOfRecord(record) };
}

export class ImportExport {
  #controller;
  #onSend;
  #dialog = byId("import-dialog", HTMLDialogElement);
  #text = byId("pasted", HTMLTextAreaElement);
  #list = byId("choices", HTMLSelectElement);
  /** @type {Choice[]} */
  #choices = [];

  /** @param {Controller} controller @param {(game: Game) => void} onSend */
  constructor(controller, onSend) {
    this.#controller = controller;
    this.#onSend = onSend;
    onClick({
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

    const file = byId("file", HTMLInputElement);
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

  async #send() {
    const { state } = this.#controller;
    if (!state) return;
    const url = urlOf(linkForFriend(state));
    this.#onSend(state.game);
    try {
      await navigator.share({ url });
    } catch (error) {
      if (!(error instanceof DOMException && error.name === "AbortError")) await this.#copyText("link", url);
    }
  }

  /** @param {string} name */
  #copy(name) {
    const { state } = this.#controller;
    if (state) this.#copyText(name, COPIES[name](state));
  }

  /** @param {string} name @param {string} text */
  async #copyText(name, text) {
    try {
      await navigator.clipboard.writeText(text);
      notify(`The ${name} is copied.`, { isError: false });
    } catch {
      this.#text.value = text;
      this.#offer([], "The browser does not allow copying; copy the text from here.");
    }
  }

  /** @param {string} notice */
  #show(notice, isError = true) {
    setText("import-notice", notice);
    byId("import-notice", HTMLElement).classList.toggle("error", isError);
    if (this.#dialog.open) return;
    this.#dialog.showModal();
    this.#text.select();
  }

  /** @param {Choice[]} choices @param {string} notice */
  #offer(choices, notice, isError = true) {
    const options = document.createDocumentFragment();
    for (const { label } of choices) options.append(html("option", {}, [label]));
    this.#choices = choices;
    this.#list.replaceChildren(options);
    Object.assign(this.#list, { hidden: choices.length === 0, selectedIndex: 0 });
    this.#show(notice, isError);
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
    await this.#controller.ready;
    this.#list.hidden = true;
    if (!text.trim()) return this.#show("There is nothing to open: the text is empty.");
    if (looksLikeRecords(text)) return this.#takeRecords(text);
    const link = linkIn(text);
    const work = link ? sourceOfLink(link).then((source) => this.#open(source)) : this.#takeGame(text);
    if (!(await this.#try(work))) this.#text.value = text;
  }

  /** @param {string} text */
  async #takeRecords(text) {
    const { records, errors } = readRecords(text);
    if (records.length === 1 && errors.length === 0) return this.#try(this.#open(sourceOfRecord(records[0])));
    const notice = errors.length > 0 ? `${errors.length} left out; ${errors[0]}.` : "";
    this.#offer(records.map(choiceOf), notice);
  }

  /** A FEN does not name its variant. The one on the board takes it if it can; else the user chooses. @param {string} text */
  async #takeGame(text) {
    const { state, serverVariants } = this.#controller;
    if (!state) return;
    const { present, variants, fen, moves } = await this.#controller.ask((engine) => readGame(engine, state, text));
    const choices = variants.map((variant) => {
      const known = present.board.variant === variant ? present : serverVariants.get(variant);
      // Nobody plays on until the user seats an engine.
      const source = { variant, definition: known?.definition, fen, moves, seats: [] };
      return { label: known ? variantTitle(known) : variant, source };
    });
    const ask = () => this.#offer(choices, "This position fits several variants. Which is it from?", false);
    if (choices.length > 1 && variants[0] !== present.board.variant) return ask();
    await this.#open(choices[0].source);
    const offer = { label: "Choose another", effect: ask };
    if (choices.length > 1)
      notify(`Opened in ${choices[0].label}; it fits other variants too.`, { isError: false, offer });
  }

  #openChosen() {
    const choice = this.#choices[this.#list.selectedIndex];
    if (choice) this.#try(this.#open(choice.source));
  }

  /** @param {GameSource} source */
  async #open(source) {
    await this.#controller.open(source);
    this.#dialog.close();
  }

  /** Resolves to whether it was done. @param {Promise<void>} work */
  async #try(work) {
    try {
      await work;
      return true;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      this.#show(describeError(error));
      return false;
    }
  }
}
