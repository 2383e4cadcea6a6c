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

fn from_to(of: Move) -> usize {
    usize::from(of.0) % FROM_TO
}

/// A move's index in the butterfly history, and in the continuation history of the move before.
#[inline]
fn indices(class: usize, quiet: Move, previous: Move) -> [usize; 2] {
    let continuation = HISTORY_CLASSES * (CELLS + usize::from(previous.to())) + class;
    [class * FROM_TO + from_to(quiet), continuation * CELLS + usize::from(quiet.to())]
}

/// Those of one thread. They are cells, so that a node's move picker can hold them while deeper nodes update them.
pub(crate) struct HistoryTables {
    /// The butterfly history, then the continuation history.
    scores: Box<[Cell<i16>]>,
    /// The move that last refuted each move.
    counter_moves: Box<[Cell<Move>]>,
    /// The move that last cut off at each ply.
    killers: [Cell<Move>; MAX_PLY + 2],
}

impl HistoryTables {
    pub fn new() -> Self {
        Self {
            scores: bytemuck::zeroed_slice_box(2 * HISTORY_CLASSES * FROM_TO),
            counter_moves: vec![Cell::new(Move::NONE); FROM_TO].into(),
            killers: [Move::NONE; _].map(Cell::new),
        }
    }

    pub(super) fn clear(&self) {
        self.scores.iter().for_each(|score| score.set(0));
        self.counter_moves.iter().chain(&self.killers).for_each(|known| known.set(Move::NONE));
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

    #[inline]
    pub(super) fn counter_move(&self, previous: Move) -> Move {
        self.counter_moves[from_to(previous)].get()
    }

    pub(super) fn set_refutation(&self, ply: usize, previous: Move, quiet: Move) {
        self.killers[ply].set(quiet);
        self.counter_moves[from_to(previous)].set(quiet);
    }

    /// Gives a bonus or a malus, with history gravity: the nearer a score is to its bound, the less it moves there.
    #[inline]
    pub(super) fn update(&self, class: usize, quiet: Move, previous: Move, depth: Depth, is_good: bool) {
        let size = (BONUS_PER_DEPTH * depth - MIN_BONUS).clamp(MIN_BONUS, MAX_BONUS);
        let bonus = if is_good { size } else { -size };
        for index in indices(class, quiet, previous) {
            self.scores[index].update(|score| score + (bonus - i32::from(score) * size / MAX_HISTORY) as i16);
        }
    }
}
