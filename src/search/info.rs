//! What a search tells its caller.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::eval::Chances;
use crate::rules::Turn;

/// How the mover's side stands. It prints as `cp 25` or `mate -3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Score {
    /// An estimate: 100 is about a pip, or a centre cell. It is near 0 where careful players draw.
    Cp(i32),
    /// Proven: the side can force a win within this many of its turns or, if negative, cannot
    /// prevent a loss within as many when the others work together.
    Mate(i32),
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cp(cp) => write!(f, "cp {cp}"),
            Self::Mate(turns) => write!(f, "mate {turns}"),
        }
    }
}

/// One line of play that a search has judged.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Info {
    /// That of the last iteration that was finished.
    pub depth: u32,
    /// The turns in the longest line.
    pub seldepth: u32,
    /// The line's rank, from 1.
    pub multipv: usize,
    /// What the line is worth to the mover's side.
    pub score: Score,
    /// How the game is likely to end after the line's first turn.
    pub chances: Chances,
    /// The positions visited so far.
    pub nodes: u64,
    /// How full the hash memory is, in thousandths.
    pub hashfull: u32,
    /// The positions that were found in a table of exact values, if the search has one.
    pub tbhits: Option<u64>,
    /// The time since the search began.
    pub time: Duration,
    /// Whole, legal turns. The first is the rest of the present one. Those of a mate end the game.
    pub pv: Vec<Turn>,
}

impl Info {
    /// Nodes a second.
    pub fn nps(&self) -> u64 {
        (self.nodes as f64 / self.time.as_secs_f64().max(1e-6)) as u64
    }
}

/// The answer of a search.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Best {
    /// The whole rest of the turn.
    pub turn: Turn,
    /// The turn that the search expects next.
    pub ponder: Option<Turn>,
    /// What the turn is worth to the mover's side.
    pub score: Score,
    /// How the game is likely to end after the turn.
    pub chances: Chances,
    /// The positions visited.
    pub nodes: u64,
    /// That of the last iteration that was finished.
    pub depth: u32,
    /// The turn, and those that the search expects after it.
    pub pv: Vec<Turn>,
}
