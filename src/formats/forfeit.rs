//! What costs an engine its game.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::text::{cut, escaped};

const MAX_DETAIL_LENGTH: usize = 300;

/// The kinds of forfeit. Each is displayed as its word in a record, such as `illegal-move`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ForfeitReason {
    /// The answer was no legal turn.
    IllegalMove,
    /// The answer left a relocation open.
    UnfinishedTurn,
    /// The answer came too late.
    Time,
    /// No answer came.
    Hang,
    /// Too much output came before the answer.
    Flood,
    /// The process ended.
    Crash,
}

impl ForfeitReason {
    pub(super) const ALL: [Self; 6] =
        [Self::IllegalMove, Self::UnfinishedTurn, Self::Time, Self::Hang, Self::Flood, Self::Crash];

    /// A forfeit of this kind. `detail` is escaped, and cut to a length that can be read.
    pub fn because(self, detail: impl ToString) -> Forfeit {
        Forfeit { reason: self, detail: escaped(cut(&detail.to_string(), MAX_DETAIL_LENGTH)) }
    }
}

impl fmt::Display for ForfeitReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// What an engine did to lose its game.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Forfeit {
    /// The kind of forfeit.
    pub reason: ForfeitReason,
    /// One line for people. It may quote the engine's output, and so is not for publishing.
    pub detail: String,
}
