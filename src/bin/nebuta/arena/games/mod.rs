//! Which games a match has, playing them, and their files.

mod adjudication;
mod game;
mod openings;
mod pgn_file;
mod record_file;
mod referee;
mod round_robin;
mod schedule;
mod seatings;
mod settings;
mod stored_games;

pub use adjudication::Adjudication;
pub use game::{Game, Seat};
pub use openings::{BOOK, Openings};
pub use pgn_file::{OPENING_TAG, PgnFile, today, tree_of};
pub use record_file::{RECORDS, RecordFile};
pub use referee::Referee;
pub use schedule::{Length, Schedule, Shard};
#[cfg(test)]
pub use seatings::Seatings;
pub use seatings::Tournament;
pub use settings::{MatchSettings, OpeningSource, Record, Withdrawal};
pub use stored_games::{PgnGame, StoredGame, stored_games};
