// Opening games from the clipboard or a file.

import { UserError } from "../engine/connection.js";
import { withOwnEngine } from "../engine/engine.js";
import { sourceOfLink } from "../game/links.js";
import { isBinary, linkIn, readGames, textOf } from "../game/import.js";
import { loadSnapshot } from "../game/load.js";
import { sourceOfPortable } from "../game/portable.js";
import { isTyping } from "./controls.js";
import { button, html, onClick, byId, setText } from "../dom.js";
import { plural, variantTitle } from "./names.js";
import { notify } from "./notice.js";
import { OWN_VARIANTS_HELP, describeError } from "./errors.js";

/** @import { GameSource } from "../game/load.js" */
/** @import { PortableGame } from "../game/portable.js" */
/** @import { Controller } from "../game/controller.js" */
/** @import { EarlierGamesPanel } from "./earlier-games.js" */

/** @typedef {{ label: string, source: GameSource, time?: number }} Choice Only one of a file's games has a time. */

/** The result comes first, since a phone cuts off the rest. @param {PortableGame} game @param {number} number @returns {Choice} */
function choiceOf(game, number) {
  const [{ result, names, tags, variant, turns }, source] = [game, sourceOfPortable(game)];
  const players = names.map((name) => name ?? "?").join(" v ");
  const facts = [result ?? "unfinished", players, source.tags?.Event, variant, plural(turns.length, "turn")];
  const label = `${source.number || number}. ${facts.filter(Boolean).join(" · ")}`;
  return { label, source, time: Date.parse(tags.Saved) || Date.now() };
}

export class ImportDialog {
  #controller;
  #earlierGames;
  #dialog = byId("import-dialog", HTMLDialogElement);
  #text = byId("pasted", HTMLTextAreaElement);
  #list = byId("choices", HTMLSelectElement);
  /** @type {Choice[]} */
  #choices = [];

  /** @param {Controller} controller @param {EarlierGamesPanel} earlierGames */
  constructor(controller, earlierGames) {
    this.#controller = controller;
    this.#earlierGames = earlierGames;
    onClick({
      "keep-all": () => this.#try(this.#keepAll()),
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
    button("keep-all").hidden = !choices[0]?.time;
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
    else if (/\.toml$/i.test(file.name))
      this.#offer([], `${file.name} is a variant file, not a game. ${OWN_VARIANTS_HELP}`);
    else await this.#take(text);
  }

  /** What is refused stays in the dialog, to be put right. @param {string} text */
  async #take(text) {
    await this.#controller.ready;
    this.#list.hidden = true;
    if (!text.trim()) return this.#show("There is nothing to open: the text is empty.");
    const link = linkIn(text);
    const work = link ? sourceOfLink(link).then((source) => this.#open(source)) : this.#takeGames(text);
    if (!(await this.#try(work))) this.#text.value = text;
  }

  /** A mistake in a file costs only its own game. @param {string} text */
  async #takeGames(text) {
    const { state } = this.#controller;
    const entries = state ? await readGames(state, text) : [];
    const errors = entries.flatMap(({ error }) => error ?? []);
    if (entries.length === 1 && errors.length === 1) throw new UserError(errors[0]);
    if (entries.length === 1) return this.#takeGame(entries[0].game, entries[0].variants);
    const choices = entries.flatMap(({ game, number }) => (game ? choiceOf(game, number) : []));
    this.#offer(choices, errors.length > 0 ? `${errors.length} left out; ${errors[0]}.` : "");
  }

  /** A FEN does not name its variant. The one on the board takes it if it can; else the user chooses. @param {PortableGame} game @param {string[]} variants */
  async #takeGame(game, variants) {
    const { state, serverVariants } = this.#controller;
    const source = sourceOfPortable(game);
    const choices = variants.map((variant, index) => {
      const known = serverVariants.get(variant);
      const label = known ? variantTitle(known) : variant;
      return { label, source: index === 0 ? source : { variant, fen: source.fen, moves: source.moves, seats: [] } };
    });
    const ask = () => this.#offer(choices, "This position fits several variants. Which is it from?", false);
    if (choices.length > 1 && variants[0] !== state?.game.board.variant) return ask();
    await this.#open(source);
    const offer = { label: "Choose another", effect: ask };
    if (choices.length > 1)
      notify(`Opened in ${choices[0].label}; it fits other variants too.`, { isError: false, offer });
  }

  /** Adds the listed games to Earlier games, for as long as that has room. */
  async #keepAll() {
    const choices = this.#choices;
    let count = 0;
    await withOwnEngine(async (engine) => {
      for (const { source, time = 0 } of choices) {
        setText("import-notice", `Adding game ${count + 1} of ${choices.length}…`);
        const snapshot = await loadSnapshot(engine, this.#controller.serverVariants, source);
        if (!(await this.#earlierGames.insert(snapshot, time))) break;
        count++;
      }
    });
    if (count < choices.length)
      return this.#show(`Earlier games is full, so it has only the first ${plural(count, "game")}.`);
    this.#dialog.close();
    notify(`Earlier games has the ${plural(count, "game")}.`, { isError: false });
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
