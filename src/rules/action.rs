//! Actions and turns as they are written, before any position has judged them.

use std::fmt;
use std::ops::Deref;

use crate::hex::Cell;

/// One thing that a player does. It prints as `c3e3`, `@b1`, `done` or `pass`; with `{:#}` a
/// drop prints as `dropb1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// A step, jump, capture or relocation.
    Move {
        /// Where the piece stands.
        from: Cell,
        /// Where it goes.
        to: Cell,
    },
    /// A captain comes from hand to this cell.
    Drop(Cell),
    /// Ends a relocation and leaves the other jumped pieces where they stand.
    Done,
    /// Gives up the turn when nothing else is legal.
    Pass,
}

impl Action {
    /// Sorts as the action's text does, byte by byte, without printing it.
    pub(crate) fn text_order(self) -> impl Ord {
        // After a rank of one digit comes a letter, which sorts behind digits, or the end.
        let spell = |cell: Cell, next: u8| match cell.rank() + 1 {
            rank @ ..10 => [b'a' + cell.file(), b'0' + rank, next],
            rank => [b'a' + cell.file(), b'0' + rank / 10, b'0' + rank % 10],
        };
        match self {
            Self::Move { from, to } => (spell(from, b'a'), spell(to, 0)),
            Self::Drop(cell) => ([b'@'; 3], spell(cell, 0)),
            Self::Done => (*b"don", [0; 3]),
            Self::Pass => (*b"pas", [0; 3]),
        }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move { from, to } => write!(f, "{from}{to}"),
            Self::Drop(cell) if f.alternate() => write!(f, "drop{cell}"),
            Self::Drop(cell) => write!(f, "@{cell}"),
            Self::Done => f.write_str("done"),
            Self::Pass => f.write_str("pass"),
        }
    }
}

/// The actions of one turn, or of a part of one. It prints as `c3e3,d3b1`; with `{:#}` in
/// letters and digits alone, as `c3e3d3b1`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Turn(Vec<Action>);

impl Deref for Turn {
    type Target = [Action];

    fn deref(&self) -> &[Action] {
        &self.0
    }
}

impl FromIterator<Action> for Turn {
    fn from_iter<I: IntoIterator<Item = Action>>(actions: I) -> Self {
        Self(actions.into_iter().collect())
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (place, action) in self.iter().enumerate() {
            if place > 0 && !f.alternate() {
                f.write_str(",")?;
            }
            action.fmt(f)?;
        }
        Ok(())
    }
}
