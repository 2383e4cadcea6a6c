//! Builds Haneto positions from lists of pieces.

use super::{Board, Haneto, key_row};
use crate::hex::{Cell, CellSet};
use crate::rules::error::FenFault;
use crate::rules::notation::{FenFields, list_items};
use crate::rules::{Piece, PieceKind, Player, Position, Rules};

impl Haneto {
    pub(crate) fn position_of(&self, pieces: impl Iterator<Item = Piece>, player: Player) -> Position<Self> {
        let mut board = Board { in_hand: (1 << self.definition().seats_in_use.len()) - 1, ..Board::default() };
        let mut key = self.0.keys.player(player);
        for piece in pieces {
            let (cell, is_captain) = (u64::of([piece.cell]), piece.kind == PieceKind::Captain);
            board.teams[piece.team.index()] |= cell;
            board.occupied |= cell;
            if is_captain {
                board.captains |= cell;
                board.in_hand &= !(1 << piece.team.0);
            }
            key ^= self.0.keys.cell(key_row(piece.team, is_captain), cell.trailing_zeros() as u8);
        }
        Position { board, key, quiet: 0, turns: 0, player }
    }

    pub(super) fn position_from_fen(&self, fields: &FenFields<'_>) -> Result<Position<Self>, FenFault> {
        let mut position = self.position_of(fields.pieces.iter().copied(), fields.player);
        let board = position.board;
        for (team, _) in self.definition().teams() {
            if (board.teams[team.index()] & !board.captains).count_ones() < 2 {
                return Err(FenFault::MissingMember(team));
            }
        }
        let mut jumped = 0;
        for word in list_items(fields.third) {
            let cell: Cell = word.parse().map_err(FenFault::Cell)?;
            let index = self.0.cells.find(cell).ok_or(FenFault::OffBoard(cell))?;
            if !board.occupied.has(index) {
                return Err(FenFault::RelocateEmpty(cell));
            }
            if jumped.has(index) {
                return Err(FenFault::RelocateTwice(cell));
            }
            jumped |= u64::single(index);
        }
        if jumped != 0 && jumped.count_ones() as usize > self.definition().longest_jump() {
            return Err(FenFault::RelocateTooMany(self.definition().longest_jump()));
        }
        self.set_jumped(&mut position, jumped);
        Ok(position)
    }
}
