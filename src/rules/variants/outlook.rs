//! What to expect of a game of each built-in variant.

use std::collections::HashMap;

use once_cell::sync::Lazy;
use serde::{Deserialize, Serialize};

use super::{Variant, Variants};

/// What is needed here of one variant's self-play.
#[derive(Deserialize)]
struct Balance {
    draws: u32,
    median_turns: u32,
}

static BALANCE: Lazy<HashMap<String, Balance>> =
    Lazy::new(|| toml::from_str(include_str!("balance.toml")).expect("a test reads each variant's outlook"));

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

impl Outlook {
    fn new(turns: u32, draws: u32) -> Self {
        let step = if turns < 100 { 5 } else { 10 };
        let habit = match draws {
            ..=10 => "hardly ever draw".into(),
            90.. => "nearly always draw".into(),
            _ => format!("draw {draws}% of games"),
        };
        let words = format!("about {} turns; careful players {habit}", (turns + step / 2) / step * step);
        Self { turns, draws, words }
    }
}

impl Variant {
    /// How its games go. That is known only of a variant that is as it was built in.
    pub fn outlook(&self) -> Option<Outlook> {
        Variants::built_in().get(self.name()).ok().filter(|&built_in| built_in == self)?;
        BALANCE.get(self.name()).map(|balance| Outlook::new(balance.median_turns, balance.draws))
    }
}

#[cfg(test)]
mod tests {
    use super::Outlook;

    #[test]
    fn the_words_round_the_turns_and_name_the_draws() {
        for (turns, draws, words) in [
            (42, 0, "about 40 turns; careful players hardly ever draw"),
            (43, 10, "about 45 turns; careful players hardly ever draw"),
            (104, 11, "about 100 turns; careful players draw 11% of games"),
            (615, 89, "about 620 turns; careful players draw 89% of games"),
            (217, 90, "about 220 turns; careful players nearly always draw"),
        ] {
            assert_eq!(Outlook::new(turns, draws).words, words);
        }
    }
}
