// Turns the pointer and the keyboard on the board into taps and drops. A press alone does nothing, since it may be
// the start of a scroll or a pinch.

import { distance } from "./layout.js";

/** @import { Input } from "./input.js" */
/** @import { Point } from "./layout.js" */
/** @import { View } from "./view.js" */

/**
 * @typedef {object} Press
 * @property {string} spot
 * @property {Point} start
 * @property {boolean} canPickUp
 * @property {AbortController} listening Ends what listens outside the board, which only a press needs.
 * @property {boolean} hasLeft Whether it has moved too far to be a tap.
 * @property {(Point & { time: number }) | null} rest Where and since when a finger rests. Null if no hold is needed, or no more.
 */

/** A hand shakes by this many pixels in a tap. */
export const TAP_SLOP = 8;
/** A finger picks a piece up by resting on it for this long. Any other swipe scrolls the page, however slow it is. */
const HOLD_MS = 350;
/** A resting finger drifts by this many pixels. */
const HOLD_DRIFT = 3;
/** @type {Record<string, Point | undefined>} */
const DIRECTIONS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** @param {Event} event */
const spotOf = ({ target }) =>
  (target instanceof Element && target.closest("[data-spot]")?.getAttribute("data-spot")) || "";

export class Gestures {
  #view;
  #input;
  /** @type {Press | null} */
  #press = null;
  #holdTimer = 0;
  /** The spot of the tap whose click is still to come. @type {string | null} */
  #tapped = null;

  /** @param {View} view @param {Input} input */
  constructor(view, input) {
    this.#view = view;
    this.#input = input;
    const { root } = view;
    root.addEventListener("pointerdown", (event) => this.#down(event));
    root.addEventListener("pointermove", (event) => this.#move(event));
    root.addEventListener("pointerup", (event) => this.#up(event));
    root.addEventListener("pointercancel", () => this.cancel());
    const isDragging = () => this.#press?.canPickUp && !this.#press.rest;
    root.addEventListener("touchmove", (event) => isDragging() && event.preventDefault(), { passive: false });
    root.addEventListener("contextmenu", (event) => this.#press?.canPickUp && event.preventDefault());
    // A click leaves the arrow keys to the page, which may step through the game with them.
    root.addEventListener("mousedown", (event) => {
      event.preventDefault();
      const activeElement = view.spots.get(view.focused) ?? root.ownerDocument.activeElement;
      if (activeElement instanceof HTMLElement || activeElement instanceof SVGElement) activeElement.blur();
    });
    root.addEventListener("click", (event) => this.#click(event));
    root.addEventListener("keydown", (event) => this.#key(event));
    root.addEventListener("focusin", (event) => spotOf(event) && view.tabTo(spotOf(event)));
  }

  cancel() {
    if (this.#press?.canPickUp) this.#view.putBack();
    this.#press?.listening.abort();
    this.#press = null;
    this.#endHold();
  }

  #escape() {
    this.cancel();
    this.#view.select("");
  }

  #endHold() {
    clearTimeout(this.#holdTimer);
    this.#view.lift("");
  }

  /** The timer only shows the hold. The events' own times decide it, since a busy page gets them late. @param {Press} press @param {PointerEvent} event */
  #startHold(press, { clientX, clientY, timeStamp }) {
    this.#endHold();
    press.rest = { x: clientX, y: clientY, time: timeStamp };
    this.#holdTimer = setTimeout(() => this.#view.lift(press.spot), HOLD_MS);
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (!event.isPrimary || event.button !== 0) return;
    const [spot, page, listening] = [spotOf(event), this.#view.root.ownerDocument, new AbortController()];
    this.cancel();
    this.#tapped = null;
    const [start, canPickUp] = [{ x: event.clientX, y: event.clientY }, this.#input.canPickUp(spot)];
    this.#press = { spot, start, canPickUp, listening, hasLeft: false, rest: null };
    const options = { signal: listening.signal, capture: true };
    page.addEventListener("pointerdown", ({ isPrimary }) => isPrimary || this.cancel(), options);
    page.addEventListener("keydown", ({ key }) => key === "Escape" && this.#escape(), options);
    const mayScroll = event.pointerType !== "mouse" && page.documentElement.scrollHeight > innerHeight;
    if (canPickUp && mayScroll) this.#startHold(this.#press, event);
    this.#view.root.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const press = this.#press;
    if (!press || !event.isPrimary) return;
    const point = { x: event.clientX, y: event.clientY };
    press.hasLeft ||= distance(point, press.start) > TAP_SLOP;
    if (press.rest && event.timeStamp - press.rest.time >= HOLD_MS) press.rest = null;
    if (press.rest && press.hasLeft) {
      Object.assign(press, { canPickUp: false, rest: null });
      this.#endHold();
    }
    if (press.rest && distance(point, press.rest) > HOLD_DRIFT) this.#startHold(press, event);
    if (!press.hasLeft || !press.canPickUp) return;
    this.#view.select(press.spot);
    this.#view.dragTo(press.spot, this.#view.pointOf(event));
  }

  /** @param {PointerEvent} event */
  #up(event) {
    if (!this.#press || !event.isPrimary) return;
    const { spot, canPickUp, hasLeft } = this.#press;
    const to = this.#view.spotAt(event);
    this.cancel();
    // A mouse cannot scroll, so a click that slips within its spot is still a click.
    if (!hasLeft || (!canPickUp && to === spot && event.pointerType === "mouse")) this.#tapped = spot;
    else if (canPickUp && to !== spot) this.#input.drop(spot, to);
  }

  /** Only a click shows that a touch was a tap, and did not just stop a gliding page. @param {MouseEvent} event */
  #click(event) {
    // Screen readers click without a pointer.
    const spot = this.#tapped ?? (event.detail === 0 ? spotOf(event) : null);
    this.#tapped = null;
    if (spot !== null) this.#input.tap(spot);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const [spot, direction, { layout, spots, selected }] = [spotOf(event), DIRECTIONS[event.key], this.#view];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (direction && layout) spots.get(layout.neighbour(spot, direction))?.focus();
    else if (event.key === "Enter" || event.key === " ") {
      if (!event.repeat) this.#input.tap(spot);
    } else if (event.key === "Escape" && selected) this.#view.select("");
    else if (event.key === "Escape") spots.get(spot)?.blur();
    else return;
    event.preventDefault();
  }
}
