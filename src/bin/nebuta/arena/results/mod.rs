//! What games come to: statistics, verdicts and reports.

mod archive;
mod cast;
mod evidence;
mod grids;
mod html;
mod listing;
mod ranking;
mod ratings;
mod scoresheet;
mod sprt;
mod standing;
mod summary;
mod text;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

pub use archive::Archive;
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
