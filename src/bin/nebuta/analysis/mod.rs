//! Many positions at a time, and whole games.

mod analyst;
mod entry;
mod exercise;
mod finding;
mod game;
mod in_order;
mod scoreboard;
mod suite;

pub use analyst::{Analyst, Foreign};
pub use game::game_in;
pub use suite::Suite;
