//! Pieces, and those who own them.

use std::fmt;

use crate::hex::Cell;

/// No variant has more teams, players or sides.
pub(crate) const MAX_SIDES: usize = 6;

macro_rules! numbered {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        ///
        /// It prints as its number, from 1.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub(crate) u8);

        impl $name {
            /// The one at `index`, from 0. There are at most six.
            pub const fn from_index(index: usize) -> Option<Self> {
                if index < MAX_SIDES { Some(Self(index as u8)) } else { None }
            }

            /// Its place from 0, for arrays.
            pub const fn index(self) -> usize {
                self.0 as usize
            }

            /// Its number from 1, as the protocol writes it.
            pub const fn number(self) -> usize {
                self.index() + 1
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.number().fmt(f)
            }
        }
    };
}

numbered! {
    /// A set of pieces: one group in a FEN's first field.
    Team
}
numbered! {
    /// One who takes turns, with one team or more.
    Player
}
numbered! {
    /// The players who win or lose together.
    Side
}

/// What a piece is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum PieceKind {
    /// Haneto: starts on the board.
    Member,
    /// Haneto: starts in hand.
    Captain,
    /// Hexachess: usually one pip.
    Pawn,
    /// Hexachess: usually two pips.
    Knight,
    /// Hexachess: usually three pips.
    Rook,
}

impl PieceKind {
    pub(crate) const ALL: [Self; 5] = [Self::Member, Self::Captain, Self::Pawn, Self::Knight, Self::Rook];

    /// Its capital letter in a FEN.
    pub const fn letter(self) -> char {
        ['M', 'C', 'P', 'N', 'R'][self as usize]
    }

    /// Its name in lower case.
    pub const fn name(self) -> &'static str {
        ["member", "captain", "pawn", "knight", "rook"][self as usize]
    }
}

/// A piece on its cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Piece {
    /// Its team.
    pub team: Team,
    /// Where it stands.
    pub cell: Cell,
    /// What it is.
    pub kind: PieceKind,
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.kind.letter(), self.cell)
    }
}
