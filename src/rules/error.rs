//! What the rules refuse, and why.

use thiserror::Error;

use super::{Action, Movement, PieceKind, Player, Team};
use crate::hex::Cell;
use crate::text::{quoted, shortened};

/// A refusal as typed values, from which a program can word a sentence of its own. `protocol.md` says which
/// values each cause has.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnosis {
    /// A word such as `occupied`.
    pub cause: &'static str,
    /// The cell at fault.
    pub cell: Option<Cell>,
    /// The kind of piece at fault.
    pub piece: Option<PieceKind>,
    /// The team at fault.
    pub team: Option<Team>,
    /// The player at fault, or the owner of a piece.
    pub player: Option<Player>,
    /// The number that the variant allows or requires.
    pub limit: Option<usize>,
    /// The text that could not be read, cut to 40 characters.
    pub word: Option<String>,
}

impl Diagnosis {
    pub(crate) fn of(cause: &'static str) -> Self {
        Self { cause, ..Self::default() }
    }

    fn cell(self, cell: Cell) -> Self {
        Self { cell: Some(cell), ..self }
    }

    fn piece(self, kind: PieceKind) -> Self {
        Self { piece: Some(kind), ..self }
    }

    fn team(self, team: Team) -> Self {
        Self { team: Some(team), ..self }
    }

    fn player(self, player: Player) -> Self {
        Self { player: Some(player), ..self }
    }

    fn limit(self, limit: usize) -> Self {
        Self { limit: Some(limit), ..self }
    }

    pub(crate) fn word(self, word: &str) -> Self {
        Self { word: Some(shortened(word).into()), ..self }
    }
}

/// Text that is no cell, action or turn.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum NotationError {
    /// This word is no cell.
    #[error("{} is no cell; a cell is a letter and a number, as in c3", quoted(.0))]
    Cell(String),
    /// A word in a list of actions is none.
    #[error("action {place} {} is no action; write c3e3, @b1, done or pass", quoted(.word))]
    Action {
        /// The word, as far as the next space or comma.
        word: String,
        /// Its place in the list, from 1.
        place: usize,
    },
}

/// Why a position does not allow an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub(crate) enum Obstacle {
    #[error("no such cell: {0} is not on this board")]
    NoSuchCell(Cell),
    #[error("not your piece: there is no piece on {0}")]
    NoPiece(Cell),
    #[error("not your piece: the one on {0} is player {1}'s")]
    NotYourPiece(Cell, Player),
    #[error("{0} is occupied")]
    Occupied(Cell),
    #[error("blocked by the piece on {0}")]
    BlockedByPiece(Cell),
    #[error("blocked by the hole at {0}")]
    BlockedByHole(Cell),
    #[error("not that piece's move: a {} {HANETO_MOVES}", .0.name())]
    NoStepOrJump(PieceKind),
    #[error("not that piece's move: a {} {}", .0.name(), .1)]
    NoLeapOrSlide(PieceKind, Movement),
    #[error("not jumped, or already relocated: the piece on {0}; a relocation is open (say done to end it)")]
    NotJumped(Cell),
    #[error("a relocation is open (say done to end it)")]
    RelocationOpen,
    #[error("not jumped: no relocation is open")]
    NoRelocation,
    #[error("not your piece: you have no captain in hand that starts on {0}")]
    NoCaptainFor(Cell),
    #[error("you may pass only when nothing else is legal")]
    MustMove,
    #[error("the turn has already ended")]
    TurnEnded,
    #[error("the turn is unfinished: a relocation is open (say done to end it)")]
    TurnUnfinished,
    #[error("a turn has at least one action, and giving none is no pass")]
    EmptyTurn,
    #[error("the game is over")]
    GameOver,
    #[error("a game holds at most {0} actions")]
    GameFull(usize),
}

pub(crate) const HANETO_MOVES: &str = "steps to a neighbour, or jumps straight over an unbroken row of pieces";

/// A list of actions that could not be played. The message says why in a player's words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[error("action {place} '{action}': {obstacle}")]
pub struct ActionError {
    pub(crate) place: usize,
    pub(crate) action: Action,
    pub(crate) obstacle: Obstacle,
}

impl ActionError {
    /// The place of the refused action in its list, from 1.
    pub fn place(&self) -> usize {
        self.place
    }

    /// The refused action.
    pub fn action(&self) -> Action {
        self.action
    }

    /// The cause as a word for programs, such as `occupied`; `protocol.md` lists them.
    pub fn cause(&self) -> &'static str {
        self.diagnosis().cause
    }

    /// The cause, with the cell and the like that it concerns.
    pub fn diagnosis(&self) -> Diagnosis {
        let of = Diagnosis::of;
        match self.obstacle {
            Obstacle::NoSuchCell(cell) => of("no-such-cell").cell(cell),
            Obstacle::NoPiece(cell) => of("no-piece").cell(cell),
            Obstacle::NotYourPiece(cell, owner) => of("not-your-piece").cell(cell).player(owner),
            Obstacle::Occupied(cell) => of("occupied").cell(cell),
            Obstacle::BlockedByPiece(cell) => of("blocked-by-piece").cell(cell),
            Obstacle::BlockedByHole(cell) => of("blocked-by-hole").cell(cell),
            Obstacle::NoStepOrJump(kind) | Obstacle::NoLeapOrSlide(kind, _) => of("not-its-move").piece(kind),
            Obstacle::NotJumped(cell) => of("not-jumped").cell(cell),
            Obstacle::RelocationOpen => of("relocation-open"),
            Obstacle::NoRelocation => of("no-relocation"),
            Obstacle::NoCaptainFor(cell) => of("no-captain").cell(cell),
            Obstacle::MustMove => of("must-move"),
            Obstacle::TurnEnded => of("turn-ended"),
            Obstacle::TurnUnfinished => of("turn-unfinished"),
            Obstacle::EmptyTurn => of("empty-turn"),
            Obstacle::GameOver => of("game-over"),
            Obstacle::GameFull(limit) => of("game-full").limit(limit),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub(crate) enum FenFault {
    #[error("a FEN needs its pieces, the player to move and a third field, and this one has {0} of the three")]
    TooFewFields(usize),
    #[error("{} is a word too many: a FEN has five fields", quoted(.0))]
    ExtraField(String),
    #[error("wrong number of teams: {found}, where this variant has {expected}")]
    TeamCount { found: usize, expected: usize },
    #[error("wrong number of pip counts: {found}, where this variant has {expected} players")]
    PipCounts { found: usize, expected: usize },
    #[error("{} is no piece; a piece is a letter and a cell, as in Mb1 or Ra3", quoted(.0))]
    Piece(String),
    #[error("'{}{}' is a piece of the other game", .0.letter(), .1)]
    OtherGame(PieceKind, Cell),
    #[error(transparent)]
    Cell(NotationError),
    #[error("the cell '{0}' is not on the board")]
    OffBoard(Cell),
    #[error("the cell '{0}' is used twice")]
    UsedTwice(Cell),
    #[error("team {0} has more {kind}s than the {2} that it starts with", kind = .1.name())]
    TooMany(Team, PieceKind, usize),
    #[error("team {0} needs both its members")]
    MissingMember(Team),
    #[error("the cell to relocate '{0}' is empty")]
    RelocateEmpty(Cell),
    #[error("the cell to relocate '{0}' is named twice")]
    RelocateTwice(Cell),
    #[error("more cells to relocate than the {0} that one jump can pass")]
    RelocateTooMany(usize),
    #[error("the count {} is no whole number below 2147483648", quoted(.0))]
    Count(String),
    #[error("the player to move {} does not exist: there are {} players", quoted(.0), .1)]
    NoSuchPlayer(String, usize),
    #[error("player {0} is to move but has no piece")]
    MoverWithoutPieces(Player),
    #[error("two players have the winning pips")]
    TwoWinners,
}

/// A FEN that the variant does not accept. The message names the cause.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error(transparent)]
pub struct FenError(pub(crate) FenFault);

impl FenError {
    pub(crate) const FULL_PROGRESS: usize = 4;

    /// The cause, with the cell and the like that it concerns.
    pub fn diagnosis(&self) -> Diagnosis {
        let of = Diagnosis::of;
        match self.0 {
            FenFault::TooFewFields(_) => of("too-few-fields"),
            FenFault::ExtraField(ref word) => of("too-many-fields").word(word),
            FenFault::TeamCount { expected, .. } => of("team-count").limit(expected),
            FenFault::PipCounts { expected, .. } => of("pip-counts").limit(expected),
            FenFault::Piece(ref word) => of("bad-piece").word(word),
            FenFault::OtherGame(kind, cell) => of("other-game").piece(kind).cell(cell),
            FenFault::Cell(NotationError::Cell(ref word) | NotationError::Action { ref word, .. }) => {
                of("bad-cell").word(word)
            }
            FenFault::OffBoard(cell) => of("no-such-cell").cell(cell),
            FenFault::UsedTwice(cell) => of("cell-used-twice").cell(cell),
            FenFault::TooMany(team, kind, limit) => of("too-many-pieces").team(team).piece(kind).limit(limit),
            FenFault::MissingMember(team) => of("missing-member").team(team),
            FenFault::RelocateEmpty(cell) => of("jumped-empty").cell(cell),
            FenFault::RelocateTwice(cell) => of("jumped-twice").cell(cell),
            FenFault::RelocateTooMany(limit) => of("too-many-jumped").limit(limit),
            FenFault::Count(ref word) => of("bad-count").word(word),
            FenFault::NoSuchPlayer(ref word, players) => of("no-such-player").word(word).limit(players),
            FenFault::MoverWithoutPieces(player) => of("mover-has-no-piece").player(player),
            FenFault::TwoWinners => of("two-winners"),
        }
    }

    /// How far the reading came, and so how near the FEN is to being one of the variant's.
    pub(crate) fn progress(&self) -> usize {
        match self.0 {
            FenFault::TeamCount { .. } => 0,
            FenFault::OtherGame(..) => 1,
            FenFault::Piece(_) | FenFault::OffBoard(_) | FenFault::UsedTwice(_) | FenFault::TooMany(..) => 2,
            FenFault::NoSuchPlayer(..) => 3,
            _ => Self::FULL_PROGRESS,
        }
    }

    pub(crate) fn is_word_too_many(&self) -> bool {
        matches!(self.0, FenFault::ExtraField(_))
    }
}

/// A variant that is unknown, or a file of variants that was refused.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum VariantError {
    /// No variant has this name.
    #[error("there is no variant {}; 'query variants' or 'nebuta variants' lists them", quoted(.0))]
    Unknown(String),
    /// The file could not be read.
    #[error("{file}: {cause}")]
    Unreadable {
        /// The file's path.
        file: String,
        /// What went wrong.
        cause: String,
    },
    /// The file has a mistake.
    #[error("{file}, line {line}: {cause}")]
    Mistake {
        /// The file's path.
        file: String,
        /// The line of the mistake, from 1.
        line: usize,
        /// What is wrong there.
        cause: String,
    },
}
