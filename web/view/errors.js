// Why something cannot be done, in the page's own words.

import { kindName } from "../board/pieces.js";
import { isHand } from "../engine/notation.js";
import { HAS_SERVER } from "../engine/socket.js";
import { awaitsEngine, isFinal, isPuzzleStopped, puzzleProgress } from "../game/state.js";
import { capitalised, listOf, playerName, plural } from "./names.js";

/** @import { ErrorDetails, UserError } from "../engine/connection.js" */
/** @import { Board, Piece } from "../engine/notation.js" */
/** @import { State } from "../game/state.js" */

export const OWN_VARIANTS_HELP = HAS_SERVER
  ? "Start the server with --variants FILE to load your own."
  : "A variant of your own opens here from a link or a PGN that has its rules.";

/** @param {string} text */
const sentence = (text) => capitalised(text) + (text.endsWith(".") ? "" : ".");

/** @param {string[]} cells */
const anyOf = (cells) => new Intl.ListFormat("en-GB", { type: "disjunction" }).format(cells);

/** @param {string[]} targets */
export const whereItEnters = (targets) => `That captain may enter only on ${anyOf(targets)}.`;

/** Why a piece cannot be moved. @param {State} state @param {Piece | undefined} piece */
export function whyNotMovable(state, piece) {
  const { board } = state.game;
  const { phase, player } = state.current.status;
  if (puzzleProgress(state)?.stage === "judging") return "";
  if (isPuzzleStopped(state)) return "To play on from here, open the puzzle in Analysis.";
  if (isFinal(state.current)) return "The game is over. Step back to try another line.";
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

/** @param {ErrorDetails} details @param {State | null} state The one in which the list of actions was tried. */
function whyIllegal({ cause, cell, piece, place, detail }, state) {
  switch (cause) {
    case "no-such-cell":
      return `${cell} is not on this board`;
    case "no-piece":
      return `there is no piece on ${cell}`;
    case "not-your-piece":
      return "that piece is another player's";
    case "occupied":
      return `${cell} is occupied`;
    case "blocked-by-piece":
      return `it is blocked by the piece on ${cell}`;
    case "blocked-by-hole":
      return `it is blocked by the hole at ${cell}`;
    case "not-its-move": {
      const kind = state?.game.board.pieces.find(({ letter }) => letter === piece);
      return kind ? `a ${kind.name} ${kind.moves}` : "that piece does not move so";
    }
    case "not-jumped":
    case "relocation-open":
      return "only a jumped piece may move now, and each just once";
    case "no-relocation":
      return "no piece has been jumped";
    case "no-captain": {
      const legal = state && place === 1 ? state.current.status.legal : [];
      const cells = legal.filter((action) => action.startsWith("@")).map((action) => action.slice(1));
      return cells.length > 0 ? `a captain may enter on ${anyOf(cells)}` : "no captain may enter there";
    }
    default:
      return detail;
  }
}

/** An error as a sentence. @param {UserError} error @param {State | null} state The one in which a move was tried. */
export function describeError({ message, details }, state = null) {
  const { code, word, action, place = 1 } = details;
  if (code === "unknown-variant") return `There is no variant '${word}' here. ${OWN_VARIANTS_HELP}`;
  if (!action) return sentence(message);
  const where = place > 1 ? `, action ${place} of the list,` : "";
  return `${describeAction(action)}${where} is illegal: ${whyIllegal(details, state)}.`;
}

/** What is wrong with the editor's position, with players and teams by their names. @param {Board} board @param {UserError} error */
export function describePositionError(board, { message, details }) {
  const { cause, team = 1, player = 1, piece = "", limit = 0 } = details;
  const teamName = capitalised(board.teams[team - 1].name);
  switch (cause) {
    case "too-many-pieces":
      return `${teamName} may have at most ${plural(limit, kindName(board, piece))}.`;
    case "missing-member":
      return `${teamName} needs both its members.`;
    case "mover-has-no-piece":
      return `${playerName(board, player)} is to move but has no piece.`;
    case "bad-pips":
      return `The pips of ${playerName(board, player)} must be a whole number, from 0 to 999,999,999.`;
    default:
      return sentence(details.detail ?? message);
  }
}
