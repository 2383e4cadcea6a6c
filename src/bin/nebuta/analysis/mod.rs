//! Many positions at a time, and whole games.

mod entry;
mod game;
mod in_order;
mod scoreboard;
mod searcher;
mod suite;
mod test_case;
mod test_result;

pub use game::{GameToReview, games_in};
pub use searcher::{ExternalEngine, Searcher};
pub use suite::Suite;
