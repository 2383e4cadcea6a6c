//! Checks a written Haneto action, and says what is wrong with it.

use super::Haneto;
use crate::hex::{Cell, CellSet};
use crate::rules::{Action, Move, MoveKind, Obstacle, Position, Rules};

impl Haneto {
    pub(super) fn judge_action(&self, position: &Position<Self>, action: Action) -> Result<Move, Obstacle> {
        let board = &position.board;
        match action {
            Action::Move { from, to } => self.judge_move(position, from, to),
            Action::Done if board.jumped != 0 => Ok(Move::DONE),
            Action::Done => Err(Obstacle::NoRelocation),
            Action::Drop(_) | Action::Pass if board.jumped != 0 => Err(Obstacle::RelocationOpen),
            Action::Pass if self.count_without_pass(board, position.player) == 0 => Ok(Move::PASS),
            Action::Pass => Err(Obstacle::MustMove),
            Action::Drop(cell) => match self.index_on_board(cell)? {
                to if self.drop_cells(board, position.player).has(to) => Ok(Move::dropping(to)),
                to if board.occupied.has(to) => Err(Obstacle::Occupied(cell)),
                _ => Err(Obstacle::NoCaptainFor(cell)),
            },
        }
    }

    fn index_on_board(&self, cell: Cell) -> Result<u8, Obstacle> {
        self.0.cells.find(cell).ok_or(Obstacle::NoSuchCell(cell))
    }

    fn judge_move(&self, position: &Position<Self>, from: Cell, to: Cell) -> Result<Move, Obstacle> {
        let board = &position.board;
        let (origin, target) = (self.index_on_board(from)?, self.index_on_board(to)?);
        let owner = self.definition().player_of(board.team_at(origin));
        if board.jumped != 0 {
            if !board.jumped.has(origin) {
                return Err(Obstacle::NotJumped(from));
            }
        } else if !board.occupied.has(origin) {
            return Err(Obstacle::NoPiece(from));
        } else if owner != position.player {
            return Err(Obstacle::NotYourPiece(from, owner));
        }
        if board.occupied.has(target) {
            return Err(Obstacle::Occupied(to));
        }
        if board.jumped != 0 || self.0.neighbours(origin).has(target) {
            return Ok(Move::plain(origin, target));
        }
        let passed = self.0.between(origin, target);
        if passed != 0 && passed & !board.occupied == 0 {
            return Ok(Move::new(MoveKind::Jump, origin, target));
        }
        let is_hole = |&cell: &Cell| (self.0.cells | self.0.bridged).find(cell).is_none();
        let hole = from.line_to(to).and_then(|mut line| line.find(is_hole));
        Err(hole.map_or(Obstacle::NoStepOrJump(board.kind_at(origin)), Obstacle::BlockedByHole))
    }
}
