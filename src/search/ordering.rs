//! What earlier cutoffs say about which moves to try first.

use super::tactics::MOVE_CLASSES;
use super::value::{Depth, MAX_HEIGHT};
use crate::rules::Move;

const MAX_HISTORY: i32 = 8192;
const BONUS_A_TURN: i32 = 350;
const LEAST_BONUS: i32 = 50;
const MOST_BONUS: i32 = 1200;
const CELLS: usize = 128;
/// A move's two cells.
const CELL_PAIRS: usize = CELLS * CELLS;

fn cell_pair(of: Move) -> usize {
    usize::from(of.0) % CELL_PAIRS
}

/// The places of a move's score by its own cells, and by its target and that of the move before.
#[inline]
fn places(class: usize, quiet: Move, previous: Move) -> [usize; 2] {
    let after = (MOVE_CLASSES * (CELLS + usize::from(previous.to())) + class) * CELLS + usize::from(quiet.to());
    [class * CELL_PAIRS + cell_pair(quiet), after]
}

pub(super) struct Ordering {
    history: Vec<i16>,
    /// The move that last refuted each move.
    counters: Vec<Move>,
    /// The move that last cut off at each height.
    killers: [Move; MAX_HEIGHT + 2],
}

impl Ordering {
    pub fn new() -> Self {
        Self {
            history: vec![0; 2 * MOVE_CLASSES * CELL_PAIRS],
            counters: vec![Move::NONE; CELL_PAIRS],
            killers: [Move::NONE; _],
        }
    }

    pub fn clear(&mut self) {
        self.history.fill(0);
        self.counters.fill(Move::NONE);
        self.killers.fill(Move::NONE);
    }

    #[inline]
    pub fn history(&self, class: usize, quiet: Move, previous: Move) -> i32 {
        let [own, after] = places(class, quiet, previous);
        i32::from(self.history[own]) + i32::from(self.history[after])
    }

    #[inline]
    pub fn killer(&self, height: usize) -> Move {
        self.killers[height]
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
    pub fn note_trial(&mut self, class: usize, quiet: Move, previous: Move, depth: Depth, did_cut: bool) {
        let size = (BONUS_A_TURN * depth - LEAST_BONUS).clamp(LEAST_BONUS, MOST_BONUS);
        for place in places(class, quiet, previous) {
            let score = &mut self.history[place];
            *score += ((if did_cut { size } else { -size }) - i32::from(*score) * size / MAX_HISTORY) as i16;
        }
    }
}
