// A game with its side lines, as the engine has told them: a tree with a node for each position.

/** @import { SetUp, Variant } from "../engine/engine.js" */
/** @import { Status, Verdict } from "../engine/notation.js" */

/**
 * How a game ended. A match has more reasons than the rules.
 * @typedef {{ result: string, reason: string, forfeit?: { side: number, detail: string } }} Ending
 */

/**
 * @typedef {object} Node
 * @property {Status} status Its `last` is the turn that led here, which may still be open.
 * @property {Node | null} parent
 * @property {Node[]} children
 * @property {number} depth The turns since the start.
 * @property {number} round The round of the turn that led here.
 * @property {Ending} [ending]
 * @property {Verdict} [verdict] What a review said of the turn that led here.
 */

/** Whether the turn that led here is unfinished. Such a node has no children. @param {Node} node */
export const isOpen = ({ parent, status }) => parent !== null && status.phase === "relocate";

/** Where the turn to be played from a node began. @param {Node} node */
export const turnStart = (node) => (node.parent && isOpen(node) ? node.parent : node);

/** The player of the turn that led here, or 0. @param {Node} node */
export const moverOf = ({ parent }) => parent?.status.player ?? 0;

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
  return { status, parent, children: [], depth, round, ending: status.phase === "over" ? status : undefined };
}

export class Game {
  /** Grows with every change, so that views know when to draw again. */
  version = 0;

  /** @param {Variant} variant @param {Status} start @param {string[]} names From a match's record: who played each side. */
  constructor(variant, start, names) {
    this.variant = variant;
    this.board = variant.board;
    this.names = names;
    this.root = nodeOf(start, null);
    /** The game's last position. The way there goes through first children; all else is a side line. */
    this.end = this.root;
  }

  /** @param {Node} node @returns {SetUp} */
  setUp(node) {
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
  linesOff(node) {
    return node.children.filter((child) => child !== this.next(node)).map((child) => this.lineFrom(child));
  }

  /** Whether a node has not been cut off. @param {Node} node */
  holds(node) {
    return pathTo(node).every((step) => step.parent?.children.includes(step));
  }

  /** The first node of each side line on the way to a node: none if it is in the game. @param {Node} node */
  forksTo(node) {
    return pathTo(node).filter((step) => step.parent && this.next(step.parent) !== step);
  }

  /** Plays on from a node, and returns the last one reached. What is there already is not added again. @param {Node} from @param {Status[]} statuses */
  grow(from, statuses) {
    this.version++;
    return statuses.reduce((node, status) => {
      const parent = turnStart(node);
      const known = parent.children.find((child) => child.status.last === status.last);
      const child = known ?? nodeOf(status, parent);
      if (!known) parent.children.push(child);
      if (node !== parent && node !== child && node !== this.end) this.cut(node);
      return child;
    }, from);
  }

  /** Makes the way to a node the game. What the game had beyond it stays as a side line, unless that is an open turn. @param {Node} node */
  endAt(node) {
    const old = this.end;
    for (const step of pathTo(node)) this.#putFirst(step);
    this.end = node;
    if (old !== node && isOpen(old)) this.cut(old);
    this.version++;
  }

  /** Lets the side line of a node change places with the line that it leaves. @param {Node} node */
  promote(node) {
    const forks = this.forksTo(node);
    const nearest = forks.at(-1);
    if (forks.length === 1) this.endAt(this.lastAfter(node));
    else if (nearest) this.#putFirst(nearest);
    this.version++;
  }

  /** Takes out a node of a side line, with all that follows. Returns what puts it back. @param {Node} node */
  cut(node) {
    const siblings = node.parent?.children ?? [];
    siblings.splice(siblings.indexOf(node), 1);
    this.version++;
    return () => {
      siblings.push(node);
      this.version++;
    };
  }

  /** @param {Node} node */
  #putFirst(node) {
    node.parent?.children.sort((a, b) => Number(b === node) - Number(a === node));
  }
}
