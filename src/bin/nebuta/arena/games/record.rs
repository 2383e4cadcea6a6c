//! One game as a line of JSON. Format 2 adds stand-ins and adjudication, and a game
//! without those is written in format 1.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use nebuta::engine::Score;
use nebuta::formats::{Forfeit, ForfeitReason};
use nebuta::rules::{GameState, Side, Turn, Variant, Variants};
use serde::{Deserialize, Serialize};

use super::adjudication::{Adjudication, Ruling};
use super::seatings::Tournament;
use crate::arena::engines::{EngineConfig, PlayedTurn};

const FORMATS: RangeInclusive<u32> = 1..=2;
pub(super) const ADJUDICATION: &str = "adjudication";
pub(super) const MAX_TURNS: &str = "max-turns";

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum OpeningSource {
    Random { seed: u64, turns: usize },
    File { count: usize, fingerprint: String },
}

/// All that game n of a match depends on, beside n and the variant.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Conditions {
    pub engines: Vec<EngineConfig>,
    pub openings: OpeningSource,
    pub seatings: u64,
    pub max_turns: usize,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tournament: Tournament,
    #[serde(default, skip_serializing_if = "is_default")]
    pub noswap: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub balanced: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub adjudication: Adjudication,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct LastForfeit {
    /// From 1.
    pub side: usize,
    pub detail: String,
}

/// A forfeit after which the game went on.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct StandIn {
    /// From 1.
    pub side: usize,
    /// From this turn of the game on, counted from 1, the side's turns are the stand-in's.
    pub turn: usize,
    pub reason: String,
    pub detail: String,
}

/// A forfeit of either kind.
pub struct Offence<'a> {
    /// From 0.
    pub side: usize,
    pub reason: &'a str,
    pub detail: &'a str,
}

/// What ends a game that the rules have not.
pub enum Stop {
    Forfeit(usize, Forfeit),
    Ruling(Ruling),
}

/// What an engine made of its turn.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SearchNote {
    score: Option<Score>,
    depth: Option<u32>,
    /// In milliseconds.
    pub time: u64,
}

impl SearchNote {
    pub fn of(played: &PlayedTurn) -> Self {
        Self { score: played.score, depth: played.depth, time: (played.time.as_secs_f64() * 1000.0).round() as u64 }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    pub format: u32,
    pub game: u64,
    pub variant: String,
    pub fen: String,
    pub sides: Vec<String>,
    pub turns: Vec<String>,
    pub result: String,
    pub reason: String,
    pub points: Vec<f64>,
    /// The one that ended the game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub forfeit: Option<LastForfeit>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stand_ins: Vec<StandIn>,
    pub opening: Option<u64>,
    /// The variant as TOML, unless it is built in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub definition: Option<String>,
    #[serde(rename = "match")]
    pub conditions: Option<Conditions>,
    /// For each turn; none for those of the opening and of a stand-in.
    #[serde(default)]
    pub searches: Vec<Option<SearchNote>>,
}

pub fn own_definition(variant: &Variant) -> Option<String> {
    (Variants::built_in().get(variant.name()) != Ok(variant)).then(|| variant.to_toml())
}

impl Record {
    /// A game that is neither over nor stopped has run out of turns.
    pub fn of(number: u64, game: &GameState, sides: Vec<String>, stand_ins: Vec<StandIn>, stop: Option<Stop>) -> Self {
        let (reason, winner, forfeit) = match (stop, game.outcome()) {
            (Some(Stop::Forfeit(side, Forfeit { reason, detail })), _) => {
                (reason.to_string(), None, Some(LastForfeit { side: side + 1, detail }))
            }
            (Some(Stop::Ruling(ruling)), _) => (ADJUDICATION.into(), ruling.winner, None),
            (None, Some(outcome)) => (outcome.reason.to_string(), outcome.winner.map(Side::index), None),
            (None, None) => (MAX_TURNS.into(), None, None),
        };
        let record = Self {
            format: if stand_ins.is_empty() && reason != ADJUDICATION { 1 } else { 2 },
            game: number,
            variant: game.variant().name().into(),
            fen: game.first_fen(),
            sides,
            turns: game.turns().iter().map(Turn::to_string).collect(),
            result: String::new(),
            reason,
            points: Vec::new(),
            forfeit,
            stand_ins,
            opening: None,
            definition: own_definition(game.variant()),
            conditions: None,
            searches: Vec::new(),
        };
        let (result, points) = record.due(winner);
        Self { result, points, ..record }
    }

    /// The result and the points, if the side at `winner` has won. One that has forfeited cannot score.
    pub(super) fn due(&self, winner: Option<usize>) -> (String, Vec<f64>) {
        let (sides, is_in) = (0..self.sides.len(), |side: &usize| self.offences().all(|offence| offence.side != *side));
        let sharers = winner.filter(is_in).map_or_else(|| sides.clone().filter(is_in).collect(), |side| vec![side]);
        let result = match sharers[..] {
            [only] => format!("p{}win", only + 1),
            _ if winner.is_some() || self.offender().is_some() => "none".into(),
            _ => "draw".into(),
        };
        (result, sides.map(|side| f64::from(sharers.contains(&side)) / sharers.len() as f64).collect())
    }

    pub fn parse(line: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u32,
        }
        let record = serde_json::from_str::<Self>(line);
        let format = record.as_ref().map(|record| record.format);
        let format = format.or_else(|_| serde_json::from_str(line).map(|Versioned { format }| format)).unwrap_or(1);
        ensure!(FORMATS.contains(&format), "its format is {format}, and this release reads up to {}", FORMATS.end());
        record.context("it is no whole record")
    }

    /// How many games each opening has.
    pub fn round_length(&self) -> u64 {
        self.conditions.as_ref().map_or(self.sides.len() as u64, |conditions| conditions.seatings).max(1)
    }

    /// From 0.
    pub fn round(&self) -> u64 {
        self.game.saturating_sub(1) / self.round_length()
    }

    /// How many of the turns no engine chose at the start, as far as the record tells.
    pub fn opening_turns(&self) -> usize {
        let opening = match self.conditions.as_ref().map(|conditions| &conditions.openings) {
            Some(&OpeningSource::Random { turns, .. }) if self.searches.is_empty() => turns,
            _ => self.searches.iter().take_while(|search| search.is_none()).count(),
        };
        let before_stand_ins = self.stand_ins.iter().map(|stand_in| stand_in.turn.saturating_sub(1));
        before_stand_ins.fold(opening.min(self.turns.len()), usize::min)
    }

    /// The index of the side that has the whole point.
    pub fn winner(&self) -> Option<usize> {
        self.points.iter().position(|&points| points > 0.99)
    }

    /// The index of the side whose forfeit ended the game.
    pub fn offender(&self) -> Option<usize> {
        let without_points = || self.points.iter().position(|&points| points == 0.0);
        let named = self.forfeit.as_ref().map(|forfeit| forfeit.side.wrapping_sub(1));
        ForfeitReason::WORDS.contains(&self.reason.as_str()).then(|| named.or_else(without_points)).flatten()
    }

    /// In their order.
    pub fn offences(&self) -> impl Iterator<Item = Offence<'_>> {
        let detail = self.forfeit.as_ref().map_or("", |forfeit| &forfeit.detail);
        let last = self.offender().map(|side| Offence { side, reason: &self.reason, detail });
        let earlier = self.stand_ins.iter();
        earlier
            .map(|StandIn { side, reason, detail, .. }| Offence { side: side.wrapping_sub(1), reason, detail })
            .chain(last)
    }

    /// Who won and who forfeited, by name. The record must have passed its check.
    pub fn outcome_text(&self) -> String {
        let (who, reason) = (|side: usize| format!("{} (side {})", self.sides[side], side + 1), &self.reason);
        let ending = match (self.winner(), self.offender()) {
            (Some(winner), None) => format!("{} wins by {reason}", who(winner)),
            (Some(winner), Some(offender)) => format!("{} wins; {} forfeits by {reason}", who(winner), who(offender)),
            (None, Some(offender)) => format!("{} forfeits by {reason}, and the others share the point", who(offender)),
            (None, None) if self.result == "draw" => format!("draw by {reason}"),
            (None, None) => format!("a stand-in wins by {reason}, and the others share the point"),
        };
        let stand_in = |StandIn { side, turn, reason, .. }: &StandIn| {
            format!("a stand-in has the seat of {} from turn {turn}, after its forfeit by {reason}", who(side - 1))
        };
        [ending].into_iter().chain(self.stand_ins.iter().map(stand_in)).join("; ")
    }
}
