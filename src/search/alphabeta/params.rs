//! How much alpha-beta prunes and reduces. A margin of 100 is a pip, or a centre cell. What differs between the
//! games is in their [`AlphaBetaParams`].

use crate::search::heuristics::AlphaBetaParams;
use crate::search::value::Depth;

/// The sweep of the root's other turns takes one node in so many.
pub(super) const SWEEP_DIVISOR: u64 = 16;

pub(super) const ASPIRATION_MIN_DEPTH: Depth = 4;
pub(super) const ASPIRATION_DELTA: i32 = 15;

/// Reverse futility pruning.
pub(super) const RFP_MAX_DEPTH: Depth = 6;
pub(super) const NULL_MOVE_MIN_DEPTH: Depth = 3;
/// Internal iterative reduction.
pub(super) const IIR_MIN_DEPTH: Depth = 3;
pub(super) const SEE_PRUNING_MAX_DEPTH: Depth = 3;
const FUTILITY_MAX_DEPTH: Depth = 4;

/// Reductions are fractional: their parts are added up in these units, and then rounded down to whole turns.
const LMR_TURN: i32 = 1024;
/// So much history spares a late move one turn of its reduction.
const LMR_HISTORY_PER_TURN: i32 = 4096;
const LMR_BASE: i32 = 700;
/// A root move is reduced so much less than another.
const ROOT_LMR_RELIEF: Depth = 2;
/// No root move is reduced below this depth.
const ROOT_LMR_MIN_DEPTH: Depth = 2;

/// After so many captures, quiescence tries only recaptures.
pub(super) const RECAPTURE_DEPTH: Depth = 10;
/// And so does a node that has tried so many. Where armies are mixed, all orders of the captures would be millions.
pub(super) const QUIESCENCE_MOVES: u32 = 2;

pub(super) fn null_move_reduction(depth: Depth) -> Depth {
    3 + depth / 4
}

/// Grows with the logarithms of the depth and of the move's number, and shrinks with its `history`.
pub(super) fn late_move_reduction(game: &AlphaBetaParams, depth: Depth, move_number: i32, history: i32) -> Depth {
    // Sixteen times the binary logarithm, nearly.
    let log = |number: i32| ((number.max(1) as f32).to_bits() >> 19) as i32 - (127 << 4);
    let lateness = LMR_TURN * (log(depth) * log(move_number) + LMR_BASE) / game.lmr_divisor;
    (lateness - LMR_TURN * history / LMR_HISTORY_PER_TURN).div_euclid(LMR_TURN)
}

pub(super) fn root_reduction(game: &AlphaBetaParams, depth: Depth, move_number: i32) -> Depth {
    (late_move_reduction(game, depth, move_number, 0) - ROOT_LMR_RELIEF).min(depth - ROOT_LMR_MIN_DEPTH)
}

/// Late move pruning: after so many moves the quiet ones are skipped.
pub(super) fn lmp_threshold(game: &AlphaBetaParams, depth: Depth) -> i32 {
    game.lmp_base + game.lmp_per_depth_squared * depth * depth
}

/// Futility pruning: whether no quiet move can make up the `deficit` of the static evaluation below alpha.
pub(super) fn is_futile(game: &AlphaBetaParams, depth: Depth, deficit: i32) -> bool {
    depth <= FUTILITY_MAX_DEPTH && deficit >= game.futility_margin * (1 + depth)
}

/// How many of a node's likely relocations are tried.
pub(super) fn likely_relocations(depth: Depth) -> i32 {
    2 + 3 * depth / 2
}

/// How many of the others: none at depth 1.
pub(super) fn unlikely_relocations(depth: Depth) -> i32 {
    6 * (depth - 1) * (depth - 1)
}

/// A node with no more relocations than this tries them all before it loses.
pub(super) fn relocations_before_loss(depth: Depth) -> i32 {
    16 + 10 * depth
}

pub(super) fn unlikely_relocation_reduction(depth: Depth) -> Depth {
    2 + depth / 4
}
