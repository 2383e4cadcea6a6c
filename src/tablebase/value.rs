//! What a position is worth when both players are perfect.

use std::cmp::Ordering;
use std::fmt;

/// The end of the game for the player to move. A number counts both players' turns to the end, an open one
/// too. The better value is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// The mover wins within so many turns, and the rival can last as long.
    Win(u32),
    /// The rival wins within so many turns, and the mover can last as long.
    Loss(u32),
    /// Neither can force a win.
    Draw,
}

/// The positions of one value.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// The value.
    pub value: Value,
    /// How many have it, with either player to move and with mirror images counted apart. Two count
    /// as one if they differ only in which of a player's pieces stands where.
    pub positions: u64,
    /// The FEN of one. Draws have none.
    pub example: Option<String>,
}

impl Value {
    /// The turns to the end, if there is one.
    pub fn turns(self) -> Option<u32> {
        match self {
            Self::Win(turns) | Self::Loss(turns) => Some(turns),
            Self::Draw => None,
        }
    }

    /// The value, for the other player, of the turn that led here.
    pub fn a_turn_earlier(self) -> Self {
        match self {
            Self::Win(turns) => Self::Loss(turns.saturating_add(1)),
            Self::Loss(turns) => Self::Win(turns.saturating_add(1)),
            Self::Draw => Self::Draw,
        }
    }

    /// `win`, `loss` or `draw`.
    pub fn word(self) -> &'static str {
        match self {
            Self::Win(_) => "win",
            Self::Loss(_) => "loss",
            Self::Draw => "draw",
        }
    }

    fn merit(self) -> i64 {
        match self {
            Self::Win(turns) => i64::MAX - i64::from(turns),
            Self::Loss(turns) => i64::MIN + i64::from(turns),
            Self::Draw => 0,
        }
    }
}

impl Ord for Value {
    fn cmp(&self, other: &Self) -> Ordering {
        self.merit().cmp(&other.merit())
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.word())?;
        self.turns().map_or(Ok(()), |turns| write!(f, " {turns}"))
    }
}
