//! Hexachess: captured pips, and freedom to move.

use super::Evaluate;
use crate::rules::{Hexachess, MAX_SIDES, Player, Position, Rules};

const PIP_WORTH: i32 = 100;
const MOVE_WORTH: i32 = 2;

impl Evaluate for Hexachess {
    #[inline]
    fn strengths(&self, position: &Position<Self>) -> [i32; MAX_SIDES] {
        let (board, mut strengths) = (&position.board, [0; MAX_SIDES]);
        for (player, strength) in (0..).map(Player).zip(&mut strengths[..self.sides()]) {
            let pips = board.pips[player.index()].min(self.0.pips_to_win) as i32;
            *strength = pips * PIP_WORTH + self.count_without_pass(board, player) as i32 * MOVE_WORTH;
        }
        strengths
    }
}
