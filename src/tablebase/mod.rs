//! Tablebases of two-player Haneto: the index, the file, probing and the solver. The manual calls one a table, and
//! [`crate::tables`] exports the public part under that name.

mod distance;
mod error;
mod file;
mod grid;
mod index;
mod material;
mod orbits;
mod parallel;
mod prober;
mod sample;
mod solver;
mod subsets;
mod table;
mod value;
mod verify;

#[cfg(test)]
mod tests;

pub(crate) use distance::{Allowance, Bounds, DistanceSearch, horizons};
pub use error::TableError;
pub use file::Tally;
pub use material::Scope;
pub(crate) use prober::Prober;
pub use solver::{Progress, Solver};
pub use table::Table;
pub use value::Value;
