//! What earlier cutoffs say about which moves to try first.

use super::tactics::MOVE_CLASSES;
use super::value::{Depth, MAX_HEIGHT};
use crate::rules::Move;

const MAX_HISTORY: i32 = 8192;
/// A move's two cells.
const CELL_PAIRS: usize = 1 << 14;

fn cell_pair(of: Move) -> usize {
    usize::from(of.0) % CELL_PAIRS
}

pub(super) struct Ordering {
    history: Vec<i16>,
    /// The move that last refuted each move.
    counters: Vec<Move>,
    /// The move that last cut off at each height.
    pub killers: [Move; MAX_HEIGHT + 2],
}

impl Ordering {
    pub fn new() -> Self {
        Self {
            history: vec![0; MOVE_CLASSES * CELL_PAIRS],
            counters: vec![Move::NONE; CELL_PAIRS],
            killers: [Move::NONE; MAX_HEIGHT + 2],
        }
    }

    #[inline]
    pub fn history(&self, class: usize, quiet: Move) -> i32 {
        self.history[class * CELL_PAIRS + cell_pair(quiet)].into()
    }

    #[inline]
    pub fn counter(&self, previous: Move) -> Move {
        self.counters[cell_pair(previous)]
    }

    pub fn note_refutation(&mut self, height: usize, previous: Move, quiet: Move) {
        self.killers[height] = quiet;
        self.counters[cell_pair(previous)] = quiet;
    }

    /// The nearer a score is to its bound, the less it moves towards it.
    #[inline]
    pub fn note_trial(&mut self, class: usize, quiet: Move, depth: Depth, did_cut: bool) {
        let size = (150 * depth - 50).clamp(50, 1200);
        let score = &mut self.history[class * CELL_PAIRS + cell_pair(quiet)];
        *score += ((if did_cut { size } else { -size }) - i32::from(*score) * size / MAX_HISTORY) as i16;
    }
}
