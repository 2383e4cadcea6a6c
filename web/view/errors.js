// Why something cannot be done, in the page's own words.

import { isHand } from "../engine/notation.js";
import { puzzleProgress, awaitsEngine } from "../game/state.js";
import { capitalised, listOf, playerName } from "./names.js";

/** @import { UserError } from "../engine/connection.js" */
/** @import { Board, Piece } from "../engine/notation.js" */
/** @import { State } from "../game/state.js" */

const RELOCATION = "only a jumped piece may move now, and each just once";

/** A cell's name stays as it is. @param {string} text */
const sentence = (text) => (/^[a-z]\d/.test(text) ? text : capitalised(text)).replace(/\.?$/, ".");

/** @param {string[]} cells */
const anyOf = (cells) => new Intl.ListFormat("en-GB", { type: "disjunction" }).format(cells);

/** @param {string[]} targets */
export const whereItEnters = (targets) => `That captain may enter only on ${anyOf(targets)}.`;

/** Why a piece cannot be moved. @param {State} state @param {Piece | undefined} piece */
export function whyNotMovable(state, piece) {
  const { board } = state.game;
  const { phase, player } = state.current.status;
  const stage = puzzleProgress(state)?.stage ?? "asked";
  if (stage !== "asked") return stage === "judging" ? "" : "To play on from here, open the puzzle in Analysis.";
  if (phase === "over") return "The game is over. Step back to try another line.";
  if (awaitsEngine(state)) return `It is ${playerName(board, player)}'s turn, which the engine plays.`;
  if (phase === "relocate" || !piece) return "Only a jumped piece may move now. Pick a ringed one, or press Done.";
  const { player: owner, side, start, drop } = board.teams[piece.team];
  const isPartners = board.teams.some((team) => team.player === player && team.side === side);
  const whose = `it is ${playerName(board, owner)}'s, and ${playerName(board, player)} is to move.`;
  if (owner !== player) return `${isPartners ? "Not that piece's turn" : "Not your piece"}: ${whose}`;
  if (!isHand(piece.spot)) return "That piece has nowhere to go now.";
  if (drop.length === 0) return "By these rules that captain never enters.";
  if (drop.join() !== start.join()) return `That captain has no empty point of its own among ${listOf(drop)}.`;
  return `That captain enters only on its team's starting points, and ${listOf(start)} are taken.`;
}

/** @param {string} action */
function describeAction(action) {
  const [from, to] = action.match(/@|[a-z]\d+/g) ?? [];
  return from === "@" ? `A drop on ${to}` : to ? `The move ${from} to ${to}` : action === "pass" ? "A pass" : "Done";
}

/** @param {string} cause @param {string} detail @param {string[]} legal The actions that were, if that is known. */
function obstacle(cause, detail, legal) {
  const drops = legal.filter((action) => action.startsWith("@")).map((action) => action.slice(1));
  if (cause === "no-captain")
    return drops.length > 0 ? `a captain may enter on ${anyOf(drops)}` : "no captain may enter there";
  if (cause === "not-jumped" || cause === "relocation-open") return RELOCATION;
  if (cause === "not-your-piece") return "that piece is another player's";
  if (cause.startsWith("blocked")) return `it is ${detail}`;
  // What stands before a colon only names the cause.
  return detail.replace(/^.*?: /, "");
}

/** The engine's message, as a sentence. @param {UserError} error @param {string[]} legal Where the first action was tried. */
export function describeError({ message, details: { code, detail = "", action, place = 1, cause = "" } }, legal = []) {
  if (code === "unknown-variant") return `On this server ${detail}. Start it with --variants FILE to load your own.`;
  if (!action) return sentence(message);
  const why = obstacle(cause, detail, place > 1 ? [] : legal);
  return `${describeAction(action)}${place > 1 ? `, action ${place} of the list,` : ""} is illegal: ${why}.`;
}

/** What is wrong with a position, with players and teams by their names. @param {Board} board @param {string} fault */
export const describePositionError = (board, fault) =>
  sentence(
    fault.replace(/\b(player|team) (\d)\b/g, (_, kind, number) =>
      kind === "team" ? capitalised(board.teams[number - 1].name) : playerName(board, Number(number)),
    ),
  );
