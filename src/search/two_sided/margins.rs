//! How much the search for two sides prunes and reduces. A margin of 100 is a pip, or a centre cell.
//! What differs between the games is in their [`Selectivity`].

use crate::search::tactics::Selectivity;
use crate::search::value::Depth;

/// From this depth the root's first window lies this far to either side of the last value.
pub(super) const ASPIRATION_DEPTH: Depth = 4;
pub(super) const ASPIRATION_MARGIN: i32 = 25;

/// Quiescence skips a capture that leaves it this far below alpha.
pub(super) const DELTA: i32 = 120;
/// After so many captures it tries only recaptures.
pub(super) const CAPTURE_DEPTH: Depth = 6;

/// Up to this depth a node is given up if it stands far above beta.
pub(super) const REVERSE_FUTILITY_DEPTH: Depth = 6;

pub(super) const NULL_MOVE_DEPTH: Depth = 3;
/// From this depth a node with no stored move is searched a turn less deep.
pub(super) const UNHINTED_DEPTH: Depth = 5;
/// Up to this depth a quiet move that loses the exchange is skipped.
pub(super) const EXCHANGE_DEPTH: Depth = 3;

/// No turn of the root's is reduced below this depth.
pub(super) const LEAST_ROOT_DEPTH: Depth = 2;
/// So much history spares a late move one turn of its reduction.
pub(super) const HISTORY_A_TURN: i32 = 4096;

pub(super) fn null_move_reduction(depth: Depth) -> Depth {
    2 + depth / 4
}

/// Grows with the logarithms of the depth and of the moves already tried.
pub(super) fn late_move_reduction(game: &Selectivity, depth: Depth, tried: i32) -> Depth {
    // Sixteen times the binary logarithm, nearly.
    let log = |number: i32| ((number.max(1) as f32).to_bits() >> 19) as i32 - (127 << 4);
    (log(depth) * log(tried) + 700) / game.reduction_divisor
}

/// Whether the quiet moves that are left are too late, or too small to make up `deficit`.
pub(super) fn is_futile(game: &Selectivity, depth: Depth, tried: i32, deficit: i32) -> bool {
    tried >= game.fewest_tried + game.tried_a_square * depth * depth || depth <= 4 && deficit >= 110 + 70 * depth
}

/// How many of a node's likely relocations are tried.
pub(super) fn likely_relocations(depth: Depth) -> i32 {
    1 + depth
}

/// How many of the others: none at depth 1.
pub(super) fn unlikely_relocations(depth: Depth) -> i32 {
    6 * (depth - 1) * (depth - 1)
}

/// A node with no more relocations than this tries them all before it loses.
pub(super) fn desperate_relocations(depth: Depth) -> i32 {
    16 + 10 * depth
}

pub(super) fn unlikely_reduction(depth: Depth) -> Depth {
    2 + depth / 4
}
