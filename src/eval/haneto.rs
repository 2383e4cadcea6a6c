//! Haneto: pieces are worth more the nearer they stand to the centre.

use super::Evaluate;
use crate::rules::{Haneto, MAX_SIDES, Position, Rules};

const RING_WORTH: [i32; 3] = [130, 55, 30];
/// Among many sides the leader needs the centre filled, by whoever's pieces.
const FILLED_CELL_WORTH: i32 = 70;

impl Evaluate for Haneto {
    #[inline]
    fn strengths(&self, position: &Position<Self>) -> [i32; MAX_SIDES] {
        let sides = self.pieces_by_side(&position.board);
        let mut strengths = sides.map(|pieces| {
            self.0.rings.iter().zip(RING_WORTH).map(|(ring, worth)| (pieces & ring).count_ones() as i32 * worth).sum()
        });
        if self.sides() > 2
            && let Some(leader) = self.majority(sides.map(|pieces| (pieces & self.0.centre).count_ones()))
        {
            strengths[leader.index()] +=
                FILLED_CELL_WORTH * (position.board.occupied & self.0.centre).count_ones() as i32;
        }
        strengths
    }
}
