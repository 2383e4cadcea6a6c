// <nebuta-board>: it shows a game and reports what the user does. It knows no rules, and never changes the game.
// element.d.ts describes its members. Nothing in this folder touches the DOM on import, so a server can load it.

import { changeDetector, html } from "../dom.js";
import { Gestures } from "./gestures.js";
import { Input } from "./input.js";
import { describeTurn, sceneOf } from "./scene.js";
import { STYLES } from "./styles.js";
import { View } from "./view.js";

/** @import { Board } from "../engine/notation.js" */
/** @import { Arrow, BoardEventMap, BoardGame, BoardProperties, BoardStatus, Move } from "./element.js" */

const TAG = "nebuta-board";
const PROPERTIES = ["game", "arrows", "lastMoves", "orientation", "flipped", "viewOnly", "editable"];

/** @template T @param {string} name @param {readonly T[]} list */
function copyOf(name, list) {
  if (!Array.isArray(list)) throw new TypeError(`The ${name} of <${TAG}> must be an array.`);
  return /** @type {T[]} */ ([...list]);
}

/** @implements {BoardProperties} */
export class NebutaBoard extends (globalThis.HTMLElement ?? Object) {
  static observedAttributes = ["orientation", "flipped", "view-only", "editable", "game"];

  #shadow = this.attachShadow({ mode: "open" });
  #view = new View();
  #input = new Input(this.#view, (type, detail) => this.#emit(type, detail));
  #gestures = new Gestures(this.#view, this.#input);
  #button = html("button", { part: "button", type: "button", hidden: "" });
  #announcer = html("p", { part: "announcer", role: "status" });
  /** @type {BoardGame | null} */
  #game = null;
  /** What the game has said since it last changed. @type {{ board: Board, status: BoardStatus } | null} */
  #reading = null;
  /** @type {(() => void) | undefined} */
  #unsubscribe;
  /** @type {readonly Arrow[]} */
  #arrows = [];
  /** @type {readonly Move[] | null} */
  #lastMoves = null;
  #isStale = false;
  #isAnotherChoice = changeDetector();

  constructor() {
    super();
    this.#shadow.append(this.#view.root, this.#button, this.#announcer);
    this.#button.addEventListener("click", ({ detail: clicks }) => {
      if (clicks > 1) return;
      // The button is about to go, and would take the keyboard's focus with it.
      if (this.#shadow.activeElement === this.#button) this.focus({ preventScroll: true });
      this.#emit("move", { action: this.#button.value, from: null, to: null });
    });
  }

  connectedCallback() {
    // A sheet belongs to one document, and a board may be moved to another.
    if (this.#shadow.adoptedStyleSheets.length === 0) {
      const sheet = new (this.ownerDocument.defaultView ?? window).CSSStyleSheet();
      sheet.replaceSync(STYLES);
      this.#shadow.adoptedStyleSheets = [sheet];
    }
    // A property that was set before the element was defined hides its setter.
    for (const name of PROPERTIES.filter((name) => Object.hasOwn(this, name))) {
      const value = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    this.#followGame();
  }

  disconnectedCallback() {
    this.cancelMove();
    this.#view.putBack();
    this.#followGame();
  }

  /** @param {string} name */
  attributeChangedCallback(name) {
    if (name === "game" && this.hasAttribute(name)) {
      throw new TypeError(`The game of <${TAG}> is a property, not an attribute: set it on the element or its ref.`);
    }
    this.#drawSoon();
  }

  get game() {
    return this.#game;
  }

  set game(game) {
    if (game && (typeof game.board !== "function" || typeof game.status !== "function")) {
      throw new TypeError(`The game of <${TAG}> needs board() and status(), as the result of await Game.create() has.`);
    }
    this.#game = game || null;
    this.#followGame();
  }

  get arrows() {
    return this.#arrows;
  }

  set arrows(arrows) {
    this.#arrows = copyOf("arrows", arrows ?? []);
    this.#drawSoon();
  }

  get lastMoves() {
    return this.#lastMoves;
  }

  set lastMoves(moves) {
    this.#lastMoves = moves ? copyOf("lastMoves", moves) : null;
    this.#drawSoon();
  }

  get orientation() {
    return Number(this.getAttribute("orientation")) || 1;
  }

  set orientation(player) {
    this.setAttribute("orientation", String(player ?? 1));
  }

  get flipped() {
    return this.#isOn("flipped");
  }

  set flipped(isOn) {
    this.#turn("flipped", isOn);
  }

  get viewOnly() {
    return this.#isOn("view-only");
  }

  set viewOnly(isOn) {
    this.#turn("view-only", isOn);
  }

  get editable() {
    return this.#isOn("editable");
  }

  set editable(isOn) {
    this.#turn("editable", isOn);
  }

  /** @param {FocusOptions} [options] */
  focus(options) {
    this.#draw();
    this.#view.focus(options);
  }

  cancelMove() {
    this.#gestures.cancel();
    this.#input.reset();
  }

  /** @param {{ clientX: number, clientY: number }} place */
  spotAt(place) {
    this.#draw();
    return this.#view.spotAt(place) || null;
  }

  /** Vue and React 18 write a false value as the text "false". @param {string} attribute */
  #isOn(attribute) {
    return (this.getAttribute(attribute) ?? "false") !== "false";
  }

  /** @param {string} attribute @param {boolean} isOn */
  #turn(attribute, isOn) {
    if (isOn) this.setAttribute(attribute, "");
    else this.removeAttribute(attribute);
  }

  /** Returns false if a listener has prevented the default. @param {keyof BoardEventMap} type @param {object} detail */
  #emit(type, detail) {
    return this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, cancelable: type === "tap" }));
  }

  /** Only a board in a document listens, so that a game does not keep a removed one alive. */
  #followGame() {
    const onChange = () => {
      this.#reading = null;
      this.#drawSoon();
    };
    this.#unsubscribe?.();
    this.#unsubscribe = this.isConnected ? this.#game?.subscribe?.(onChange) : undefined;
    onChange();
  }

  /** Changes that are made together are drawn once. */
  #drawSoon() {
    if (!this.#isStale) queueMicrotask(() => this.#draw());
    this.#isStale = true;
  }

  #draw() {
    if (!this.#isStale) return;
    this.#isStale = false;
    if (!this.isConnected) return;
    const game = this.#game;
    this.#reading ??= game && { board: /** @type {Board} */ (game.board()), status: game.status() };
    const scene = this.#reading && sceneOf(this.#reading.board, this.#reading.status, this);
    const choice = JSON.stringify([scene?.pieces, scene?.legalMoves, scene?.movable]);
    const isAnotherChoice = this.#isAnotherChoice(scene?.board, choice);
    if (isAnotherChoice) this.#gestures.cancel();
    this.#view.draw(scene);
    if (isAnotherChoice) this.#input.reset();

    const action = scene?.buttonAction ?? "";
    Object.assign(this.#button, { hidden: !action, value: action, textContent: action === "pass" ? "Pass" : "Done" });
    const news = scene ? describeTurn(scene) : "";
    if (this.#announcer.textContent !== news) this.#announcer.textContent = news;
  }
}

if (globalThis.customElements && !customElements.get(TAG)) customElements.define(TAG, NebutaBoard);
