import type {
  AnnotatedTurn,
  Board,
  Cause,
  Diagnosis,
  ErrorCode,
  Reason,
  Result,
  Status,
  TurnReview,
} from "./protocol.js";

export * from "./protocol.js";

/** A refusal, which changed nothing. */
export class NebutaError extends Error {
  constructor(code: NebutaError["code"], message: string, diagnosis?: Diagnosis);
  /** The protocol's code; or `not-loaded` for what cannot be loaded or reached, or `closed` for an engine that has gone. */
  code: ErrorCode | "not-loaded" | "closed";
  /** Why an action, a FEN or a variant's name was refused. */
  cause: Cause | null;
}
export interface NebutaError extends Omit<Diagnosis, "cause"> {}

export interface VariantOptions {
  /** By default it is the first that `definition` adds or changes, or else `haneto`. */
  variant?: string;
  /** The text of a file of your own variants. */
  definition?: string;
}

export interface GameOptions extends VariantOptions {
  /** The first position, in place of the variant's start. */
  fen?: string;
  /** The game is the first of this text. `variant` is then that of a game that names none. */
  pgn?: string;
}

/** A position with its history and its rules. Actions, turns and results are the protocol's strings. */
export class Game {
  private constructor();
  static create(options?: GameOptions): Promise<Game>;
  /** The first game of `text`, at the end of its main line. */
  static fromPgn(text: string, options?: VariantOptions): Promise<Game>;

  /** The variant's name. */
  readonly variant: string;
  /** The variant's rules, as the text of a variant file. */
  readonly definition: string;
  readonly fen: string;
  /** The FEN that the game began from. */
  readonly firstFen: string;
  /** The player to move, from 1. */
  readonly player: number;
  /** That player's side, from 1. */
  readonly side: number;
  /** The turns since the first FEN. The last may be open. */
  readonly turns: string[];
  readonly result: Result;
  readonly reason: Reason;
  /** The side that has won. */
  readonly winner: number | null;
  /** PGN's tags, such as `White` and `Result`. */
  tags: Record<string, string>;
  /** The comment that PGN has before the first turn. */
  comment: string;

  isOver(): boolean;
  /** Whether a relocation is open. */
  isMidTurn(): boolean;
  /** The single actions that are legal, in byte order; none once the game is over. */
  legalActions(): string[];
  /** The rest of the turn in every way that leads to another position. A jump can have millions, found as you ask. */
  legalTurns(): IterableIterator<string>;
  /** For each occupied cell, the piece's team and letter. */
  pieces(): Record<string, [team: number, letter: string]>;
  /** The cells, teams and thresholds, as `query board` has them. The object is frozen. */
  board(): Board;
  /** All that a GUI needs for its next frame, as the protocol's `status` has it. */
  status(): Status;
  /** A picture of the position, as an SVG document. */
  svg(): string;

  /** Plays all of the actions, or none. They may span turns, and end in the middle of one. */
  play(actions: string): void;
  /** As `play`, but the actions must be exactly the rest of one turn. */
  playTurn(actions: string): void;
  /** As `play`, but the actions may go no further than the end of the present turn. */
  act(actions: string): void;
  /** Takes back turns. An open turn counts as one. */
  undo(count?: number): void;
  /** Takes back single actions. */
  undoAction(count?: number): void;
  /** Calls `listener` whenever something has been played or taken back. Returns what ends that. */
  subscribe(listener: () => void): () => void;

  /** An independent game with the same history and annotations. */
  copy(): Game;
  /** Whether the variants and the FENs are the same, whatever the histories. */
  equals(other: Game): boolean;
  /** An object for each turn played. Change one to annotate its turn. */
  annotatedTurns(): AnnotatedTurn[];
  /** The turns played, with the tags and the annotations. It ends with a blank line. */
  toPgn(): string;
  /** The whole game, as the command `position` takes it. */
  toString(): string;
}

/** The names of the built-in variants, and of those in `definition`. */
export function variantNames(options?: Pick<VariantOptions, "definition">): Promise<string[]>;

/** The text itself, its bytes, a `File`, or a stream of the web's or of Node's. */
export type PgnSource =
  string | Uint8Array | Blob | ReadableStream<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

export interface ReadOptions extends VariantOptions {
  /** Gets the error of each game that is skipped, and may throw it. By default that is a warning on the console. */
  onError?: (error: NebutaError) => unknown;
}

/** The games of a PGN file of any size, one at a time. */
export function readPgn(source: PgnSource, options?: ReadOptions): AsyncGenerator<Game, void>;

export interface EngineOptions {
  /** The search's memory in MiB, up to 256. */
  hash?: number;
  /** More than one only over `Engine.connect`. */
  threads?: number;
  /** How many best lines to find. */
  multiPv?: number;
  /** Makes those lines begin with different actions. */
  distinctFirstActions?: boolean;
  /** The milliseconds that are kept back from a clock. */
  moveOverhead?: number;
  /** From 0, for a beginner, to 20, for full strength. */
  skillLevel?: number;
  /** Seeds the mistakes of lower skill levels. */
  seed?: number;
  /** `"none"` is the hand-written evaluation, and `null` the built-in networks. */
  evalFile?: "none" | null;
  /** `"none"` does without the tablebase of `haneto` and its download, and `null` uses it. */
  tablePath?: "none" | null;
}

/** Times are in milliseconds. */
export interface Limits {
  depth?: number;
  nodes?: number;
  movetime?: number;
}

export interface SearchOptions extends Limits {
  /** Looks only for a win within so many turns. */
  mate?: number;
  /** One for each side. */
  clocks?: readonly (number | null)[];
  /** One for each side. */
  increments?: readonly (number | null)[];
  movestogo?: number;
  /** Searches only the turns that begin with one of these. */
  searchmoves?: Iterable<string>;
  /** Goes on until it is stopped. */
  infinite?: boolean;
  /** The other limits apply only from `ponderHit()`. */
  ponder?: boolean;
  /** Stops the search, and rejects the call with the signal's reason. */
  signal?: AbortSignal;
  /** Gets each line of play as it is found. */
  onLine?: (line: Line) => unknown;
}

export interface ReviewOptions extends Limits {
  /** Stops the review, and rejects the call with the signal's reason. */
  signal?: AbortSignal;
  /** Gets each turn as it is judged. */
  onTurn?: (turn: TurnReview) => unknown;
}

/** How the mover's side stands. `cp` is an estimate, and `mate` a proven win in so many turns or, if negative, a loss. */
export type Score = { cp: number; mate: null } | { cp: null; mate: number };

/** One line of play, with the fields of the protocol's `info`. Chances are in thousandths. */
export interface Line {
  pv: string[];
  score: Score;
  /** Each side's chance to win. */
  chances: number[];
  /** The chances of the mover's side. */
  wdl: [win: number, draw: number, loss: number];
  multipv: number;
  depth: number;
  seldepth: number;
  nodes: number;
  nps: number;
  hashfull: number;
  time: number;
  tbhits: number;
}

/** A search's answer, with the fields of its best line. */
export interface Best extends Line {
  /** The rest of the present turn. */
  turn: string;
  /** The expected reply. */
  ponder: string | null;
  /** Those of `multiPv`, the best first. */
  lines: Line[];
}

export interface Review {
  turns: TurnReview[];
  /** Each player's, in percent; `null` for one who had nothing at stake. */
  accuracy: (number | null)[];
}

/** How a game ends for the player to move. `turns` counts both players' turns to the end, and a draw has `null`. */
export interface Value {
  outcome: "win" | "loss" | "draw";
  turns: number | null;
}

/** It serves its calls in order. Each is about the game as it was at the call, and never changes it. */
export class Engine {
  private constructor();
  /** Starts an engine in a worker of its own. */
  static create(options?: EngineOptions): Promise<Engine>;
  /** Gives an engine of `nebuta serve`. `url` is the address that it prints, or that of its WebSocket. */
  static connect(url: string | URL, options?: EngineOptions): Promise<Engine>;

  configure(options: EngineOptions): Promise<void>;
  /** Forgets what earlier searches learned. */
  clear(): Promise<void>;
  /** Finds the rest of the turn. It ends at the first limit, or with none after a second. */
  search(game: Game, options?: SearchOptions): Promise<Best>;
  /** Judges each whole turn with this limit, or else with 100,000 nodes. */
  review(game: Game, options?: ReviewOptions): Promise<Review>;
  /** What the position is worth to each side with no search: 100 is a pip, or a centre cell. */
  evaluate(game: Game): Promise<number[]>;
  /** The exact value of the position, if the engine's tablebase has it. */
  value(game: Game): Promise<Value | null>;
  /** The mover's exact value after each legal action for which it is known. */
  actionValues(game: Game): Promise<Record<string, Value>>;
  /** A function from a game to this engine's turn. It clears the engine before each. */
  bot(limits?: Limits): (game: Game) => Promise<string>;
  /** Makes every search and review that has been asked for resolve with what it has. */
  stop(): void;
  /** The limits of a search with `ponder` apply from now. */
  ponderHit(): void;
  /** Ends the engine at once, frees its memory, and rejects the calls that wait. */
  close(): void;
}

export interface FileUrls {
  /** Where your copy of `nebuta/nebuta.wasm` is. */
  wasm?: string | URL;
  /** Where your copy of `nebuta/engine-worker.js` is. It must be on the page's own host. */
  worker?: string | URL;
  /** Where your copy of `nebuta/tablebase.bin` is. */
  tablebase?: string | URL;
}

/** Names files to load in place of those inside the package's JavaScript. Call it before you create anything. */
export function setFileUrls(urls: FileUrls): void;

export interface Options {
  /** Each reply is the text of one JSON object, of the type `Reply`; commands stay text. */
  json?: boolean;
}

/** An engine that speaks the text protocol. */
export interface TextEngine {
  /** Sends a command, or several on lines of their own. */
  send(line: string): void;
  /** Calls `listener` with each reply line from now on. Returns what ends that. */
  onLine(listener: (line: string) => void): () => void;
  /** Ends the engine at once, and frees its memory. No reply follows. */
  close(): void;
}

/** Starts an engine in a worker of its own. It resolves once the engine is ready, and rejects if it cannot be loaded. */
export function start(options?: Options): Promise<TextEngine>;
