//! The geometry of hexagonal boards: cells, directions and sets of cells.

mod cell;
mod set;

pub use cell::Cell;
pub(crate) use cell::Direction;
pub(crate) use set::CellSet;
