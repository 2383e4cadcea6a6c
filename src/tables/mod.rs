//! Exact values of two-player Haneto: a [`Solver`] writes a table, and a [`Table`] reads one.
//!
//! ```
//! use nebuta::rules::{GameState, Variants};
//! use nebuta::tables::{Scope, Solver, Table, Value};
//!
//! let mut variants = Variants::built_in().clone();
//! let rules = "[tiny]\ngame = 'haneto'\nboard_side = 2\ncentre = 'b2 c2 b3'\n\
//!              seats = [{ cells = 'a1 b1' }, { cells = 'a2 c3' }]";
//! variants.load("tiny.toml", rules)?;
//! let (tiny, folder) = (variants.get("tiny")?, tempfile::tempdir()?);
//! Solver::new(tiny, Scope::All)?.run(&folder.path().join("tiny.table"), &mut |_| {})?;
//!
//! let table = Table::open(&folder.path().join("tiny.table"))?;
//! let game = GameState::from_fen(tiny, "Mb2,Mc2/Ma2,Mb3 2 -")?;
//! assert_eq!(table.value(&game)?, Some(Value::Loss(0)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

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
