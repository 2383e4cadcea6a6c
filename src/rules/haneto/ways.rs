//! Finds a turn from the position that it leads to.

use super::{Board, Haneto};
use crate::hex::CellSet;
use crate::rules::{Game, Move, MoveLine, Position, extended};

impl Board {
    /// The cells on which `self` has a piece like the one that `other` has at `index`.
    fn cells_like(&self, other: &Self, index: u8) -> u64 {
        self.teams[other.team_at(index).index()]
            & if other.captains.has(index) { self.captains } else { !self.captains }
    }

    /// The cells whose pieces stand where `goal` has none like them.
    fn misplaced(&self, goal: &Self) -> u64 {
        let of_other_kind = self.occupied & (self.captains ^ goal.captains);
        self.teams.iter().zip(goal.teams).fold(of_other_kind, |cells, (own, wanted)| cells | own & !wanted)
    }
}

impl Haneto {
    /// Always the same one of the shortest turns from `start`, whose legal moves are `firsts`, to `goal`.
    pub(super) fn shortest_way(&self, start: &Position<Self>, firsts: &[Move], goal: &Board) -> Option<MoveLine> {
        if self.is_mid_turn(start) {
            return self.way_on(MoveLine::new(), start, goal);
        }
        let arrivals = goal.misplaced(&start.board);
        let ways = firsts.iter().filter(|&&first| first == Move::PASS || arrivals.has(first.to()));
        ways.filter_map(|&first| self.way_on(MoveLine::from_iter([first]), &self.play_unchecked(start, first), goal))
            .min_by_key(MoveLine::len)
    }

    /// A piece that stands right stays: whichever like piece would take its cell can go in its stead.
    fn way_on(&self, turn: MoveLine, position: &Position<Self>, goal: &Board) -> Option<MoveLine> {
        let (board, misplaced) = (&position.board, position.board.misplaced(goal));
        if misplaced & !board.jumped != 0 || board.in_hand != goal.in_hand {
            return None;
        }
        if misplaced == 0 {
            return Some(if board.jumped == 0 { turn } else { extended(&turn, Move::DONE) });
        }
        let targets =
            |from| (goal.cells_like(board, from) & !board.occupied).indices().map(move |to| Move::plain(from, to));
        let mut relocations = misplaced.indices().flat_map(targets);
        relocations.find_map(|legal| self.way_on(extended(&turn, legal), &self.play_unchecked(position, legal), goal))
    }
}
