//! How near a Hexachess player is to winning.

use super::tables::Regions;
use super::{Board, Hexachess};
use crate::hex::CellSet;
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

    #[inline]
    pub(super) fn has_means_to_win(&self, board: &Board, player: Player) -> bool {
        let own = board.pieces_of(player);
        own != 0 && self.0.regions.as_deref().is_none_or(|regions| self.can_meet_enough(board, player, regions))
    }

    /// Where some pieces can never meet: whether `player` could capture enough pips, or be left alone.
    fn can_meet_enough(&self, board: &Board, player: Player, regions: &Regions) -> bool {
        let roam = |pieces: u128| {
            pieces.indices().fold(0, |all, index| all | regions[board.kind_at(index)][usize::from(index)])
        };
        let reach = board.players.map(roam);
        let can_be_taken_by = |index: u8, taker: usize| {
            let region = roam(u128::single(index));
            // A piece that cannot move has no region, and is taken where it stands.
            taker != board.owner_at(index).index() && (region | u128::single(index)) & reach[taker] != 0
        };
        let rivals = || (board.occupied() ^ board.pieces_of(player)).indices();
        let prey = rivals().filter(|&index| can_be_taken_by(index, player.index()));
        prey.map(|index| self.0.pips[board.kind_at(index)]).sum::<u32>() >= self.pips_needed(board, player)
            || rivals().all(|index| (0..self.sides()).any(|taker| can_be_taken_by(index, taker)))
    }

    pub(super) fn is_in_reach_of_win(&self, position: &Position<Self>, side: Side, turns: u32) -> bool {
        let board = &position.board;
        let rivals = (board.occupied() ^ board.players[side.index()]).count_ones();
        // With three players the rivals may help by capturing each other.
        let captures = turns.saturating_mul(if self.sides() == 2 { 1 } else { 3 });
        self.pips_needed(board, Player(side.0)) <= turns.saturating_mul(self.0.most_pips) || rivals <= captures
    }
}
