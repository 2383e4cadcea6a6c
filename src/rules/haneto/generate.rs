//! Haneto's move generation, for undecided positions.

use super::{Board, Haneto};
use crate::hex::{CellSet, Direction};
use crate::rules::{Move, MoveKind, Player, Position};

/// The unbroken rows of `occupied` cells that begin one step in `direction` from any of `starts`.
#[inline(always)]
pub(crate) fn along_rows(starts: u64, occupied: u64, direction: Direction) -> u64 {
    let pairs = occupied & occupied.shifted(direction);
    let mut rows = occupied & starts.shifted(direction);
    rows |= occupied & rows.shifted(direction);
    rows |= pairs & rows.shifted_by(direction, 2);
    rows | pairs & rows.shifted_by(direction, 2)
}

impl Haneto {
    #[inline(always)]
    pub(crate) fn empty_cells(&self, board: &Board) -> u64 {
        self.0.cells & !board.occupied
    }

    /// What a row is made of. A bridge is passed as a piece is, and no more landed on.
    #[inline(always)]
    pub(crate) fn passable(&self, board: &Board) -> u64 {
        board.occupied | self.0.bridged
    }

    #[inline(always)]
    pub(super) fn teams_in_hand(&self, board: &Board, player: Player) -> u8 {
        board.in_hand & self.0.team_bits[player.index()]
    }

    /// The cells on which `player` can drop a captain.
    #[inline(always)]
    pub(crate) fn drop_cells(&self, board: &Board, player: Player) -> u64 {
        self.homes_in_hand(board, player) & !board.occupied
    }

    /// Where the captains that `player` has in hand may enter, if it is empty.
    #[inline(always)]
    pub(crate) fn homes_in_hand(&self, board: &Board, player: Player) -> u64 {
        self.0.homes_of_teams[usize::from(self.teams_in_hand(board, player)) % self.0.homes_of_teams.len()]
    }

    /// Every jump of `player`.
    #[inline(always)]
    pub(crate) fn for_each_jump(&self, board: &Board, player: Player, mut visit: impl FnMut(Move)) {
        let (own, empty, passable) = (self.pieces_of(board, player), self.empty_cells(board), self.passable(board));
        for direction in Direction::ALL {
            let mut passing = own.shifted(direction) & passable;
            let mut offset = direction.offset(u64::STRIDE);
            while passing != 0 {
                offset += direction.offset(u64::STRIDE);
                let ahead = passing.shifted(direction);
                for to in (ahead & empty).indices() {
                    let from = (i32::from(to) - offset) as u8;
                    // Across bridges alone it is a step.
                    if self.0.between(from, to) != 0 {
                        visit(Move::new(MoveKind::Jump, from, to));
                    }
                }
                passing = ahead & passable;
            }
        }
    }

    #[inline(always)]
    pub(super) fn generate(&self, position: &Position<Self>, mut visit: impl FnMut(Move)) {
        let board = &position.board;
        let empty = self.empty_cells(board);
        if board.jumped != 0 {
            for from in board.jumped.indices() {
                for to in empty.indices() {
                    visit(Move::plain(from, to));
                }
            }
            return visit(Move::DONE);
        }
        let drops = self.drop_cells(board, position.player);
        let mut can_move = drops != 0;
        for from in self.pieces_of(board, position.player).indices() {
            let steps = self.0.neighbours(from) & empty;
            can_move |= steps != 0;
            for to in steps.indices() {
                visit(Move::plain(from, to));
            }
        }
        self.for_each_jump(
            board,
            position.player,
            #[inline(always)]
            |jump| {
                can_move = true;
                visit(jump);
            },
        );
        for to in drops.indices() {
            visit(Move::dropping(to));
        }
        if !can_move {
            visit(Move::PASS);
        }
    }

    #[inline(always)]
    pub(super) fn count(&self, position: &Position<Self>) -> u32 {
        let board = &position.board;
        if board.jumped != 0 {
            board.jumped.count_ones() * self.empty_cells(board).count_ones() + 1
        } else {
            self.count_without_pass(board, position.player).max(1)
        }
    }

    /// A piece has one move in each direction in which its row of pieces ends before an empty cell.
    #[inline(always)]
    pub(super) fn count_without_pass(&self, board: &Board, player: Player) -> u32 {
        let (own, empty, passable) = (self.pieces_of(board, player), self.empty_cells(board), self.passable(board));
        let mut count = self.drop_cells(board, player).count_ones();
        for direction in Direction::ALL {
            count += (along_rows(empty, passable, direction) & own).count_ones();
        }
        count
    }

    pub(super) fn allows(&self, position: &Position<Self>, candidate: Move) -> bool {
        let (board, from, to) = (&position.board, candidate.from(), candidate.to());
        if from >= 64 || to >= 64 {
            return false;
        }
        let lands = self.empty_cells(board).has(to);
        if board.jumped != 0 {
            return candidate == Move::DONE || candidate.kind() == MoveKind::Plain && lands && board.jumped.has(from);
        }
        let is_own = self.pieces_of(board, position.player).has(from);
        match candidate.kind() {
            MoveKind::Plain => is_own && lands && self.0.neighbours(from).has(to),
            MoveKind::Jump => {
                let passed = self.0.between(from, to);
                is_own && lands && passed != 0 && passed & !board.occupied == 0
            }
            MoveKind::Drop => from == to && self.drop_cells(board, position.player).has(to),
            MoveKind::End => candidate == Move::PASS && self.count_without_pass(board, position.player) == 0,
        }
    }
}
