//! Games with their variations and comments, read and written as PGN. `docs/pgn.md` describes the format.

mod annotations;
mod finished;
mod movetext;
mod points;
mod read;
mod split;
mod tags;
mod tokens;
mod tree;
mod write;

use thiserror::Error;

pub use points::Points;
pub use read::PgnReader;
pub use split::is_pgn;
pub use tags::Tags;
pub use tree::{AnnotatedTurn, GameTree};

/// Why a game could not be read or written.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum PgnError {
    /// The input failed, and no more games come.
    #[error("it cannot be read: {0}")]
    Unreadable(#[from] std::io::Error),
    /// One game has a mistake. Those after it are still read.
    #[error("game {game}, line {line}: {cause}")]
    Mistake {
        /// The game's number in the input, from 1.
        game: usize,
        /// The line's number in the input, from 1.
        line: usize,
        /// What is wrong there.
        cause: String,
    },
    /// A tree that a program has built is no game.
    #[error("{0}")]
    Invalid(String),
}
