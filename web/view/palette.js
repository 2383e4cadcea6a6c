// Drags a piece from the editor's palette to the board.

import { TAP_SLOP } from "../board/gestures.js";
import { distance } from "../board/layout.js";

/** @import { NebutaBoard } from "../board/element.js" */

/** A press that stays where it is remains a click. @param {HTMLElement} tool @param {NebutaBoard} board @param {(spot: string) => void} onDrop */
export function draggable(tool, board, onDrop) {
  /** @type {{ x: number, y: number } | null} */
  let start = null;
  /** @type {SVGElement | null} */
  let dragged = null;
  const end = () => {
    dragged?.remove();
    [start, dragged] = [null, null];
  };
  tool.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    start = event;
    tool.setPointerCapture(event.pointerId);
  });
  tool.addEventListener("pointermove", (event) => {
    if (!start || (!dragged && distance(start, event) <= TAP_SLOP)) return;
    dragged ??= document.body.appendChild(/** @type {SVGElement} */ (tool.children[0].cloneNode(true)));
    dragged.classList.add("dragging");
    dragged.style.translate = `${event.x}px ${event.y}px`;
  });
  tool.addEventListener("pointerup", (event) => {
    const spot = dragged && board.spotAt(event);
    end();
    if (spot) onDrop(spot);
  });
  tool.addEventListener("pointercancel", end);
}
