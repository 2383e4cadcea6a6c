//! One game as a line of JSON. Every later release must read format 1.

use anyhow::{Context, Result, ensure};
use nebuta::engine::Score;
use nebuta::rules::{GameState, Side, Turn, Variant, Variants};
use serde::{Deserialize, Serialize};

use super::seatings::Tournament;
use crate::arena::engines::{Cause, Entrant, Fault, Played};

const FORMAT: u32 = 1;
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
    pub engines: Vec<Entrant>,
    pub openings: OpeningSource,
    pub seatings: u64,
    pub max_turns: usize,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tournament: Tournament,
    #[serde(default, skip_serializing_if = "is_default")]
    pub noswap: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Forfeit {
    /// From 1.
    pub side: usize,
    pub detail: String,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
enum WrittenScore {
    Cp(i32),
    Mate(i32),
}

/// What an engine made of its turn.
#[derive(Clone, Debug, Serialize)]
pub struct Search {
    score: Option<WrittenScore>,
    depth: Option<u32>,
    /// In milliseconds.
    time: u64,
}

impl Search {
    pub fn of(played: &Played) -> Self {
        let score = played.score.map(|score| match score {
            Score::Cp(cp) => WrittenScore::Cp(cp),
            Score::Mate(turns) => WrittenScore::Mate(turns),
        });
        Self { score, depth: played.depth, time: played.time.as_millis() as u64 }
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
    #[serde(skip_serializing_if = "Option::is_none")]
    pub forfeit: Option<Forfeit>,
    pub opening: Option<u64>,
    /// The variant as TOML, unless it is built in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub definition: Option<String>,
    #[serde(rename = "match")]
    pub conditions: Option<Conditions>,
    /// For each turn; none for those of the opening. They are for other programs to read.
    #[serde(skip_deserializing)]
    pub searches: Vec<Option<Search>>,
}

/// The result and the points of a game as it stands, or when the side at `offender` forfeits it.
pub(super) fn verdict(game: &GameState, offender: Option<usize>) -> (String, Vec<f64>) {
    let sides = game.variant().sides();
    let winner = game.outcome().and_then(|outcome| outcome.winner).map(Side::index);
    let sharers: Vec<usize> =
        (0..sides).filter(|&side| Some(side) != offender && winner.is_none_or(|winner| winner == side)).collect();
    let result = match sharers[..] {
        [only] => format!("p{}win", only + 1),
        _ if offender.is_some() => "none".into(),
        _ => "draw".into(),
    };
    (result, (0..sides).map(|side| f64::from(sharers.contains(&side)) / sharers.len() as f64).collect())
}

pub fn own_definition(variant: &Variant) -> Option<String> {
    (Variants::built_in().get(variant.name()) != Ok(variant)).then(|| variant.to_toml())
}

impl Record {
    /// A game that is neither over nor forfeited has run out of turns.
    pub fn of(number: u64, game: &GameState, sides: Vec<String>, fault: Option<(usize, Fault)>) -> Self {
        let (result, points) = verdict(game, fault.as_ref().map(|&(side, _)| side));
        let (cause, forfeit) =
            fault.map(|(side, Fault { cause, detail })| (cause, Forfeit { side: side + 1, detail })).unzip();
        let reason = cause.map(|cause| cause.to_string()).or(game.outcome().map(|outcome| outcome.reason.to_string()));
        Self {
            format: FORMAT,
            game: number,
            variant: game.variant().name().into(),
            fen: game.first_fen(),
            sides,
            turns: game.turns().iter().map(Turn::to_string).collect(),
            result,
            reason: reason.unwrap_or(MAX_TURNS.into()),
            points,
            forfeit,
            opening: None,
            definition: own_definition(game.variant()),
            conditions: None,
            searches: Vec::new(),
        }
    }

    pub fn parse(line: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u32,
        }
        let record = serde_json::from_str::<Self>(line);
        let format = record.as_ref().map(|record| record.format);
        let format =
            format.or_else(|_| serde_json::from_str(line).map(|Versioned { format }| format)).unwrap_or(FORMAT);
        ensure!(format == FORMAT, "its format is {format}, and this release reads format {FORMAT}");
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

    /// The index of the side that forfeited.
    pub fn offender(&self) -> Option<usize> {
        let without_points = || self.points.iter().position(|&points| points == 0.0);
        let named = self.forfeit.as_ref().map(|forfeit| forfeit.side.wrapping_sub(1));
        Cause::WORDS.contains(&self.reason.as_str()).then(|| named.or_else(without_points)).flatten()
    }
}
