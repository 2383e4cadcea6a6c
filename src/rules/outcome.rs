//! How a game ended.

use std::fmt;

use super::Side;

/// Why a game ended. It prints as the protocol's word for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// Haneto: the centre is full and one side has the most of it.
    Centre,
    /// Hexachess: a player has captured enough pips.
    Pips,
    /// Hexachess: only one player has pieces left.
    Survivor,
    /// A position stood too often.
    Repetition,
    /// Too many turns passed without a drop or a capture.
    Quiet,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["centre", "pips", "survivor", "repetition", "quiet"][*self as usize])
    }
}

/// The end of a game. It prints as its result: `draw`, or `p1win` to `p6win`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Outcome {
    /// The side that won, or `None` for a draw.
    pub winner: Option<Side>,
    /// The rule that ended the game.
    pub reason: Reason,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.winner {
            Some(side) => write!(f, "p{side}win"),
            None => f.write_str("draw"),
        }
    }
}
