// The replies of the protocol in JSON, which `protocol.md` describes.

/** `p1win` and its like name a side. */
export type Result = "none" | "draw" | `p${1 | 2 | 3 | 4 | 5 | 6}win`;
export type Reason = "none" | "centre" | "pips" | "survivor" | "repetition" | "quiet";
export type Label = "inaccuracy" | "mistake" | "blunder";

export interface Piece {
  team: number;
  letter: string;
  /** It is `null` for a captain in hand. */
  cell: string | null;
}

/** All that changes during a game. */
export interface Status {
  type: "status";
  variant: string;
  player: number;
  side: number;
  phase: "move" | "relocate" | "over";
  result: Result;
  reason: Reason;
  /** The open turn so far, or else the last turn. */
  last: string | null;
  fen: string;
  legal: string[];
  pieces: Piece[];
  /** From the cell of each legal drop to the team whose captain would enter. */
  drops: Record<string, number>;
  /** The cells whose pieces may still be relocated. */
  jumped: string[];
  /** What each player has captured; empty in Haneto. */
  pips: number[];
  /** The turns since the last drop or capture. */
  quiet: number;
  /** One for each side. */
  can_win: boolean[];
}

/** Cells that touch are 1 apart, and `y` grows downwards. */
export interface BoardCell {
  name: string;
  index: number;
  x: number;
  y: number;
  neighbours: string[];
}

export interface BoardPiece {
  letter: string;
  name: string;
  pips: number;
  leaps: [number, number][];
  slides: [number, number][];
  range: number;
  /** Its movement in words. */
  moves: string;
}

export interface BoardTeam {
  name: string;
  /** A CSS colour. */
  colour: string;
  /** A letter for each piece of its full set. */
  pieces: string[];
  start: string[];
  drop: string[];
  player: number;
  side: number;
  shade: "bright" | "shadow" | null;
}

/** All that stays the same during a game. */
export interface Board {
  variant: string;
  game: "haneto" | "hexachess";
  players: number;
  sides: number;
  cells: BoardCell[];
  /** The missing cells that lines run across. */
  bridged: BoardCell[];
  centre: string[];
  pieces: BoardPiece[];
  teams: BoardTeam[];
  win: { by: "centre"; centre_to_win: number } | { by: "pips"; pips_to_win: number };
  quiet_limit: number;
  repetitions: number;
  outlook: { turns: number; draws: number; words: string } | null;
}

export interface AnnotatedTurn {
  turn: string;
  /** Its marks, such as 1 for `!`. */
  nags?: number[];
  comment?: string;
  comment_before?: string;
  /** Such as `["clk", "0:01:00"]`. */
  commands?: [name: string, text: string][];
  /** Lines that could have been played in its place. */
  variations?: AnnotatedTurn[][];
}

export interface Ending {
  result: string;
  reason: string;
  forfeits: { side: number; reason: string; turn: number | null; detail: string }[];
}

/** A whole game, as `read` gives it and `writegame` takes it. */
export interface PortableGame {
  variant: string;
  definition: string | null;
  fen: string;
  names: (string | null)[];
  tags: Record<string, string>;
  comment: string;
  turns: AnnotatedTurn[];
  result: string | null;
  ending: Ending | null;
}

export type ErrorCode =
  | "unknown-command"
  | "syntax"
  | "unknown-variant"
  | "bad-position"
  | "illegal-move"
  | "game-over"
  | "nothing-to-undo"
  | "bad-option"
  | "bad-variant"
  | "no-game"
  | "bad-game"
  | "no-position"
  | "limit";

/** Why an action, a FEN or a variant's name was refused. */
export type Cause =
  | "no-such-cell"
  | "no-piece"
  | "not-your-piece"
  | "occupied"
  | "blocked-by-piece"
  | "blocked-by-hole"
  | "not-its-move"
  | "not-jumped"
  | "relocation-open"
  | "no-relocation"
  | "no-captain"
  | "must-move"
  | "turn-ended"
  | "turn-unfinished"
  | "empty-turn"
  | "game-over"
  | "game-full"
  | "too-few-fields"
  | "too-many-fields"
  | "team-count"
  | "pip-counts"
  | "bad-piece"
  | "bad-cell"
  | "bad-count"
  | "other-game"
  | "cell-used-twice"
  | "too-many-pieces"
  | "missing-member"
  | "jumped-empty"
  | "jumped-twice"
  | "too-many-jumped"
  | "no-such-player"
  | "mover-has-no-piece"
  | "two-winners"
  | "no-such-variant";

/** The values with which a program can word an error itself. */
export interface Diagnosis {
  /** The message without the action's place or any advice. */
  detail?: string;
  action?: string;
  /** That of the action in its list, from 1. */
  place?: number;
  cause?: Cause;
  cell?: string;
  piece?: string;
  team?: number;
  player?: number;
  limit?: number;
  word?: string;
}

export interface ErrorReply extends Diagnosis {
  type: "error";
  code: ErrorCode;
  message: string;
  detail: string;
}

export type NoticeCode =
  | "unknown-word"
  | "dropped-move"
  | "no-such-side"
  | "no-clock"
  | "unused-file"
  | "unwinnable"
  | "other-rules"
  | "stopped";

export interface NoticeReply {
  type: "info";
  code: NoticeCode;
  subject: string;
  string: string;
}

/** The `info` of a `go` that has no move to give. */
export interface ScoreReply {
  type: "info";
  depth: number;
  score: { cp: number } | { mate: number };
  /** With the option `UCI_ShowWDL`. */
  wdl?: [win: number, draw: number, loss: number];
  /** With the option `ShowChances`. */
  chances?: number[];
}

export interface InfoReply extends ScoreReply {
  seldepth: number;
  multipv: number;
  nodes: number;
  nps: number;
  hashfull: number;
  time: number;
  pv: string[];
  tbhits?: number;
}

export interface BestMoveReply {
  type: "bestmove";
  move: string | null;
  ponder: string | null;
}

/** One turn of a game, judged. Chances and losses are in thousandths. */
export interface TurnReview {
  /** Its place in the game, from 1. */
  turn: number;
  player: number;
  played: string;
  /** A better turn, or else the one that was played. */
  best: string;
  /** Each side's chance to win after it. */
  chances: number[];
  loss: number;
  label: Label | null;
}

export interface TurnReviewReply extends TurnReview {
  type: "review";
}

export interface AccuracyReply {
  type: "review";
  accuracy: (number | null)[];
}

export type OptionReply = { type: "option"; name: string } & (
  | { kind: "check"; default: boolean }
  | { kind: "spin"; default: number; min: number; max: number }
  | { kind: "combo"; default: string; var: string[] }
  | { kind: "string"; default: string }
  | { kind: "button" }
);

export type EntryReply = { type: "entry"; number: number; operations?: Record<string, string> } & (
  { variants: string[]; game: PortableGame } | { error: string }
);

/** What `JSON.parse` makes of a reply line. Where several have one `type`, tell them apart with `in`. */
export type Reply =
  | { type: "id"; name: string }
  | { type: "id"; author: string }
  | OptionReply
  | { type: "uciok" }
  | { type: "ugiok" }
  | { type: "readyok" }
  | Status
  | { type: "legal"; legal: string[] }
  | { type: "turn"; turn: string }
  | { type: "turns"; count: number | null }
  | { type: "reading"; variants: string[]; fen: string; turns: string[]; game: PortableGame }
  | EntryReply
  | { type: "entries"; count: number | null }
  | { type: "draft"; pieces: Piece[]; player: number; pips: number[] }
  | { type: "pgn"; text: string }
  | { type: "eval"; cp: number[] }
  | { type: "response"; value: boolean | number | string | string[] | Board | Record<string, string> | null }
  | InfoReply
  | ScoreReply
  | NoticeReply
  | BestMoveReply
  | TurnReviewReply
  | AccuracyReply
  | { type: "d"; lines: string[]; fen: string }
  | { type: "help"; commands: { form: string; effect: string }[] }
  | { type: "perft"; counts: Record<string, number>; nodes: number | null }
  | ErrorReply;
