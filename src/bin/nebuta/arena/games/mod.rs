//! Which games a match has, playing them, and their file of records.

mod adjudication;
mod game;
mod openings;
mod record_file;
mod referee;
mod round_robin;
mod schedule;
mod seatings;
mod settings;

pub use adjudication::Adjudication;
pub use game::{Game, Seat};
pub use openings::{BOOK, Openings};
pub use record_file::{RECORDS, RecordFile, read_records};
pub use referee::Referee;
pub use schedule::{Length, Schedule, Shard};
#[cfg(test)]
pub use seatings::Seatings;
pub use seatings::Tournament;
pub use settings::{MatchSettings, OpeningSource, Record, Withdrawal};
