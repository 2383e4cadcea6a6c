//! Finds the best turn. Only `haneto` and `hexachess` here know a game by name.

mod budget;
mod context;
mod crew;
mod deepening;
mod haneto;
mod hexachess;
mod limits;
mod many_sided;
mod ordering;
mod picker;
mod problem;
mod prover;
mod ranking;
mod report;
mod root;
mod skill;
mod tactics;
mod task;
mod transpositions;
mod tree;
mod two_sided;
mod value;

#[cfg(test)]
mod tests;

pub(crate) use budget::Signals;
pub use limits::{Limits, Options};
pub use report::{Best, Info, Score};
#[cfg(any(test, feature = "train"))]
pub(crate) use tactics::Breadth;
pub(crate) use tactics::Tactics;
pub(crate) use task::{Memory, Task};
pub(crate) use transpositions::Transpositions;
