//! Hexachess: capture pips.

mod generate;
mod judge;
mod mover;
mod set_up;
mod tables;
mod win;

use std::sync::Arc;

use super::error::FenFault;
use super::game::sealed::Sealed;
use super::keys::Keys;
use super::notation::FenFields;
use super::{
    Action, Definition, Game, Move, MoveLine, Obstacle, Piece, PieceKind, Player, Position, Reason, Rules, Side, Team,
    Variant,
};
use crate::hex::CellSet;
use crate::text::joined;
pub(crate) use tables::Tables;

pub(crate) const MAX_PLAYERS: usize = 3;
/// The kinds in the order of [`Board::kinds`].
pub(crate) const KINDS: [PieceKind; 3] = [PieceKind::Pawn, PieceKind::Knight, PieceKind::Rook];
pub(crate) const PAWN: usize = 0;
pub(crate) const KNIGHT: usize = 1;
pub(crate) const ROOK: usize = 2;

/// The rules of one Hexachess variant. See [`Game`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hexachess(pub(crate) Arc<Tables>);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Board {
    pub(crate) players: [u128; MAX_PLAYERS],
    pub(crate) kinds: [u128; 3],
    pub(crate) pips: [u32; MAX_PLAYERS],
    /// Judged once, at each capture.
    winner: Option<Side>,
}

impl Board {
    #[inline(always)]
    pub(crate) fn occupied(&self) -> u128 {
        self.players[0] | self.players[1] | self.players[2]
    }

    /// Without an index, so that a board can stay in registers.
    #[inline(always)]
    fn pieces_of(&self, player: Player) -> u128 {
        let [first, second, third] = self.players;
        if player.0 == 0 {
            first
        } else if player.0 == 1 {
            second
        } else {
            third
        }
    }

    /// The index in [`KINDS`] of the piece on an occupied cell.
    #[inline(always)]
    pub(crate) fn kind_at(&self, index: u8) -> usize {
        let cell = u128::single(index);
        if self.kinds[ROOK] & cell != 0 { ROOK } else { usize::from(self.kinds[KNIGHT] & cell != 0) }
    }

    /// The owner of the piece on an occupied cell.
    #[inline(always)]
    pub(crate) fn owner_at(&self, index: u8) -> Player {
        let cell = u128::single(index);
        Player(if self.players[2] & cell != 0 { 2 } else { u8::from(self.players[1] & cell != 0) })
    }
}

fn key_row(player: Player, kind: usize) -> usize {
    KINDS.len() * player.index() + kind
}

impl Hexachess {
    /// The first player after `player` who has a piece.
    #[inline(always)]
    pub(crate) fn next_player(&self, board: &Board, player: Player) -> Player {
        let players = self.0.definition.players;
        let after = |player: Player| Player(if player.0 + 1 == players { 0 } else { player.0 + 1 });
        let next = after(player);
        if board.pieces_of(next) != 0 {
            next
        } else if board.pieces_of(after(next)) != 0 {
            after(next)
        } else {
            player
        }
    }

    /// The piece that stood on `index` of the `old` board is gone from `next`.
    #[inline(always)]
    fn score_capture(&self, old: &Board, index: u8, next: &mut Position<Self>) {
        let (mover, owner, kind) = (next.player, old.owner_at(index), old.kind_at(index));
        let before = old.pips[mover.index()];
        let (after, mut pips) = (before.saturating_add(self.0.pips[kind]), old.pips);
        pips[mover.index()] = after;
        next.board.pips = pips;
        next.key ^=
            self.0.keys.cell(key_row(owner, kind), index) ^ Keys::pips(mover, before) ^ Keys::pips(mover, after);
        if after >= self.0.pips_to_win || old.occupied() == old.players[mover.index()] | u128::single(index) {
            next.board.winner = Some(Side(mover.0));
        }
    }
}

impl Sealed for Hexachess {
    type Board = Board;
}

impl Game for Hexachess {
    fn of(variant: &Variant) -> Option<Self> {
        variant.hexachess().cloned()
    }

    fn start(&self) -> Position<Self> {
        self.position_of(self.definition().starting_pieces(), Player(0), [0; MAX_PLAYERS])
    }

    #[inline(always)]
    fn side_of(&self, player: Player) -> Side {
        Side(player.0)
    }

    #[inline(always)]
    fn winner(&self, position: &Position<Self>) -> Option<Side> {
        position.board.winner
    }

    #[inline(always)]
    fn is_mid_turn(&self, _: &Position<Self>) -> bool {
        false
    }

    #[inline(always)]
    fn for_each_move(&self, position: &Position<Self>, visit: impl FnMut(Move)) {
        if position.board.winner.is_none() {
            self.generate(position, visit);
        }
    }

    #[inline(always)]
    fn count_moves(&self, position: &Position<Self>) -> u32 {
        if position.board.winner.is_none() {
            self.count_without_pass(&position.board, position.player).max(1)
        } else {
            0
        }
    }

    #[inline]
    fn is_legal(&self, position: &Position<Self>, candidate: Move) -> bool {
        position.board.winner.is_none() && self.allows(position, candidate)
    }

    #[inline(always)]
    fn play_unchecked(&self, position: &Position<Self>, legal: Move) -> Position<Self> {
        if legal == Move::PASS {
            return self.skip_turn(position);
        }
        // Built from the old position: reading back a fresh copy would stall the processor.
        let (old, from, to, mover) = (&position.board, legal.from(), legal.to(), position.player);
        let (origin, target, row) = (u128::single(from), u128::single(to), key_row(mover, old.kind_at(from)));
        let shift = |pieces: u128| if pieces & origin != 0 { pieces ^ origin | target } else { pieces & !target };
        let shift_all = |[a, b, c]: [u128; 3]| [shift(a), shift(b), shift(c)];
        let mut next = Position {
            board: Board { players: shift_all(old.players), kinds: shift_all(old.kinds), ..*old },
            key: position.key ^ self.0.keys.cell(row, from) ^ self.0.keys.cell(row, to),
            ..*position
        };
        let is_capture = old.occupied() & target != 0;
        if is_capture {
            self.score_capture(old, to, &mut next);
        }
        next.end_turn(self.0.keys, self.next_player(&next.board, mover), !is_capture);
        next
    }

    #[inline]
    fn skip_turn(&self, position: &Position<Self>) -> Position<Self> {
        let mut next = *position;
        next.end_turn(self.0.keys, self.next_player(&position.board, position.player), true);
        next
    }

    #[inline]
    fn action(&self, legal: Move) -> Action {
        legal.action::<u128>()
    }

    #[inline]
    fn for_each_piece(&self, position: &Position<Self>, mut visit: impl FnMut(Piece)) {
        for (team, own) in (0..).map(Team).zip(position.board.players) {
            for (kind, pieces) in KINDS.into_iter().zip(position.board.kinds) {
                for cell in (own & pieces).cells() {
                    visit(Piece { team, cell, kind });
                }
            }
        }
    }
}

impl Rules for Hexachess {
    #[inline]
    fn definition(&self) -> &Definition {
        &self.0.definition
    }

    fn judge(&self, position: &Position<Self>, action: Action) -> Result<Move, Obstacle> {
        self.judge_action(position, action)
    }

    #[inline]
    fn winning_turn(&self, position: &Position<Self>) -> Option<MoveLine> {
        self.find_win(position)
    }

    #[inline]
    fn can_win(&self, position: &Position<Self>, side: Side) -> bool {
        self.has_means_to_win(&position.board, Player(side.0))
    }

    fn may_win_within(&self, position: &Position<Self>, side: Side, turns: u32) -> bool {
        self.is_in_reach_of_win(position, side, turns)
    }

    fn win_reason(&self, position: &Position<Self>) -> Reason {
        if position.board.pips.iter().any(|&pips| pips >= self.0.pips_to_win) { Reason::Pips } else { Reason::Survivor }
    }

    fn set_up(&self, fields: &FenFields<'_>) -> Result<Position<Self>, FenFault> {
        self.position_from_fen(fields)
    }

    fn third_fen_field(&self, position: &Position<Self>) -> String {
        joined(&position.board.pips[..self.sides()], ",")
    }
}
