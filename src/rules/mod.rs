//! The rules of both games, their variants and their notation.
//!
//! [`GameState`] plays any [`Variant`] and keeps its history. For a search of your own, [`Game`]
//! offers the same rules on plain `Copy` positions.

mod action;
mod definition;
mod draws;
mod endings;
mod error;
mod game;
pub(crate) mod haneto;
pub(crate) mod hexachess;
mod history;
mod keys;
mod legal_turns;
mod movement;
mod moves;
pub(crate) mod notation;
mod occurrences;
mod outcome;
mod perft;
mod piece;
mod state;
mod symmetry;
mod variants;

#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;

pub use crate::hex::Cell;
pub use action::{Action, Turn};
pub(crate) use definition::{Definition, GameRules};
pub(crate) use draws::{DrawDetector, DrawRules};
pub(crate) use endings::{Endings, extended, quick_turns_first, random_ending, successors};
pub use error::{ActionError, Diagnosis, FenError, NotationError, VariantError};
pub(crate) use error::{HANETO_MOVES, Obstacle};
pub(crate) use game::Rules;
pub use game::{Game, Position};
pub use haneto::Haneto;
pub use hexachess::Hexachess;
pub(crate) use history::History;
pub use keys::mix;
pub use legal_turns::LegalTurns;
pub(crate) use movement::{Movement, Shapes};
pub use moves::Move;
pub(crate) use moves::{MAX_MOVES, MoveKind, MoveLine, MoveList};
pub use notation::Draft;
pub(crate) use occurrences::Occurrences;
pub use outcome::{Outcome, Reason};
pub(crate) use perft::divide;
pub(crate) use piece::MAX_SIDES;
pub use piece::{Piece, PieceKind, Player, Side, Team};
pub use state::GameState;
pub(crate) use state::{AnyHistory, with_history};
pub use variants::{Misfit, Outlook, Variant, Variants};
