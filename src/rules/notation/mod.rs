//! Reads cells, actions and FENs, and writes FENs.

mod actions;
mod draft;
mod fen;

pub(crate) use actions::{action, actions, placed_piece};
pub use draft::Draft;
pub(crate) use fen::FenFields;
pub(super) use fen::{fen_count, list_items};
pub(crate) use fen::{read_fen, write_fen};
