//! The settings of a match, which each of its records holds.

use nebuta::formats;
use serde::{Deserialize, Serialize};

use super::adjudication::Adjudication;
use super::seatings::Tournament;
use crate::arena::engines::EngineConfig;

pub type Record = formats::Record<MatchSettings>;

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum OpeningSource {
    Random { seed: u64, turns: usize },
    File { count: usize, fingerprint: String },
}

/// An engine that did not get through its handshake.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Withdrawal {
    pub name: String,
    pub detail: String,
}

/// All that game n of a match depends on, beside n and the variant.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct MatchSettings {
    /// Those that play.
    pub engines: Vec<EngineConfig>,
    pub openings: OpeningSource,
    /// How many games each opening has.
    #[serde(rename = "seatings")]
    pub round_length: u64,
    pub max_turns: usize,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tournament: Tournament,
    #[serde(default, skip_serializing_if = "is_default")]
    pub noswap: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub balanced: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub adjudication: Adjudication,
    /// Set for three engines or more, except in the stored matches that have every seating on one opening.
    #[serde(default, skip_serializing_if = "is_default")]
    pub even_schedule: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub withdrawn: Vec<Withdrawal>,
}

impl MatchSettings {
    /// The first flag in which they differ.
    pub fn difference(&self, other: &Self) -> Option<&'static str> {
        let same = [
            ("the engines", self.engines == other.engines),
            ("--seed or the openings", self.openings == other.openings),
            ("--max-turns", self.max_turns == other.max_turns),
            ("--tournament", (self.tournament, self.even_schedule) == (other.tournament, other.even_schedule)),
            ("--noswap", self.noswap == other.noswap),
            ("--balanced", self.balanced == other.balanced),
            ("--draw or --resign", self.adjudication == other.adjudication),
        ];
        same.into_iter().find(|(_, is_same)| !is_same).map(|(setting, _)| setting)
    }
}
