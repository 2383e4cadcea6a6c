//! What costs an engine its game.

use std::fmt;

use crate::printing::printable;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    IllegalMove,
    UnfinishedTurn,
    Time,
    Hang,
    Flood,
    Crash,
}

impl Cause {
    pub const WORDS: [&str; 6] = ["illegal-move", "unfinished-turn", "time", "hang", "flood", "crash"];

    pub fn because(self, detail: impl ToString) -> Fault {
        Fault { cause: self, detail: printable(&detail.to_string()) }
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::WORDS[*self as usize])
    }
}

pub struct Fault {
    pub cause: Cause,
    /// One printable line, for people.
    pub detail: String,
}
