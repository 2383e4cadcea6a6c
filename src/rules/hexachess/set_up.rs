//! Builds Hexachess positions from lists of pieces.

use super::{Board, Hexachess, KINDS, MAX_PLAYERS, key_row};
use crate::hex::CellSet;
use crate::rules::error::FenFault;
use crate::rules::keys::Keys;
use crate::rules::notation::{FenFields, fen_count, list_items};
use crate::rules::{Piece, Player, Position, Rules, Side};

impl Hexachess {
    pub(super) fn position_of(
        &self,
        pieces: impl Iterator<Item = Piece>,
        player: Player,
        pips: [u32; MAX_PLAYERS],
    ) -> Position<Self> {
        let mut board = Board { pips, ..Board::default() };
        let mut key = self.0.keys.player(player);
        for (owner, count) in (0..).map(Player).zip(pips) {
            key ^= Keys::pips(owner, count);
        }
        for piece in pieces {
            let (cell, kind) = (u128::of([piece.cell]), KINDS.iter().take_while(|&&kind| kind != piece.kind).count());
            board.players[piece.team.index()] |= cell;
            board.kinds[kind] |= cell;
            key ^= self.0.keys.cell(key_row(Player(piece.team.0), kind), cell.trailing_zeros() as u8);
        }
        let by_pips = pips.iter().position(|&count| count >= self.0.pips_to_win);
        let survivor = board.players.iter().position(|&own| own != 0 && own == board.occupied());
        board.winner = by_pips.or(survivor).and_then(Side::from_index);
        Position { board, key, quiet: 0, turns: 0, player }
    }

    pub(super) fn position_from_fen(&self, fields: &FenFields<'_>) -> Result<Position<Self>, FenFault> {
        let (found, expected) = (list_items(fields.third).count(), self.sides());
        if found != expected {
            return Err(FenFault::PipCounts { found, expected });
        }
        let mut pips = [0; MAX_PLAYERS];
        for (count, word) in pips.iter_mut().zip(list_items(fields.third)) {
            *count = fen_count(word)?;
        }
        if pips.iter().filter(|&&count| count >= self.0.pips_to_win).count() > 1 {
            return Err(FenFault::TwoWinners);
        }
        let position = self.position_of(fields.pieces.iter().copied(), fields.player, pips);
        if position.board.winner.is_none() && position.board.players[fields.player.index()] == 0 {
            return Err(FenFault::MoverWithoutPieces(fields.player));
        }
        Ok(position)
    }
}
