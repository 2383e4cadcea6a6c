//! Checks a written Hexachess action, and says what is wrong with it.

use super::{Hexachess, KINDS};
use crate::hex::{Cell, CellSet};
use crate::rules::{Action, Move, Obstacle, Position};

impl Hexachess {
    pub(super) fn judge_action(&self, position: &Position<Self>, action: Action) -> Result<Move, Obstacle> {
        match action {
            Action::Move { from, to } => self.judge_move(position, from, to),
            Action::Drop(cell) => self.index_on_board(cell).and(Err(Obstacle::NoCaptainFor(cell))),
            Action::Done => Err(Obstacle::NoRelocation),
            Action::Pass if self.count_without_pass(&position.board, position.player) == 0 => Ok(Move::PASS),
            Action::Pass => Err(Obstacle::MustMove),
        }
    }

    fn index_on_board(&self, cell: Cell) -> Result<u8, Obstacle> {
        self.0.cells.find(cell).ok_or(Obstacle::NoSuchCell(cell))
    }

    fn judge_move(&self, position: &Position<Self>, from: Cell, to: Cell) -> Result<Move, Obstacle> {
        let board = &position.board;
        let (origin, target) = (self.index_on_board(from)?, self.index_on_board(to)?);
        if !board.occupied().has(origin) {
            return Err(Obstacle::NoPiece(from));
        }
        if board.owner_at(origin) != position.player {
            return Err(Obstacle::NotYourPiece(from, board.owner_at(origin)));
        }
        if board.players[position.player.index()].has(target) {
            return Err(Obstacle::Occupied(to));
        }
        let kind = board.kind_at(origin);
        if self.attacks(kind, origin, board.occupied()).has(target) {
            return Ok(Move::plain(origin, target));
        }
        let obstacle = |cell| match self.0.cells.find(cell) {
            None => Some(Obstacle::BlockedByHole(cell)),
            Some(index) => board.occupied().has(index).then_some(Obstacle::BlockedByPiece(cell)),
        };
        let movement = self.0.movements[kind];
        let path = movement.paths(from).map(Vec::from_iter).find(|path| path.contains(&to));
        Err(path.into_iter().flatten().find_map(obstacle).unwrap_or(Obstacle::NoLeapOrSlide(KINDS[kind], movement)))
    }
}
