// Between a game and the protocol's object for it, which the engine reads and writes as PGN.

import { fenOf, winnerOf } from "../engine/notation.js";
import { RESIGNATION, commentOf } from "./game.js";
import { parseSeats, seatsText } from "./links.js";
import { REASONS_BY_RULE } from "./load.js";
import { playersOn, sidesOf } from "./players.js";
import { accuracyText, isExempt, judgmentOf, parseAccuracy } from "./review.js";
import { reviewOf } from "./state.js";

/** @import { Game, Node, Outcome } from "./game.js" */
/** @import { GameSource, NodePath } from "./load.js" */
/** @import { Snapshot } from "./state.js" */

/**
 * @typedef {{ turn: string, nags?: number[], comment?: string, comment_before?: string, commands?: string[][], variations?: Turn[][] }} Turn
 * @typedef {{ result: string, reason: string, forfeits: { side: number, reason: string, turn?: number | null, detail?: string }[] }} Ending
 * @typedef {{ variant: string, definition: string | null, fen: string, names: (string | null)[], tags: Record<string, string>,
 *   comment: string, turns: Turn[], result?: string | null, ending: Ending | null }} PortableGame
 */

const GLYPHS = { inaccuracy: 6, mistake: 2, blunder: 4 };
/** The commands and the tags that the page makes anew for each PGN. */
const OWN_COMMANDS = ["by", "chances", "loss", "mark", "best", "ended"];
const OWN_TAGS = ["Termination", "Reason", "Forfeits", "Accuracy", "Seats", "Draft", "Played", "Saved"];
/** The names that stand for seats. */
const SEAT_NAME = /^(Person|Nebuta level \d+)( and |$)/;

/** Whether a result in PGN says all of an outcome. @param {Game} game @param {Node} node */
const isPlainEnd = (game, node) =>
  node === game.end && (node.outcome?.reason !== RESIGNATION || node.outcome.result !== "none");

/** @param {Game} game @param {Node} node @returns {Turn} */
function turnOf(game, node) {
  const { status, notes, judgment, outcome } = node;
  const nags = notes.flatMap(({ kind, text }) => (kind === "nag" ? Number(text) : []));
  const commands = notes.flatMap(({ kind, text }) => (kind.startsWith("_") ? [[kind.slice(1), text]] : []));
  if (isExempt(game, node)) commands.push(["by", node.depth <= game.openingTurns ? "opening" : "stand-in"]);
  if (judgment) commands.push(["chances", judgment.chances.join()]);
  if (judgment && !Number.isNaN(judgment.loss)) commands.push(["loss", String(judgment.loss)]);
  if (judgment?.label) commands.push(["mark", judgment.label]);
  if (judgment?.label) nags.push(GLYPHS[judgment.label]);
  if (outcome && outcome !== status && !isPlainEnd(game, node)) {
    commands.push(["ended", [outcome.result, outcome.reason, outcome.forfeit?.side ?? 0].join(" ")]);
  }
  return { turn: status.last, nags, commands, comment: commentOf(node), comment_before: commentOf(node, "before") };
}

/** @param {Game} game @param {Node[]} line @param {boolean} isVariation Its first turn's alternatives stand beside it. @returns {Turn[]} */
function turnsOf(game, line, isVariation) {
  return line.map((node, index) => {
    const others = index === 0 && isVariation ? [] : (node.parent?.children ?? []).filter((other) => other !== node);
    const variations = others.map((other) => turnsOf(game, game.lineFrom(other), true));
    // PGN has no variation after the last turn, so such a line repeats that turn.
    for (const beyond of node === game.end ? game.sideLinesAt(node) : []) {
      variations.push([{ turn: node.status.last }, ...turnsOf(game, beyond, true)]);
    }
    const better = node.judgment?.label ? [[{ turn: node.judgment.best }]] : [];
    return { ...turnOf(game, node), variations: [...variations, ...better] };
  });
}

/** @param {Game} game @returns {Ending | null} */
function endingOf({ end: { outcome }, standIns }) {
  if (!outcome) return null;
  const { result, reason, forfeit } = outcome;
  const last = forfeit && reason !== RESIGNATION ? [{ side: forfeit.side, reason }] : [];
  return { result, reason, forfeits: [...standIns, ...last] };
}

/** @param {Snapshot} snapshot @param {Record<string, string>} [moreTags] @returns {PortableGame} */
export function portableOf(snapshot, moreTags) {
  const { game, seats, draft } = snapshot;
  const { board, variant, root, end } = game;
  const seated = (/** @type {number} */ side) => {
    const levels = new Set(playersOn(board, side).map((player) => seats[player - 1]));
    return [...levels].map((level) => (level === null ? "Person" : `Nebuta level ${level}`)).join(" and ");
  };
  // With no turn to hang variations on, the first side line stands in the game's place.
  const [first] = root.children;
  const tags = {
    ...game.tags,
    ...moreTags,
    Round: game.number ? String(game.number) : game.tags.Round,
    Reason: end.outcome?.points && end.outcome.reason,
    Accuracy: accuracyText(reviewOf(snapshot)?.accuracy ?? []),
    Seats: game.names.length === 0 || seats.some((seat) => seat !== null) ? seatsText(seats) : "",
    Draft: draft && fenOf(board, draft),
    Played: first && end === root ? "0" : "",
  };
  return {
    variant: board.variant,
    definition: variant.definition === variant.builtIn ? null : variant.definition,
    fen: root.status.fen,
    names: sidesOf(board).map((side) => game.names[side - 1] ?? seated(side)),
    tags: Object.fromEntries(Object.entries(tags).flatMap(([name, text]) => (text ? [[name, text]] : []))),
    comment: commentOf(root),
    turns: first ? turnsOf(game, game.lineFrom(first), false) : [],
    result: tags.Played ? null : end.outcome?.points,
    ending: tags.Played ? null : endingOf(game),
  };
}

/** Gathers the side lines, notes, judgments and endings of a game's turns. */
class Annotations {
  /** @type {Required<Pick<GameSource, "lines" | "notes" | "verdicts">>} */
  found = { lines: [], notes: [], verdicts: [] };
  /** @type {{ path: NodePath, outcome: Outcome }[]} */
  endings = [];

  /** @param {Turn[]} turns @param {NodePath} from */
  addVariation(turns, from) {
    this.addLine(turns, from, this.found.lines.push({ from, turns: turns.map(({ turn }) => turn) }));
  }

  /** @param {Turn[]} turns @param {NodePath} from @param {number} line Its number. */
  addLine(turns, from, line) {
    for (const [index, turn] of turns.entries()) {
      const depth = from.depth + index;
      const variations = this.#addTurn(turn, { line, depth: depth + 1 });
      for (const variation of variations) this.addVariation(variation, index > 0 ? { line, depth } : from);
    }
  }

  /** Returns its variations, less one that only names the better turn. @param {Turn} turn @param {NodePath} path */
  #addTurn({ nags = [], comment, comment_before, commands = [], variations = [] }, path) {
    const { chances, loss, mark, best, ended } = Object.fromEntries(commands);
    const better = variations.at(-1) ?? [];
    const judgment = chances && judgmentOf({ chances, loss, label: mark, best: best ?? better[0]?.turn });
    const glyph = judgment?.label && GLYPHS[/** @type {keyof typeof GLYPHS} */ (judgment.label)];
    const notes = [
      ...Object.entries({ comment, before: comment_before }).filter(([, text]) => text),
      ...nags.filter((nag) => nag !== glyph).map((nag) => ["nag", nag]),
      ...commands.filter(([name]) => !OWN_COMMANDS.includes(name)).map(([name, text]) => [`_${name}`, text]),
    ];
    for (const [kind, text] of notes) this.found.notes.push({ path, kind: String(kind), text: String(text) });
    if (judgment) this.found.verdicts.push({ path, judgment });
    if (ended) {
      const [result, reason, side] = ended.split(" ");
      this.endings.push({
        path,
        outcome: { result, reason, forfeit: Number(side) ? { side: Number(side), detail: "" } : undefined },
      });
    }
    const isBare = glyph && !best && better.length === 1 && Object.keys(better[0]).length === 1;
    return isBare ? variations.slice(0, -1) : variations;
  }
}

/** Undefined if the rules say all. @param {PortableGame} game @returns {Outcome | undefined} */
function outcomeOf({ ending, result: points, names }) {
  if (!ending || (REASONS_BY_RULE.includes(ending.reason) && ending.forfeits.length === 0)) return undefined;
  const { result, reason, forfeits } = ending;
  const last = forfeits.find(({ turn }) => !turn);
  const loser = reason === RESIGNATION && names.length === 2 && winnerOf(result) ? 3 - winnerOf(result) : last?.side;
  const forfeit = loser ? { side: loser, detail: last?.detail ?? "" } : undefined;
  return { result, reason, forfeit, points: (result === "none" && forfeits.length === 0 && points) || undefined };
}

/** @param {PortableGame} game @returns {GameSource} */
export function sourceOfPortable(game) {
  const { variant, definition, fen, names, tags, comment, turns, ending } = game;
  const [annotations, start, isUnplayed] = [new Annotations(), { line: 0, depth: 0 }, tags.Played === "0"];
  if (isUnplayed) annotations.addVariation(turns, start);
  else annotations.addLine(turns, start, 0);
  if (comment) annotations.found.notes.push({ path: start, kind: "comment", text: comment });

  const outcome = isUnplayed ? undefined : outcomeOf(game);
  const endings = [...(outcome ? [{ path: { line: 0, depth: turns.length }, outcome }] : []), ...annotations.endings];
  const stated = endings.find(({ outcome }) => outcome.reason !== RESIGNATION) ?? endings[0];
  const countWhile = (/** @type {(commands: Record<string, string>) => unknown} */ holds) =>
    [...turns, { turn: "" }].findIndex(({ commands = [] }) => !holds(Object.fromEntries(commands)));
  const done = countWhile(({ chances }) => chances);
  const number = Number(tags.Round?.match(/^\d{1,9}$/)) || 0;
  const isKept = (/** @type {string[]} */ [name, text]) =>
    !OWN_TAGS.includes(name) && !/^[?.]*$/.test(text) && !(name === "Round" && number);
  const isNamed = names.some((name) => name && name !== "?" && !(tags.Seats && SEAT_NAME.test(name)));
  return {
    ...{ variant, definition: definition ?? undefined, isBuiltIn: true, fen, number, ...annotations.found },
    moves: isUnplayed ? "" : turns.map(({ turn }) => turn).join(" "),
    // With no seats, nobody plays on until the user seats an engine.
    seats: parseSeats(tags.Seats) ?? [],
    names: isNamed ? names.map((name) => name ?? "?") : [],
    tags: Object.fromEntries(Object.entries(tags).filter(isKept)),
    draft: tags.Draft,
    openingTurns: countWhile(({ by }) => by === "opening"),
    standIns: (ending?.forfeits ?? []).flatMap(({ side, turn, reason }) => (turn ? { side, turn, reason } : [])),
    outcome: stated?.outcome,
    outcomeAt: stated?.path,
    resignations: endings.flatMap((end) =>
      end === stated ? [] : { path: end.path, side: end.outcome.forfeit?.side ?? 0 },
    ),
    review: tags.Accuracy
      ? { path: { line: 0, depth: done }, done, accuracy: parseAccuracy(tags.Accuracy) }
      : undefined,
  };
}
