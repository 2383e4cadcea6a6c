//! Games and positions as files hold them. Each format is parsed and written here alone.

mod epd;
mod forfeit;

pub use epd::{Epd, EpdError, MAX_PERFT_DEPTH, SetUp};
pub use forfeit::{Forfeit, ForfeitReason};
