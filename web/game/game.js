// A game with its side lines, as the engine has told them: a tree with a node for each position.

/** @import { Setup, Variant } from "../engine/engine.js" */
/** @import { Status, Judgment } from "../engine/notation.js" */

/**
 * How a game ended. A match has more reasons than the rules.
 * @typedef {{ result: string, reason: string, forfeit?: { side: number, detail: string }, points?: string }} Outcome
 */

/**
 * What a match's record says of who played. A stand-in has its side's turns from `turn` on, counted from 1.
 * @typedef {{ side: number, turn: number, reason: string }} StandIn
 * @typedef {{ names?: string[], number?: number, standIns?: StandIn[], openingTurns?: number, tags?: Record<string, string> }} Headers
 */

/**
 * What is written beside a turn. Its kind is `comment`, `before` for a comment in front of it, `nag`, or `_` and the name
 * of a PGN command.
 * @typedef {{ kind: string, text: string }} Note
 */

/**
 * How a turn in a puzzle was judged.
 * @typedef {object} Grade
 * @property {boolean} isRight
 * @property {boolean} isSure
 * @property {number} mate The turns to a proven win; negative for the rival's, and 0 for none.
 * @property {string[]} line What the engine expects, from its own answer on.
 */

/**
 * @typedef {object} Node
 * @property {Status} status Its `last` is the turn that led here, which may still be open.
 * @property {Node | null} parent
 * @property {Node[]} children
 * @property {number} depth The turns since the start.
 * @property {number} round The round of the turn that led here.
 * @property {Note[]} notes
 * @property {Outcome} [outcome]
 * @property {Judgment} [judgment] What a review said of the turn that led here.
 * @property {Grade} [grade]
 */

export const RESIGNATION = "resignation";

/** Whether the turn that led here is unfinished. Such a node has no children. @param {Node} node */
export const isOpenTurn = ({ parent, status }) => parent !== null && status.phase === "relocate";

/** Where the turn to be played from a node began. @param {Node} node */
export const turnStart = (node) => (node.parent && isOpenTurn(node) ? node.parent : node);

/** The actions of the open turn, each with its comma. @param {Node} node */
export const actionsPlayed = (node) => (isOpenTurn(node) ? `${node.status.last},` : "");

/** The player of the turn that led here, or 0. @param {Node} node */
export const moverOf = ({ parent }) => parent?.status.player ?? 0;

/** @param {Node} node */
export const commentOf = ({ notes }, kind = "comment") =>
  notes.flatMap((note) => (note.kind === kind ? note.text : [])).join(" ");

/** The nodes after the start, as far as this one. @param {Node} last */
export function pathTo(last) {
  const path = [];
  for (let node = last; node.parent; node = node.parent) path.push(node);
  return path.reverse();
}

/** @param {Status} status @param {Node | null} parent @returns {Node} */
function nodeOf(status, parent) {
  const beginsRound = parent && (!parent.parent || parent.status.player <= moverOf(parent));
  const [depth, round] = parent ? [parent.depth + 1, parent.round + Number(beginsRound)] : [0, 0];
  return {
    status,
    parent,
    children: [],
    notes: [],
    depth,
    round,
    outcome: status.phase === "over" ? status : undefined,
  };
}

export class Game {
  /** Grows with every change, so that views know when to draw again. */
  version = 0;
  /** Whether it has been sent as a link, or came as one with turns in it, as a friend's does. */
  isFromLink = false;
  /** Whether it has anything that its link, record or pasted text had not. */
  isModified = false;
  /** The ends that have been taken back since the game last went on. @type {Node[]} */
  takenBack = [];
  /** The first nodes of the side lines that can be put back. @type {Node[]} */
  deleted = [];

  /** @param {Variant} variant @param {Status} start @param {Headers} headers */
  constructor(variant, start, { names = [], number = 0, standIns = [], openingTurns = 0, tags = {} }) {
    this.variant = variant;
    this.board = variant.board;
    this.names = names;
    this.number = number;
    this.standIns = standIns;
    /** How many of the first turns the match chose for the players. */
    this.openingTurns = openingTurns;
    /** Its further PGN tags. `Event` is its name. */
    this.tags = { ...tags };
    this.root = nodeOf(start, null);
    /** The last node of the main line, which follows first children. All else is a side line (variation). */
    this.end = this.root;
  }

  #markModified() {
    this.version++;
    this.isModified = true;
  }

  /** @param {string} title */
  rename(title) {
    this.tags.Event = title;
    this.#markModified();
  }

  /** @param {Node} node @param {string} text */
  comment(node, text) {
    node.notes = [...(text ? [{ kind: "comment", text }] : []), ...node.notes.filter(({ kind }) => kind !== "comment")];
    this.#markModified();
  }

  /** @param {Node} node @returns {Setup} */
  setup(node) {
    const moves = pathTo(node).map(({ status }) => status.last);
    const { definition } = this.variant;
    return { variant: this.board.variant, definition, fen: this.root.status.fen, moves: moves.join(" ") };
  }

  /** The next node of the same line. @param {Node} node @returns {Node | undefined} */
  next(node) {
    return node === this.end ? undefined : node.children[0];
  }

  /** A node and the rest of its line. @param {Node} first */
  lineFrom(first) {
    const line = [first];
    for (let node = this.next(first); node; node = this.next(node)) line.push(node);
    return line;
  }

  /** @param {Node} node */
  lastAfter(node) {
    return this.lineFrom(node).at(-1) ?? node;
  }

  /** The side lines that leave from a node. @param {Node} node */
  sideLinesAt(node) {
    return node.children.filter((child) => child !== this.next(node)).map((child) => this.lineFrom(child));
  }

  /** Whether a node has not been deleted. @param {Node} node */
  contains(node) {
    return pathTo(node).every((step) => step.parent?.children.includes(step));
  }

  /** The first node of each side line on the way to a node: none if it is in the game. @param {Node} node */
  branchesTo(node) {
    return pathTo(node).filter((step) => step.parent && this.next(step.parent) !== step);
  }

  /** Plays on from a node, and returns the last one reached. What is there already is not added again. @param {Node} from @param {Status[]} statuses */
  addTurns(from, statuses) {
    this.#markModified();
    return statuses.reduce((node, status) => {
      const parent = turnStart(node);
      const known = parent.children.find((child) => child.status.last === status.last);
      const child = known ?? nodeOf(status, parent);
      if (!known) parent.children.push(child);
      if (!known && node !== parent) child.notes = node.notes;
      if (node !== child) this.dropOpenTurn(node);
      return child;
    }, from);
  }

  /** Makes the path to a node the main line. What the game had beyond it stays as a side line, with its result. @param {Node} node */
  setMainLine(node) {
    const old = this.end;
    for (const step of pathTo(node)) this.#putFirst(step);
    this.end = node;
    this.takenBack = [];
    this.dropOpenTurn(old);
    this.#markModified();
  }

  /** An unfinished turn that is left behind is not kept, unless the game ended in it. @param {Node} node */
  dropOpenTurn(node) {
    if (isOpenTurn(node) && node !== this.end && !node.outcome) this.deleteNode(node);
  }

  /** As `setMainLine`, so that `redo` can undo it. @param {Node} node */
  takeBack(node) {
    const ends = [...this.takenBack, this.end].filter((end) => end !== node);
    this.setMainLine(node);
    this.takenBack = ends.filter((end) => this.contains(end));
  }

  redo() {
    const [end, ends] = [this.takenBack.at(-1), this.takenBack.slice(0, -1)];
    if (end) this.setMainLine(end);
    this.takenBack = ends;
  }

  /** Nobody wins by it among three sides or more, nor does a side that cannot win. @param {number} side @param {Node} node */
  resign(side, node = this.end) {
    const rival = 3 - side;
    const result = this.board.sides === 2 && node.status.canWin[rival - 1] ? `p${rival}win` : "none";
    node.outcome = { result, reason: RESIGNATION, forfeit: { side, detail: "" } };
    this.#markModified();
  }

  takeBackResignation() {
    delete this.end.outcome;
    this.#markModified();
  }

  get isResigned() {
    return this.end.outcome?.reason === RESIGNATION;
  }

  /** Lets the side line of a node change places with the line that it leaves. A line with a result ends there. @param {Node} node */
  promote(node) {
    const branches = this.branchesTo(node);
    const nearest = branches.at(-1);
    const last = this.lineFrom(node).find(({ outcome }) => outcome) ?? this.lastAfter(node);
    if (branches.length === 1) this.setMainLine(last);
    else if (nearest) this.#putFirst(nearest);
    this.#markModified();
  }

  /** Takes out a node of a side line, with all that follows. @param {Node} node */
  deleteNode(node) {
    if (node.parent) node.parent.children = node.parent.children.filter((child) => child !== node);
    this.takenBack = this.takenBack.filter((end) => this.contains(end));
    this.#markModified();
  }

  /** Puts a deleted node back, and returns its place. Turns that have been played again since are merged. @param {Node} node @param {Node} parent */
  restore(node, parent) {
    const twin = parent.children.find(({ status }) => status.last === node.status.last);
    if (twin) {
      twin.notes = twin.notes.length > 0 ? twin.notes : node.notes;
      for (const child of node.children) this.restore(child, twin);
    } else parent.children.push(Object.assign(node, { parent }));
    this.#markModified();
    return twin ?? node;
  }

  /** @param {Node} node */
  #putFirst(node) {
    node.parent?.children.sort((a, b) => Number(b === node) - Number(a === node));
  }
}
