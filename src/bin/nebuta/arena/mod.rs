//! Matches between engines: processes, clocks, games, records and statistics.

mod children;
mod clock;
mod contestant;
mod entrant;
mod html;
mod openings;
mod progress;
mod record;
mod record_file;
mod referee;
mod runner;
mod schedule;
mod sprt;
mod statistics;
mod summary;
mod tally;

pub use entrant::entrants;
pub use html::page;
pub use openings::Openings;
pub use record::{Conditions, Record, Replayer, own_definition};
pub use record_file::read_records;
pub use runner::Match;
pub use schedule::{Schedule, Shard};
pub use sprt::{Sprt, Verdict};
pub use summary::Summary;
pub use tally::Tally;

/// Splits a word such as `elo0=5`.
fn key_and_value(word: &str) -> anyhow::Result<(&str, &str)> {
    word.split_once('=').ok_or_else(|| anyhow::anyhow!("'{word}' is not of the form key=value"))
}
