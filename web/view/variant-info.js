// The variant on the board: its name, its rules, and a warning if the server's rules differ.

import { HAS_SERVER } from "../engine/socket.js";
import { hasServerRules } from "../game/state.js";
import { changeDetector, html, byId, setText } from "../dom.js";
import { variantDescription, variantTitle } from "./names.js";
import { rules } from "./rules.js";

const isAnother = changeDetector();

// Under the board the rules would push all else out of reach.
byId("about", HTMLDetailsElement).open = matchMedia("(width >= 1180px)").matches;

/** @param {import("../game/state.js").State} state */
export function renderVariantInfo(state) {
  const [{ variant }, { serverVariants }] = [state.game, state];
  if (!isAnother(variant, serverVariants)) return;
  const name = variant.board.variant;
  setText("variant", variantTitle(variant));
  setText("variant-note", variantDescription(variant));
  byId("rules", HTMLElement).replaceChildren(...rules(variant.board).map((rule) => html("li", {}, [rule])));
  const host = HAS_SERVER ? "The server" : "This board";
  const difference = serverVariants.has(name)
    ? `${host}'s ${name} has changed, or is another`
    : `${host} has no ${name}`;
  setText("rules-warning", hasServerRules(state) ? "" : `${difference}. This game keeps the rules that it began with.`);
}
