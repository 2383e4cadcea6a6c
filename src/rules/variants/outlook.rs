//! What to expect of a game of each built-in variant.

use serde::Serialize;

use super::{Variant, Variants};

/// The median turns and the percentage of draws in self-play, as `scripts/balance.sh` measures them.
const MEASURED: [(&str, u32, u32); 10] = [
    ("haneto", 214, 100),
    ("haneto3", 307, 100),
    ("haneto4", 410, 100),
    ("haneto5", 510, 100),
    ("haneto6", 612, 100),
    ("haneto2v2", 410, 67),
    ("haneto3v3", 45, 0),
    ("haneto2v2v2", 618, 81),
    ("hexachess", 57, 2),
    ("hexachess3", 96, 2),
];

/// How games between careful players go.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Outlook {
    /// The turns in a usual game.
    pub turns: u32,
    /// The percentage that are drawn.
    pub draws: u32,
    /// Both, as in `about 45 turns; careful players hardly ever draw`.
    pub words: String,
}

impl Variant {
    /// How its games go. That is known only of a variant that is as it was built in.
    pub fn outlook(&self) -> Option<Outlook> {
        Variants::built_in().get(self.name()).ok().filter(|&built_in| built_in == self)?;
        let (_, turns, draws) = MEASURED.into_iter().find(|&(name, ..)| name == self.name())?;
        let step = if turns < 100 { 5 } else { 10 };
        let habit = match draws {
            ..=10 => "hardly ever draw".into(),
            90.. => "nearly always draw".into(),
            _ => format!("draw {draws}% of games"),
        };
        let words = format!("about {} turns; careful players {habit}", (turns + step / 2) / step * step);
        Some(Outlook { turns, draws, words })
    }
}
