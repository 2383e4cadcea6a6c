//! What the engine can say.

mod board;
mod diagram;
mod json;
mod parse;
mod picture;
mod text;

use super::{Dialect, Entry, Failure, Notice, OptionDeclaration, Reading};
use crate::engine::{Chances, Info, Review, TurnReview};
use crate::rules::{Action, Cell, Draft, GameState, Outcome, Piece, Player, Side, Team, Turn, Variant};
use crate::tablebase::Value;
pub use board::{Board, BoardCell, BoardPiece, BoardTeam, Win};
pub use diagram::diagram;
pub use picture::picture;
pub(super) use text::list;

/// All that a GUI needs for its next frame.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Status {
    /// The variant's name.
    pub variant: String,
    /// The player to move.
    pub player: Player,
    /// That player's side.
    pub side: Side,
    /// Whether a relocation is open.
    pub is_mid_turn: bool,
    /// How the game ended, if it has.
    pub outcome: Option<Outcome>,
    /// The open turn so far, else the last turn.
    pub last: Option<Turn>,
    /// The position.
    pub fen: String,
    /// The legal actions, in byte order.
    pub legal: Vec<Action>,
    /// The pieces on the board, sorted by team, then cell.
    pub pieces: Vec<Piece>,
    /// The teams whose captains have yet to enter.
    pub in_hand: Vec<Team>,
    /// The cell of each legal drop, with the team whose captain would enter there.
    pub drops: Vec<(Cell, Team)>,
    /// The cells of the pieces that may still be relocated.
    pub jumped: Vec<Cell>,
    /// The pips that each player has captured; none in Haneto.
    pub pips: Vec<u32>,
    /// The turns since the last drop or capture.
    pub quiet: u32,
    /// For each side, whether it can still win.
    pub can_win: Vec<bool>,
}

impl Status {
    /// The status of `game`.
    pub fn of(game: &GameState) -> Self {
        Self {
            variant: game.variant().name().into(),
            player: game.player(),
            side: game.side(),
            is_mid_turn: game.is_mid_turn(),
            outcome: game.outcome(),
            last: game.last_turn(),
            fen: game.fen(),
            legal: game.legal_actions(),
            pieces: game.pieces(),
            in_hand: game.in_hand(),
            drops: game.drops(),
            jumped: game.jumped(),
            pips: game.pips(),
            quiet: game.quiet_count(),
            can_win: game.variant().all_sides().map(|side| game.can_win(side)).collect(),
        }
    }

    fn phase(&self) -> &'static str {
        match self {
            Self { outcome: Some(_), .. } => "over",
            Self { is_mid_turn: true, .. } => "relocate",
            _ => "move",
        }
    }
}

pub(super) fn result_word(outcome: Option<Outcome>) -> String {
    outcome.map_or("none".into(), |outcome| outcome.to_string())
}

pub(super) fn reason_word(outcome: Option<Outcome>) -> String {
    outcome.map_or("none".into(), |outcome| outcome.reason.to_string())
}

/// The answer to a `query`. It prints as the words after `response`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Response {
    /// To `p1turn` and `gameover` a boolean, to `player` and `side` a number, and to `result`, `reason`, `fen` and
    /// `variant` a string.
    Scalar(serde_json::Value),
    /// To `variants`.
    Names(Vec<String>),
    /// To `game`.
    Game {
        /// The variant's name.
        variant: String,
        /// The first position.
        fen: String,
        /// The turns since, an open one last.
        turns: Vec<Turn>,
    },
    /// To `board`: printed as JSON.
    Board(Box<Board>),
    /// To `definition` and `builtin`: printed as its TOML in a JSON string, or as `none`.
    Definition(Option<Variant>),
    /// To `value`: `None` is `unknown`.
    Value(Option<Value>),
    /// To `values`: the legal actions that a table has values for, each with the mover's.
    Values(Vec<(Action, Value)>),
}

/// One reply. It prints as its text, which is one line but for `Diagram`, `Help` and `Perft`;
/// with `{:#}`, as under `CompactMoves`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Reply {
    /// `id name`
    Name(String),
    /// `id author`
    Author(String),
    /// `option`
    Option(OptionDeclaration),
    /// `uciok` or `ugiok`
    HandshakeOk(Dialect),
    /// `readyok`
    ReadyOk,
    /// `status`
    Status(Status),
    /// `legal`
    Legal(Vec<Action>),
    /// The answer to `d`.
    Diagram {
        /// The drawing, line by line.
        lines: Vec<String>,
        /// The position.
        fen: String,
    },
    /// `eval`, for each side.
    Eval(Vec<i32>),
    /// The answer to `help`.
    Help,
    /// `response`
    Response(Response),
    /// `info`, with a score.
    Info {
        /// `None` for a `go` that has no move to give.
        line: Option<Info>,
        /// For the mover's side, if the option `UCI_ShowWDL` is on.
        wdl: Option<[u16; 3]>,
        /// If the option `ShowChances` is on.
        chances: Option<Chances>,
    },
    /// `info string`
    Notice(Notice),
    /// `bestmove`
    BestMove {
        /// The rest of the turn, or `None` for `(none)`.
        turn: Option<Turn>,
        /// The turn expected next, if the option `Ponder` is on.
        ponder: Option<Turn>,
    },
    /// The answer to `go perft`.
    Perft {
        /// The count under each first action that was finished.
        counts: Vec<(Action, u128)>,
        /// `None` if it was stopped.
        total: Option<u128>,
    },
    /// `error`
    Error(Failure),
    /// `turn`: one of `legal turns`.
    Turn(Turn),
    /// `turns`: the end of `legal turns`, with their number, or `None` if it was stopped.
    TurnCount(Option<usize>),
    /// `review turn`
    TurnReview(TurnReview),
    /// `review accuracy`: the end of a review.
    Accuracy(Review),
    /// `reading`
    Reading(Box<Reading>),
    /// `entry`: a game of `readgames`, or a line of `readsuite`.
    Entry(Box<Entry>),
    /// `entries`: the end of those, with their number, or `None` if they were stopped.
    EntryCount(Option<usize>),
    /// `draft`
    Draft(Draft),
    /// `pgn`: the answer to `writegame`.
    Pgn(String),
}

/// A reply on its way to the client. It prints as the client asked for it, without a line ending.
#[derive(Clone, Debug)]
pub struct Message {
    /// What is said.
    pub reply: Reply,
    /// Whether turns are written as under `CompactMoves`.
    pub is_compact: bool,
}

/// Each command's form, and what it does.
const HELP: [(&str, &str); 30] = [
    ("newgame [variant]", "start a game; also 'new game'"),
    ("position <game>", "set up a game: [variant V] startpos|fen F [moves ...]"),
    ("read <text>", "make sense of a pasted game, and name the variants that it fits"),
    ("readgames <text>", "read each game of a file of PGN or of records"),
    ("readsuite <text>", "read each line of a suite, with its operations"),
    ("readdraft <fen>", "read a FEN that need not be legal"),
    ("writegame <json>", "write a game as PGN"),
    ("part <json string>", "send the start of a text that is too long for one line"),
    ("define <json string>", "load variants from the text of a file"),
    ("move <actions>", "play actions: c3e3, @b1, done, pass"),
    ("turn <actions>", "play exactly the rest of one turn"),
    ("act <actions>", "play no further than the end of the turn"),
    ("relocate <from> <to>|done", "move a jumped piece, or leave the rest"),
    ("undo [action] [n]", "take back turns, or actions"),
    ("status", "the position, the result and the legal actions"),
    ("legal [turns]", "the legal actions, or whole turns"),
    ("d", "draw the board"),
    ("eval", "what the position is worth to each side"),
    ("query <what>", "p1turn, gameover, result, reason, player, side, fen, variant, game, variants, board, ..."),
    ("go [limits]", "find the best turn: depth N, nodes N, movetime MS, mate N, infinite, ..."),
    ("go perft <depth>", "count sequences of actions"),
    ("review [limits]", "judge each turn of the game: from TURN, depth N, nodes N, movetime MS"),
    ("stop", "end the search"),
    ("ponderhit", "the turn being pondered was played"),
    ("uci, ugi", "name the engine and list its options"),
    ("setoption name N [value V]", "set an option"),
    ("ucinewgame, uginewgame", "as newgame, with no reply"),
    ("isready", "answer readyok"),
    ("debug on|off", "log each command to standard error"),
    ("help, quit", "list the commands; leave"),
];
