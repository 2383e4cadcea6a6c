//! The history heuristics: what earlier cutoffs say about which quiet moves to try first.

use std::cell::Cell;

use super::heuristics::HISTORY_CLASSES;
use super::value::{Depth, MAX_PLY};
use crate::rules::Move;

const MAX_HISTORY: i32 = 8192;
const BONUS_PER_DEPTH: i32 = 350;
const MIN_BONUS: i32 = 50;
const MAX_BONUS: i32 = 1200;
const CELLS: usize = 128;
const FROM_TO: usize = CELLS * CELLS;

/// The bonus of a move that causes a cutoff at `depth`.
pub(super) fn bonus_at(depth: Depth) -> i32 {
    (BONUS_PER_DEPTH * depth - MIN_BONUS).clamp(MIN_BONUS, MAX_BONUS)
}

/// A move's index in the butterfly history, and in the continuation history of the move before.
#[inline]
fn indices(class: usize, quiet: Move, previous: Move) -> [usize; 2] {
    let continuation = HISTORY_CLASSES * (CELLS + usize::from(previous.to())) + class;
    [class * FROM_TO + usize::from(quiet.0) % FROM_TO, continuation * CELLS + usize::from(quiet.to())]
}

/// Those of one thread. They are cells, so that a node's move picker can hold them while deeper nodes update them.
pub(crate) struct HistoryTables {
    /// The butterfly history, then the continuation history.
    scores: Box<[Cell<i16>]>,
    /// The move that last cut off at each ply.
    killers: [Cell<Move>; MAX_PLY + 2],
}

impl HistoryTables {
    pub fn new() -> Self {
        Self {
            scores: bytemuck::zeroed_slice_box(2 * HISTORY_CLASSES * FROM_TO),
            killers: [Move::NONE; _].map(Cell::new),
        }
    }

    pub(super) fn clear(&self) {
        self.scores.iter().for_each(|score| score.set(0));
        self.killers.iter().for_each(|killer| killer.set(Move::NONE));
    }

    #[inline]
    pub(super) fn score(&self, class: usize, quiet: Move, previous: Move) -> i32 {
        let [butterfly, continuation] = indices(class, quiet, previous);
        i32::from(self.scores[butterfly].get()) + i32::from(self.scores[continuation].get())
    }

    #[inline]
    pub(super) fn killer(&self, ply: usize) -> Move {
        self.killers[ply].get()
    }

    pub(super) fn set_killer(&self, ply: usize, quiet: Move) {
        self.killers[ply].set(quiet);
    }

    /// Gives a bonus or a malus, with history gravity: the nearer a score is to its bound, the less it moves there.
    #[inline]
    pub(super) fn update(&self, class: usize, quiet: Move, previous: Move, bonus: i32) {
        for index in indices(class, quiet, previous) {
            self.scores[index].update(|score| score + (bonus - i32::from(score) * bonus.abs() / MAX_HISTORY) as i16);
        }
    }
}
