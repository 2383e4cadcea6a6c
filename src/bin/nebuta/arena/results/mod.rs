//! What games come to: statistics, verdicts and reports.

mod archive;
mod evidence;
mod html;
mod listing;
mod ratings;
mod sprt;
mod statistics;
mod summary;
mod tables;
mod tally;
mod text;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

pub use archive::Archive;
pub use html::page;
pub use sprt::{Sprt, Verdict};
pub use summary::{Standing, Summary};
pub use tables::side_by_side;
pub use tally::Tally;

/// For use in memory only: an update may change it.
fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}
