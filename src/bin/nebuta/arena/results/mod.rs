//! What games come to: statistics, verdicts and reports.

mod archive;
mod evidence;
mod grids;
mod html;
mod listing;
mod namesakes;
mod ranking;
mod ratings;
mod scoresheet;
mod sprt;
mod standing;
mod summary;
mod text;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use nebuta::formats::FinishedGame;

pub use archive::{Archive, is_same_variant};
pub use grids::side_by_side;
pub use html::{LOCAL_BOARD, PAGE, page};
pub use scoresheet::Scoresheet;
pub use sprt::{Hypothesis, Sprt};
pub use standing::Standing;
pub use summary::Summary;

/// For use in memory only: an update may change it.
fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

/// Equal for games that began, went and ended alike, whoever played them.
fn fingerprint(game: &FinishedGame) -> u64 {
    hash((game.state.first_fen(), game.turns.iter().map(|played| &played.turn).collect::<Vec<_>>(), game.termination))
}
