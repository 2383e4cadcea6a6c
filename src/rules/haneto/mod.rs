//! Haneto: jump, relocate, hold the centre.

mod generate;
mod judge;
mod set_up;
mod tables;
mod ways;
mod win;

use std::sync::Arc;

use super::error::FenFault;
use super::game::sealed::Sealed;
use super::notation::FenFields;
use super::{
    Action, Definition, Game, MAX_SIDES, Move, MoveKind, MoveLine, Obstacle, Piece, PieceKind, Player, Position,
    Reason, Rules, Side, Team, Variant,
};
use crate::hex::CellSet;
use crate::text::joined;
pub(crate) use generate::along_rows;
pub(crate) use tables::Tables;
pub(crate) use win::lowest;

/// The row of hash keys for cells whose pieces may still be relocated.
const JUMPED_KEYS: usize = 2 * MAX_SIDES;

/// The rules of one Haneto variant. See [`Game`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Haneto(pub(crate) Arc<Tables>);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Board {
    pub(crate) teams: [u64; MAX_SIDES],
    pub(crate) occupied: u64,
    pub(crate) captains: u64,
    /// The pieces that may still be relocated.
    pub(crate) jumped: u64,
    /// A bit for each team whose captain is in hand.
    pub(crate) in_hand: u8,
}

impl Board {
    /// The team of the piece on an occupied cell.
    #[inline(always)]
    pub(crate) fn team_at(&self, index: u8) -> Team {
        let cell = u64::single(index);
        Team((1..MAX_SIDES).map(|team| if self.teams[team] & cell != 0 { team as u8 } else { 0 }).sum())
    }

    /// `chosen` has all ones for each team that counts.
    #[inline(always)]
    fn pieces_of_teams(&self, chosen: &[u64; MAX_SIDES]) -> u64 {
        self.teams.iter().zip(chosen).fold(0, |all, (pieces, is_chosen)| all | pieces & is_chosen)
    }

    fn kind_at(&self, index: u8) -> PieceKind {
        if self.captains.has(index) { PieceKind::Captain } else { PieceKind::Member }
    }
}

fn key_row(team: Team, is_captain: bool) -> usize {
    2 * team.index() + usize::from(is_captain)
}

impl Haneto {
    #[inline(always)]
    pub(crate) fn pieces_of(&self, board: &Board, player: Player) -> u64 {
        board.pieces_of_teams(&self.0.teams_of_player[player.index()])
    }

    #[inline(always)]
    pub(crate) fn pieces_of_side(&self, board: &Board, side: Side) -> u64 {
        board.pieces_of_teams(&self.0.teams_of_side[side.index()])
    }

    /// The pieces of each side.
    #[inline(always)]
    pub(crate) fn pieces_by_side(&self, board: &Board) -> [u64; MAX_SIDES] {
        self.0.teams_of_side.each_ref().map(|teams| board.pieces_of_teams(teams))
    }

    /// Who wins a full centre of which each side holds `counts`.
    #[inline]
    pub(crate) fn majority(&self, counts: [u32; MAX_SIDES]) -> Option<Side> {
        let most = counts.into_iter().max()?;
        let mut leaders = (0..).map(Side).zip(counts).filter(|&(_, count)| count == most);
        let (leader, _) = leaders.next()?;
        (most >= self.0.centre_to_win && leaders.next().is_none()).then_some(leader)
    }

    #[cold]
    fn winner_of_full_centre(&self, teams: [u64; MAX_SIDES]) -> Option<Side> {
        self.majority(
            self.pieces_by_side(&Board { teams, ..Board::default() })
                .map(|pieces| (pieces & self.0.centre).count_ones()),
        )
    }

    /// Built from the old position: reading back a fresh copy would stall the processor.
    #[inline(always)]
    fn with_piece_shifted(&self, position: &Position<Self>, from: u8, to: u8) -> Position<Self> {
        let (old, origin, both) = (&position.board, u64::single(from), u64::single(from) | u64::single(to));
        let shift = |pieces: u64| pieces ^ if pieces & origin != 0 { both } else { 0 };
        let row = key_row(old.team_at(from), old.captains.has(from));
        let [a, b, c, d, e, f] = old.teams;
        let teams = [shift(a), shift(b), shift(c), shift(d), shift(e), shift(f)];
        Position {
            board: Board { teams, captains: shift(old.captains), occupied: old.occupied ^ both, ..*old },
            key: position.key ^ self.0.keys.cell(row, from) ^ self.0.keys.cell(row, to),
            ..*position
        }
    }

    #[inline(always)]
    fn set_jumped(&self, position: &mut Position<Self>, jumped: u64) {
        for index in (position.board.jumped ^ jumped).indices() {
            position.key ^= self.0.keys.cell(JUMPED_KEYS, index);
        }
        position.board.jumped = jumped;
    }

    #[inline(always)]
    fn drop_captain(&self, position: &mut Position<Self>, to: u8) {
        // `@b1` names no team, so of two captains that could enter there it is the first.
        let teams = self.teams_in_hand(&position.board, position.player) & self.0.teams_entering[usize::from(to) % 64];
        let team = Team((teams.trailing_zeros() as u8).min(MAX_SIDES as u8 - 1));
        let board = &mut position.board;
        for (index, pieces) in board.teams.iter_mut().enumerate() {
            *pieces |= if index == team.index() { u64::single(to) } else { 0 };
        }
        board.occupied |= u64::single(to);
        board.captains |= u64::single(to);
        board.in_hand &= !(1 << team.0);
        position.key ^= self.0.keys.cell(key_row(team, true), to);
    }

    #[inline(always)]
    pub(crate) fn next_player(&self, player: Player) -> Player {
        Player(if player.0 + 1 == self.0.definition.players { 0 } else { player.0 + 1 })
    }
}

impl Sealed for Haneto {
    type Board = Board;
}

impl Game for Haneto {
    fn of(variant: &Variant) -> Option<Self> {
        variant.haneto().cloned()
    }

    fn start(&self) -> Position<Self> {
        self.position_of(self.definition().starting_pieces(), Player(0))
    }

    #[inline(always)]
    fn side_of(&self, player: Player) -> Side {
        self.0.side_of_player[player.index()]
    }

    #[inline(always)]
    fn winner(&self, position: &Position<Self>) -> Option<Side> {
        let board = &position.board;
        if self.0.centre & !board.occupied | board.jumped == 0 { self.winner_of_full_centre(board.teams) } else { None }
    }

    #[inline(always)]
    fn is_mid_turn(&self, position: &Position<Self>) -> bool {
        position.board.jumped != 0
    }

    #[inline(always)]
    fn for_each_move(&self, position: &Position<Self>, visit: impl FnMut(Move)) {
        if self.winner(position).is_none() {
            self.generate(position, visit);
        }
    }

    #[inline(always)]
    fn count_moves(&self, position: &Position<Self>) -> u32 {
        if self.winner(position).is_none() { self.count(position) } else { 0 }
    }

    #[inline]
    fn is_legal(&self, position: &Position<Self>, candidate: Move) -> bool {
        self.winner(position).is_none() && self.allows(position, candidate)
    }

    #[inline(always)]
    fn play_unchecked(&self, position: &Position<Self>, legal: Move) -> Position<Self> {
        let mut next = *position;
        let (from, to) = (legal.from(), legal.to());
        match legal.kind() {
            MoveKind::Plain => {
                next = self.with_piece_shifted(position, from, to);
                if next.board.jumped != 0 {
                    next.board.jumped &= !u64::single(from);
                    next.key ^= self.0.keys.cell(JUMPED_KEYS, from);
                }
            }
            MoveKind::Jump => {
                next = self.with_piece_shifted(position, from, to);
                self.set_jumped(&mut next, self.0.between(from, to));
            }
            MoveKind::Drop => self.drop_captain(&mut next, to),
            MoveKind::End => self.set_jumped(&mut next, 0),
        }
        if next.board.jumped == 0 {
            next.end_turn(self.0.keys, self.next_player(next.player), legal.kind() != MoveKind::Drop);
        }
        next
    }

    #[inline]
    fn skip_turn(&self, position: &Position<Self>) -> Position<Self> {
        self.play_unchecked(position, Move::PASS)
    }

    #[inline]
    fn action(&self, legal: Move) -> Action {
        legal.action::<u64>()
    }

    #[inline]
    fn for_each_piece(&self, position: &Position<Self>, mut visit: impl FnMut(Piece)) {
        for (team, pieces) in (0..).map(Team).zip(position.board.teams) {
            for index in pieces.indices() {
                visit(Piece { team, cell: u64::cell_at(index), kind: position.board.kind_at(index) });
            }
        }
    }
}

impl Rules for Haneto {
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

    fn can_win(&self, position: &Position<Self>, side: Side) -> bool {
        self.can_hold_centre(&position.board, side)
    }

    fn can_reset_quiet_count(&self, position: &Position<Self>) -> bool {
        self.0.homes_of_teams[usize::from(position.board.in_hand) % (1 << MAX_SIDES)] != 0
    }

    fn is_chosen_way(&self, start: &Position<Self>, firsts: &[Move], turn: &[Move], end: &Position<Self>) -> bool {
        let way = self.shortest_way(start, firsts, &end.board);
        way.is_some_and(|way| way.len() == turn.len() && way.iter().all(|legal| turn.contains(legal)))
    }

    fn win_reason(&self, _: &Position<Self>) -> Reason {
        Reason::Centre
    }

    fn set_up(&self, fields: &FenFields<'_>) -> Result<Position<Self>, FenFault> {
        self.position_from_fen(fields)
    }

    fn third_fen_field(&self, position: &Position<Self>) -> String {
        if position.board.jumped == 0 { "-".into() } else { joined(position.board.jumped.cells(), ",") }
    }
}
