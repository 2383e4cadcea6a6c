/** A cell such as `"c1"`, or a team's hand such as `"hand-1"`. */
export type Spot = string;

export interface Move {
  from: Spot;
  to: Spot;
}

/** What the board reads of the protocol's `status` reply in JSON. */
export interface BoardStatus {
  readonly player: number;
  readonly phase: string;
  readonly last: string | null;
  readonly legal: readonly string[];
  readonly pieces: readonly { readonly team: number; readonly letter: string; readonly cell: string | null }[];
  readonly drops: Readonly<Record<string, number>>;
  readonly jumped: readonly string[];
}

/** What the board needs of a game. A `Game` has all of it. */
export interface BoardGame {
  /** The value of `query board`: the same object for as long as the variant is the same. */
  board(): object;
  status(): BoardStatus;
  /** Calls the listener after each change, until the returned function is called. */
  subscribe?(listener: () => void): () => void;
}

/** A turn in the protocol's notation, such as `"b3e3,c3c2,done"`, or an arrow of your own. */
export type Arrow = string | (Move & { colour?: string; dashed?: boolean });

export interface BoardEventMap {
  /** The user has chosen a legal action, such as `"c1c2"`, `"@b1"`, `"done"` or `"pass"`. The last two have no spots. */
  move: CustomEvent<{ action: string; from: Spot | null; to: Spot | null }>;
  /** The user has tried a move that is not legal, or (with no `to`) a spot from which there is none. */
  illegal: CustomEvent<{ from: Spot; to: Spot | null; targets: Spot[] }>;
  /** A click, a tap or Enter, before the board acts on it. `preventDefault()` keeps it from acting. */
  tap: CustomEvent<{ spot: Spot | null }>;
  /** On an `editable` board, the user has moved a piece, or (with no `to`) dragged it off. */
  edit: CustomEvent<{ from: Spot; to: Spot | null }>;
}

export interface BoardProperties {
  /** The game that is shown. The board follows its changes, and never changes it. */
  game: BoardGame | null;
  /** Turns come best first. The first is drawn whole, and of each other its first action. */
  arrows: readonly Arrow[];
  /** The moves to mark as just played, or `null` for those of the last turn. */
  lastMoves: readonly Move[] | null;
  /** The player at the bottom, from 1. */
  orientation: number;
  /** Whether the board is turned by half a circle. */
  flipped: boolean;
  /** Whether the board takes no input. Its attribute is `view-only`. */
  viewOnly: boolean;
  /** Whether any piece may be put anywhere, as in a position editor. */
  editable: boolean;
}

type Listener<Type extends keyof BoardEventMap> = (this: NebutaBoard, event: BoardEventMap[Type]) => unknown;

/** `<nebuta-board>` */
export class NebutaBoard extends HTMLElement {
  /** Puts down the piece that the user has picked up. */
  cancelMove(): void;
  /** The spot at a place in the window, such as that of a pointer event. */
  spotAt(place: { clientX: number; clientY: number }): Spot | null;

  addEventListener<Type extends keyof BoardEventMap>(
    type: Type,
    listener: Listener<Type>,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener<Type extends keyof HTMLElementEventMap>(
    type: Type,
    listener: (this: NebutaBoard, event: HTMLElementEventMap[Type]) => unknown,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener(...parameters: Parameters<HTMLElement["addEventListener"]>): void;
  removeEventListener<Type extends keyof BoardEventMap>(
    type: Type,
    listener: Listener<Type>,
    options?: boolean | EventListenerOptions,
  ): void;
  removeEventListener<Type extends keyof HTMLElementEventMap>(
    type: Type,
    listener: (this: NebutaBoard, event: HTMLElementEventMap[Type]) => unknown,
    options?: boolean | EventListenerOptions,
  ): void;
  removeEventListener(...parameters: Parameters<HTMLElement["removeEventListener"]>): void;
}
export interface NebutaBoard extends BoardProperties {}

declare global {
  interface HTMLElementTagNameMap {
    "nebuta-board": NebutaBoard;
  }
}

// @ts-ignore A project may have React without its types.
declare module "react" {
  namespace JSX {
    interface IntrinsicElements {
      "nebuta-board": Partial<BoardProperties> & {
        [Type in keyof BoardEventMap as `on${Type}`]?: (event: BoardEventMap[Type]) => unknown;
      } & Record<string, unknown>;
    }
  }
}
