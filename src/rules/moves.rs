//! Actions packed for the move generator and the search.

use arrayvec::ArrayVec;

use super::Action;
use crate::hex::CellSet;

/// No position has more: a variant whose pieces could is refused.
pub(crate) const MAX_MOVES: usize = 512;

pub(crate) type MoveList = ArrayVec<Move, MAX_MOVES>;

/// The moves of one turn: at most a jump and five relocations, since no line of Haneto has more than seven cells.
pub(crate) type MoveLine = ArrayVec<Move, 6>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MoveKind {
    /// A step, a relocation or any Hexachess move.
    Plain,
    Jump,
    Drop,
    /// `done` or `pass`.
    End,
}

/// An [`Action`] that a [`Game`](super::Game) found legal, packed into 16 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move(pub(crate) u16);

impl Move {
    /// Never legal: it goes from a cell to the same cell.
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const DONE: Self = Self::new(MoveKind::End, 0, 0);
    pub(crate) const PASS: Self = Self::new(MoveKind::End, 0, 1);

    #[inline(always)]
    pub(crate) const fn new(kind: MoveKind, from: u8, to: u8) -> Self {
        Self((kind as u16) << 14 | (from as u16) << 7 | to as u16)
    }

    #[inline(always)]
    pub(crate) const fn plain(from: u8, to: u8) -> Self {
        Self::new(MoveKind::Plain, from, to)
    }

    #[inline(always)]
    pub(crate) const fn dropping(to: u8) -> Self {
        Self::new(MoveKind::Drop, to, to)
    }

    #[inline(always)]
    pub(crate) const fn kind(self) -> MoveKind {
        match self.0 >> 14 {
            0 => MoveKind::Plain,
            1 => MoveKind::Jump,
            2 => MoveKind::Drop,
            _ => MoveKind::End,
        }
    }

    #[inline(always)]
    pub(crate) const fn is_jump(self) -> bool {
        matches!(self.kind(), MoveKind::Jump)
    }

    #[inline(always)]
    pub(crate) const fn from(self) -> u8 {
        (self.0 >> 7 & 127) as u8
    }

    #[inline(always)]
    pub(crate) const fn to(self) -> u8 {
        (self.0 & 127) as u8
    }

    /// The action that this is on a board kept in `S`.
    pub(crate) fn action<S: CellSet>(self) -> Action {
        let (from, to) = (S::cell_at(self.from()), S::cell_at(self.to()));
        match self.kind() {
            MoveKind::Plain | MoveKind::Jump => Action::Move { from, to },
            MoveKind::Drop => Action::Drop(to),
            MoveKind::End if self == Self::DONE => Action::Done,
            MoveKind::End => Action::Pass,
        }
    }
}
