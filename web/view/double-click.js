// A double click, or a key that is held, does one thing. What was pressed may have moved or gone by the second half.

/** @param {Event} event */
const repeaterOf = ({ target }) => (target instanceof Element ? target.closest("[data-repeats]") : null);

/** Only an element with `data-repeats` takes a repeat, and only of a press on itself. */
export function ignoreRepeats() {
  /** @type {Element | null} */
  let first = null;
  const onClick = (/** @type {MouseEvent} */ event) => {
    if (event.detail < 2) first = repeaterOf(event);
    else if (!first || first !== repeaterOf(event)) event.stopPropagation();
  };
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    if (!event.repeat || event.key !== "Enter" || event.target instanceof HTMLTextAreaElement) return;
    if (repeaterOf(event) instanceof HTMLButtonElement) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", onClick, true);
  addEventListener("keydown", onKey, true);
}
