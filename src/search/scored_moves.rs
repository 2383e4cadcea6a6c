//! A list of moves that gives up its best one quickly. Few nodes want more than a few, so it is never sorted.

use arrayvec::ArrayVec;

use crate::rules::{MAX_MOVES, Move};

const LANES: usize = 8;
const PLACE_BITS: u32 = MAX_MOVES.ilog2();
/// The bits of a key with the score 0.
const MIDDLE: i32 = 1 << 30;

#[derive(Default)]
pub(super) struct ScoredMoves {
    moves: ArrayVec<Move, MAX_MOVES>,
    /// A move's score above its place, or 0. They are the bits of floats, which order as the integers do:
    /// only for floats has every x86-64 a vector maximum.
    keys: ArrayVec<f32, { MAX_MOVES + LANES }>,
}

impl ScoredMoves {
    /// Replaces the moves by those that `list` gives, each with its score.
    #[inline(always)]
    pub fn fill(&mut self, list: impl FnOnce(&mut Self)) {
        self.clear();
        list(self);
        self.keys.try_extend_from_slice(&[0.0; LANES - 1]).expect("there is room for the padding");
    }

    /// Only within [`Self::fill`].
    #[inline(always)]
    pub fn add(&mut self, legal: Move, score: i32) {
        let key = MIDDLE + (score << PLACE_BITS) + self.moves.len() as i32;
        self.keys.push(f32::from_bits(key as u32));
        self.moves.push(legal);
    }

    #[inline]
    pub fn clear(&mut self) {
        self.moves.clear();
        self.keys.clear();
    }

    #[inline]
    pub fn pick_best(&mut self) -> Option<Move> {
        let greater = |a: f32, b: f32| if a > b { a } else { b };
        let mut lanes = [0.0; LANES];
        for keys in self.keys.as_chunks::<LANES>().0 {
            lanes = std::array::from_fn(|lane| greater(lanes[lane], keys[lane]));
        }
        let best = lanes.into_iter().reduce(greater).filter(|&best| best > 0.0)?;
        let place = best.to_bits() as usize % MAX_MOVES;
        self.keys[place] = 0.0;
        Some(self.moves[place])
    }
}
