//! Tablebases of two-player Haneto: the file, probing, the solver and the built-in table. The manual calls one a table, and
//! [`crate::tables`] exports the public part under that name.

mod built_in;
mod checked;
mod dense_file;
mod distance;
mod error;
mod file;
mod grid;
mod index;
mod keys;
mod lookup;
mod losses;
mod material;
mod orbits;
mod parallel;
mod prober;
mod sample;
mod slices;
mod solver;
mod subsets;
mod table;
mod value;
mod verify;

#[cfg(test)]
mod tests;

pub(crate) use distance::{Allowance, Bounds, DistanceSearch, horizons};
pub use error::TableError;
pub use material::Scope;
pub(crate) use prober::Prober;
pub use solver::{Progress, Solver};
pub use table::Table;
pub use value::{Tally, Value};
