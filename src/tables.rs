//! Exact values of two-player Haneto. Those of `haneto` itself are built in:
//!
//! ```
//! use nebuta::rules::GameState;
//! use nebuta::tables::{Table, Value};
//!
//! let table = Table::built_in()?;
//! assert_eq!(table.value(&GameState::new(table.variant()))?, Some(Value::Draw));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! For another board, a [`Solver`] writes a table, and a [`Table`] reads it:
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

pub use crate::tablebase::{Progress, Scope, Solver, Table, TableError, Tally, Value};
