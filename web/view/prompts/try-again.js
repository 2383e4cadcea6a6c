// The prompt while a mistake is tried again.

import { moverOf } from "../../game/game.js";
import { LABELS, describePlayed } from "../turn-text.js";
import { turnHelp, turnButtons } from "./turn.js";

/** @import { State } from "../../game/state.js" */
/** @import { retryProgress } from "../../game/retry-progress.js" */
/** @import { Prompt } from "./turn.js" */

/** @param {State} state @param {NonNullable<ReturnType<typeof retryProgress>>} retry @returns {Prompt} */
export function retryPrompt(state, { mistake, stage }) {
  const [{ board }, { current }] = [state.game, state];
  const { mistakes = [], index = 0 } = state.retry ?? {};
  const [count, onward] = [`${index + 1} of ${mistakes.length}`, index + 1 < mistakes.length ? "next" : "return"];
  const played = `In the game: ${describePlayed(board, mistake)}.`;
  /** @param {string} title @param {string} tone @param {string[]} buttons */
  const say = (title, tone, buttons, detail = played) => ({
    players: [moverOf(mistake)],
    title,
    detail,
    tone,
    buttons,
  });
  const once = ["again", "answer"];
  const label = current.judgment?.label;
  switch (stage) {
    case "asked":
      return say(
        `Find a better turn (${count})`,
        "neutral",
        [...turnButtons(state), "answer", onward],
        turnHelp(state) || played,
      );
    case "away":
      return say(`Try again is waiting (${count})`, "neutral", ["again", "return"], "You have left its position.");
    case "judging":
      return say("Judging your turn…", "", [], state.isConnected ? played : turnHelp(state));
    case "same":
      return say("That is the same mistake", label ?? "mistake", once, "It reaches the same position as the game did.");
    case "answer":
      return say("The answer", "neutral", [onward], `Best was ${describePlayed(board, current)}. ${played}`);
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
