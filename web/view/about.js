// The variant on the board: its name, its rules, and word of it if the server's are others.

import { isServed } from "../game/state.js";
import { changeDetector, html, part, setText } from "./dom.js";
import { variantDescription, variantTitle } from "./names.js";
import { rules } from "./rules.js";

const isAnother = changeDetector();

// Under the board the rules would push all else out of reach.
part("about", HTMLDetailsElement).open = matchMedia("(width >= 1180px)").matches;

/** @param {import("../game/state.js").State} state */
export function renderAbout(state) {
  const [{ variant }, { served }] = [state.game, state];
  if (!isAnother(variant, served)) return;
  const name = variant.board.variant;
  setText("variant", variantTitle(variant));
  setText("variant-note", variantDescription(variant));
  part("rules", HTMLElement).replaceChildren(...rules(variant.board).map((rule) => html("li", {}, [rule])));
  const difference = served.has(name) ? `The server's ${name} has changed, or is another` : `The server has no ${name}`;
  setText("own-rules", isServed(state) ? "" : `${difference}. This game keeps the rules that it began with.`);
}
