//! Which games a match has, playing them, and their records.

mod openings;
mod record;
mod record_file;
mod referee;
mod replay;
mod schedule;
mod seatings;

pub use openings::Openings;
pub use record::{Conditions, OpeningSource, Record, own_definition};
pub use record_file::{RecordFile, read_records};
pub use referee::Table;
pub use replay::Replayer;
pub use schedule::{Schedule, Shard};
pub use seatings::Tournament;
