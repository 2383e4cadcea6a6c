//! What a client can say.

mod go;
mod parse;
mod print;
pub(super) mod words;

use super::{Notice, SetUp};
use crate::engine::{Limits, ReviewScope};
use crate::rules::{Action, Side};
pub(super) use parse::CommandKind;

/// The family of protocols that a client greets in. Both get the same engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// `uci`
    Uci,
    /// `ugi`
    Ugi,
}

/// What `query` asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Query {
    /// `p1turn` to `p6turn`: whether this side is to move.
    Turn(Side),
    /// `gameover`
    GameOver,
    /// `result`
    Result,
    /// `reason`
    Reason,
    /// `player`
    Player,
    /// `side`
    Side,
    /// `fen`
    Fen,
    /// `variant`
    Variant,
    /// `game`
    Game,
    /// `variants`
    Variants,
    /// `board`
    Board,
    /// `definition`
    Definition,
    /// `builtin`
    BuiltIn,
    /// `value`
    Value,
    /// `values`
    Values,
}

impl Query {
    const WORDS: [(Self, &str); 14] = [
        (Self::GameOver, "gameover"),
        (Self::Result, "result"),
        (Self::Reason, "reason"),
        (Self::Player, "player"),
        (Self::Side, "side"),
        (Self::Fen, "fen"),
        (Self::Variant, "variant"),
        (Self::Game, "game"),
        (Self::Variants, "variants"),
        (Self::Board, "board"),
        (Self::Definition, "definition"),
        (Self::BuiltIn, "builtin"),
        (Self::Value, "value"),
        (Self::Values, "values"),
    ];
}

/// One line of input, parsed but not yet checked against any position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Command {
    /// `uci` or `ugi`
    Handshake(Dialect),
    /// `isready`
    IsReady,
    /// `setoption`
    SetOption {
        /// Its words, with single spaces.
        name: String,
        /// The rest of the line after `value`, trimmed.
        value: Option<String>,
    },
    /// `ucinewgame` or `uginewgame`
    Reset(Dialect),
    /// `newgame`, perhaps with a variant.
    NewGame(Option<String>),
    /// `position`
    Position(SetUp),
    /// `move`
    Move(Vec<Action>),
    /// `turn`
    Turn(Vec<Action>),
    /// `relocate`
    Relocate(Vec<Action>),
    /// `undo`, with a number of turns.
    UndoTurns(usize),
    /// `undo action`, with a number of actions.
    UndoActions(usize),
    /// `status`
    Status,
    /// `legal`
    Legal,
    /// `d`
    Diagram,
    /// `eval`
    Eval,
    /// `help`
    Help,
    /// `query`
    Query(Query),
    /// `debug on` or `debug off`
    Debug(bool),
    /// `go`
    Go {
        /// What ends the search.
        limits: Box<Limits>,
        /// One for each word that was skipped.
        notices: Vec<Notice>,
    },
    /// `go perft`
    Perft {
        /// In actions.
        depth: u32,
        /// One for each word that was skipped.
        notices: Vec<Notice>,
    },
    /// `stop`
    Stop,
    /// `ponderhit`
    PonderHit,
    /// `quit`
    Quit,
    /// `act`
    Act(Vec<Action>),
    /// `legal turns`
    LegalTurns,
    /// `read`
    Read(String),
    /// `readgames`
    ReadGames(String),
    /// `readsuite`
    ReadSuite(String),
    /// `readdraft`
    ReadDraft(String),
    /// `writegame`, with a game as JSON.
    WriteGame(String),
    /// `part`: text that goes in front of that of the next of the five commands above.
    Part(String),
    /// `define`
    Define {
        /// The text of a variant file.
        toml: String,
        /// Whether it comes from a record, whose variant may be over at its start.
        is_recorded: bool,
    },
    /// `review`
    Review {
        /// What ends each search.
        limits: Box<Limits>,
        /// Which turns are judged.
        scope: ReviewScope,
    },
}

impl Command {
    /// `go` with these limits.
    pub fn go(limits: Limits) -> Self {
        Self::Go { limits: limits.into(), notices: Vec::new() }
    }

    /// `go perft` to this depth.
    pub fn perft(depth: u8) -> Self {
        Self::Perft { depth: depth.into(), notices: Vec::new() }
    }

    /// Whether it changes nothing, and so can be answered beside a search without limits.
    pub fn is_read_only(&self) -> bool {
        use Command::*;
        matches!(
            self,
            Handshake(_)
                | IsReady
                | Status
                | Legal
                | LegalTurns
                | Read(_)
                | ReadGames(_)
                | ReadSuite(_)
                | ReadDraft(_)
                | WriteGame(_)
                | Part(_)
                | Diagram
                | Eval
                | Help
                | Query(_)
                | Debug(_)
        )
    }
}
