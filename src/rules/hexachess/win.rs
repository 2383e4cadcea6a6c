//! How near a Hexachess player is to winning.

use super::{Board, Hexachess};
use crate::rules::{MoveLine, Player, Position, Rules, Side};

impl Hexachess {
    fn pips_needed(&self, board: &Board, player: Player) -> u32 {
        self.0.pips_to_win.saturating_sub(board.pips[player.index()])
    }

    #[inline]
    pub(super) fn find_win(&self, position: &Position<Self>) -> Option<MoveLine> {
        let (board, mover) = (&position.board, position.player);
        let rivals = board.occupied() ^ board.players[mover.index()];
        let needed = if rivals.is_power_of_two() { 1 } else { self.pips_needed(board, mover) };
        if needed > self.0.most_pips {
            return None;
        }
        let kinds = board.kinds.iter().zip(self.0.pips);
        let enough = kinds.fold(0, |all, (pieces, pips)| if pips >= needed { all | pieces } else { all });
        let mut found = None;
        self.for_each_move_to(board, mover, [rivals & enough; 3], |capture, _| found = Some(capture));
        found.map(|capture| MoveLine::from_iter([capture]))
    }

    pub(super) fn is_in_reach_of_win(&self, position: &Position<Self>, side: Side, turns: u32) -> bool {
        let board = &position.board;
        let rivals = (board.occupied() ^ board.players[side.index()]).count_ones();
        // With three players the rivals may help by capturing each other.
        let captures = turns.saturating_mul(if self.sides() == 2 { 1 } else { 3 });
        self.pips_needed(board, Player(side.0)) <= turns.saturating_mul(self.0.most_pips) || rivals <= captures
    }
}
