//! Why a command failed.

use std::fmt;

use thiserror::Error;

use crate::engine::ResourceError;
use crate::formats::{EpdError, PgnError};
use crate::rules::{ActionError, Diagnosis, FenError, NotationError, Obstacle, VariantError};
use crate::text::{cut, escaped, quoted};

const MAX_CAUSE_LENGTH: usize = 400;

/// The kind of a failure. It prints as the word after `error`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorCode {
    /// The first word is no command.
    UnknownCommand,
    /// A word is missing, malformed or too many.
    Syntax,
    /// No variant has that name.
    UnknownVariant,
    /// The FEN was refused.
    BadPosition,
    /// A well-formed action is not legal.
    IllegalMove,
    /// An action came after the end of the game.
    GameOver,
    /// Fewer turns or actions have been played.
    NothingToUndo,
    /// No option has that name, or it does not take that value.
    BadOption,
    /// `go` came after a failed `position` or choice of variant.
    NoPosition,
    /// Something is too large.
    Limit,
    /// The text holds no game.
    NoGame,
    /// The variants of `define` were refused.
    BadVariant,
    /// A PGN, a record or a game in JSON has a mistake.
    BadGame,
}

impl ErrorCode {
    pub(super) const WORDS: [(Self, &str); 13] = [
        (Self::UnknownCommand, "unknown-command"),
        (Self::Syntax, "syntax"),
        (Self::UnknownVariant, "unknown-variant"),
        (Self::BadPosition, "bad-position"),
        (Self::IllegalMove, "illegal-move"),
        (Self::GameOver, "game-over"),
        (Self::NothingToUndo, "nothing-to-undo"),
        (Self::BadOption, "bad-option"),
        (Self::NoPosition, "no-position"),
        (Self::Limit, "limit"),
        (Self::NoGame, "no-game"),
        (Self::BadVariant, "bad-variant"),
        (Self::BadGame, "bad-game"),
    ];

    pub(super) fn because(self, message: impl fmt::Display) -> Failure {
        let message = message.to_string();
        Failure { code: self, detail: message.clone(), message, refusal: None, diagnosis: None }
    }
}

impl fmt::Display for ErrorCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::WORDS[*self as usize].1)
    }
}

/// A command that failed, and so changed nothing. It prints as its code and its message.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("{code} {message}")]
#[non_exhaustive]
pub struct Failure {
    /// The kind, for programs.
    pub code: ErrorCode,
    /// The cause in one line, for people.
    pub message: String,
    /// The cause alone, without the action's place or advice, for a client's own sentence.
    pub detail: String,
    /// The action that the rules refused, if that is the cause.
    pub refusal: Option<ActionError>,
    /// For a refused action, FEN or variant's name: the cause as typed values.
    pub diagnosis: Option<Box<Diagnosis>>,
}

impl From<ActionError> for Failure {
    fn from(error: ActionError) -> Self {
        let code = match error.obstacle {
            Obstacle::GameOver => ErrorCode::GameOver,
            Obstacle::GameFull(_) => ErrorCode::Limit,
            _ => ErrorCode::IllegalMove,
        };
        let diagnosis = Some(error.diagnosis().into());
        Self { detail: error.obstacle.to_string(), refusal: Some(error), diagnosis, ..code.because(error) }
    }
}

impl From<VariantError> for Failure {
    fn from(error: VariantError) -> Self {
        match &error {
            VariantError::Unknown(name) => Self {
                detail: format!("there is no variant {}", quoted(name)),
                diagnosis: Some(Diagnosis::of("no-such-variant").word(name).into()),
                ..ErrorCode::UnknownVariant.because(&error)
            },
            _ => ErrorCode::BadVariant.because(error),
        }
    }
}

impl From<FenError> for Failure {
    fn from(error: FenError) -> Self {
        let code = if error.is_word_too_many() { ErrorCode::Syntax } else { ErrorCode::BadPosition };
        Self { diagnosis: Some(error.diagnosis().into()), ..code.because(error) }
    }
}

impl From<EpdError> for Failure {
    fn from(error: EpdError) -> Self {
        match error {
            EpdError::NoGame(cause) => ErrorCode::NoGame.because(cause),
            EpdError::Syntax(cause) => ErrorCode::Syntax.because(cause),
        }
    }
}

/// The JSON parser's messages repeat any amount of their input.
pub(super) fn bad_game(cause: impl fmt::Display) -> Failure {
    ErrorCode::BadGame.because(escaped(cut(&cause.to_string(), MAX_CAUSE_LENGTH)))
}

impl From<PgnError> for Failure {
    fn from(error: PgnError) -> Self {
        bad_game(error)
    }
}

impl From<NotationError> for Failure {
    fn from(error: NotationError) -> Self {
        ErrorCode::Syntax.because(error)
    }
}

impl From<ResourceError> for Failure {
    fn from(error: ResourceError) -> Self {
        ErrorCode::Limit.because(error)
    }
}
