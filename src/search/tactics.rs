//! What the search needs to know about one game beyond its rules.

use crate::eval::Evaluate;
use crate::rules::{Move, Position};

/// Which relocations to offer. Every other move is likely.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Breadth {
    /// A few targets that are likely to be good, and `done`.
    Likely,
    /// All the others.
    Unlikely,
}

/// How hard the search for two sides prunes one game. A margin of 100 is a pip, or a centre cell.
pub(crate) struct Selectivity {
    /// A node is given up if it stands so far above beta for each turn of depth.
    pub reverse_futility_a_turn: i32,
    /// So many moves are tried before quiet ones are skipped, and more with the square of the depth.
    pub fewest_tried: i32,
    pub tried_a_square: i32,
    /// The larger, the less a late move is reduced.
    pub reduction_divisor: i32,
    /// No late move is reduced below this depth.
    pub least_reduced_depth: i32,
}

pub(crate) trait Tactics: Evaluate {
    const SELECTIVITY: Selectivity;

    /// Whether a position is judged only after its captures have been played out.
    const HAS_CAPTURES: bool;

    /// How soon the search among many sides stops counting a turn that has proved worse than another.
    const STRICTNESS: f32 = 0.0;

    /// Every capture, with how promising it looks.
    fn for_each_capture(&self, _position: &Position<Self>, _visit: impl FnMut(Move, i32)) {}

    /// The moves that capture nothing, and put a piece where a cheaper one can take it.
    fn for_each_gift(&self, _position: &Position<Self>, _visit: impl FnMut(Move)) {}

    /// The other moves, with how promising each looks. With the captures and gifts there is at least one.
    fn for_each_quiet(&self, position: &Position<Self>, breadth: Breadth, visit: impl FnMut(Move, i32));

    /// What a move captures; 0 if nothing.
    fn gain(&self, _position: &Position<Self>, _legal: Move) -> i32 {
        0
    }

    /// Whether the mover comes off worse when both sides go on capturing on the move's target.
    fn loses_exchange(&self, _position: &Position<Self>, _legal: Move) -> bool {
        false
    }

    /// Whether a move that captures nothing is too sharp to be cut short.
    fn is_sharp(&self, _position: &Position<Self>, _legal: Move) -> bool {
        false
    }

    /// How widely the search among many sides looks: PUCT's constant, as a part of the point.
    fn curiosity(&self) -> f32;

    /// Among many sides: whether a side can win only if its rivals err.
    fn needs_mistakes(&self) -> bool {
        false
    }

    /// Moves of one class share their history. Below [`MOVE_CLASSES`].
    fn move_class(&self, position: &Position<Self>, legal: Move) -> usize;
}

pub(super) const MOVE_CLASSES: usize = 9;
