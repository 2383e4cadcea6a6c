//! Games and positions as files hold them. Each format is parsed and written here alone.

mod forfeit;

pub use forfeit::{Forfeit, ForfeitReason};
