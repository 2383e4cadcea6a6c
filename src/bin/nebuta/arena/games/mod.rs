//! Which games a match has, playing them, and their records.

mod adjudication;
mod game;
mod openings;
mod record;
mod record_file;
mod referee;
mod replay;
mod schedule;
mod seatings;

pub use adjudication::Adjudication;
pub use game::{Game, Seat};
pub use openings::{BOOK, Openings};
pub use record::{Conditions, OpeningSource, Record, own_definition};
pub use record_file::{RECORDS, RecordFile, read_records};
pub use referee::Referee;
pub use replay::Replayer;
pub use schedule::{Schedule, Shard};
pub use seatings::Tournament;
