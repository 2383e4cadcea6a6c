//! The weights of the hand-written evaluation, whose terms serve rules that have no network.

use super::inputs::TERMS;
use crate::rules::{Definition, GameRules};

#[derive(Clone, Copy, Debug)]
pub(crate) struct TermWeights {
    pub terms: [f32; TERMS],
    /// The logarithm of the odds that what can be a draw is one.
    pub drawishness: f32,
}

impl TermWeights {
    pub fn built_in(definition: &Definition) -> Self {
        let text = match definition.game {
            GameRules::Haneto { .. } => include_str!("weights/haneto.txt"),
            GameRules::Hexachess { .. } => include_str!("weights/hexachess.txt"),
        };
        Self::read(text, definition).expect("the tests read both files")
    }

    /// After the heading, a line for each term and one for draws: a name, the weight with two sides
    /// and that with more.
    pub(super) fn read(text: &str, definition: &Definition) -> Option<Self> {
        let lines = text.strip_prefix(&format!("nebuta terms 1 {}\n", definition.game_name()))?.lines();
        let weight = |line: &str| line.split_whitespace().nth(if definition.sides > 2 { 2 } else { 1 })?.parse().ok();
        let [terms @ .., drawishness]: [f32; TERMS + 1] =
            lines.map(weight).collect::<Option<Vec<_>>>()?.try_into().ok()?;
        Some(Self { terms, drawishness })
    }
}
