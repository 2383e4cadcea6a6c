//! What the evaluation sees of a position.

use crate::rules::{MAX_SIDES, Position, Rules};

pub(crate) const INPUT_WORDS: usize = 24;
pub(crate) const TERMS: usize = 8;

/// What the network sees, a bit for each input.
pub(crate) type Inputs = [u64; INPUT_WORDS];
/// For each side, the counts that the hand-written evaluation weighs.
pub(crate) type Terms = [[i32; TERMS]; MAX_SIDES];

/// A game whose positions can be judged.
pub(crate) trait Evaluate: Rules {
    /// The words of [`Inputs`] that the game uses.
    const USED_WORDS: usize;

    /// Whether pieces can leave the game, so that a side that could win at the start no longer can.
    const LOSES_PIECES: bool;

    /// What is worth keeping from one position to the next.
    type Cache: Default;

    /// Players are numbered from the one to move.
    fn inputs(&self, position: &Position<Self>, cache: &mut Self::Cache) -> Inputs;

    fn terms(&self, position: &Position<Self>) -> Terms;

    /// The input that `input` becomes when every cell goes to its `image`.
    #[cfg(any(test, feature = "train"))]
    fn moved_input(input: usize, image: impl Fn(crate::hex::Cell) -> crate::hex::Cell) -> Option<usize>;
}

/// Thermometer encoding: a count as so many of `width` bits, so that near counts share most of their inputs.
#[inline(always)]
pub(super) fn thermometer(count: u32, width: u32) -> u64 {
    (1 << count.min(width)) - 1
}

/// The eighths of the quiet limit that have passed.
#[inline(always)]
pub(super) fn quiet_thermometer<G: Rules>(game: &G, position: &Position<G>) -> u64 {
    thermometer(position.quiet.saturating_mul(8).checked_div(game.definition().draws.quiet_limit).unwrap_or(0), 7)
}
