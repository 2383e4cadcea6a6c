//! Many positions at a time, and whole games.

mod analyst;
mod entry;
mod finding;
mod in_order;
mod problem;
pub mod review_table;
mod score;
pub mod source;
mod suite;

pub use analyst::{Analyst, Foreign};
pub use suite::Suite;
