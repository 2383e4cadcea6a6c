// While a mistake is tried again.

import { moverOf } from "../../game/game.js";
import { LABELS, playedWords } from "../words.js";
import { guidance, turnButtons } from "./turn.js";

/** @import { State } from "../../game/state.js" */
/** @import { trialOf } from "../../game/trial.js" */
/** @import { Message } from "./turn.js" */

/** @param {State} state @param {NonNullable<ReturnType<typeof trialOf>>} trial @returns {Message} */
export function retrying(state, { fault, stage }) {
  const [{ board }, { at }] = [state.game, state];
  const { faults = [], place = 0 } = state.retry ?? {};
  const [count, onward] = [`${place + 1} of ${faults.length}`, place + 1 < faults.length ? "next" : "return"];
  const played = `In the game: ${playedWords(board, fault)}.`;
  /** @param {string} title @param {string} tone @param {string[]} buttons */
  const say = (title, tone, buttons, detail = played) => ({ players: [moverOf(fault)], title, detail, tone, buttons });
  const once = ["again", "answer"];
  const label = at.verdict?.label;
  switch (stage) {
    case "asked":
      return say(
        `Find a better turn (${count})`,
        "aside",
        [...turnButtons(state), "answer", onward],
        guidance(state) || played,
      );
    case "away":
      return say(`Try again is waiting (${count})`, "aside", ["again", "return"], "You have left its position.");
    case "judging":
      return say("Judging your turn…", "", []);
    case "same":
      return say("That is the same mistake", label ?? "mistake", once, "It reaches the same position as the game did.");
    case "answer":
      return say("The answer", "aside", [onward], `Best was ${playedWords(board, at)}. ${played}`);
    case "best":
      return say("That is the best turn", "good", [onward]);
    case "better":
      return label
        ? say(`Better, but still ${LABELS[label].one.toLowerCase()}`, label, once)
        : say("That is better", "good", ["answer", onward]);
    default:
      return say(stage === "worse" ? "That is worse" : "That is no better", label ?? "mistake", once);
  }
}
