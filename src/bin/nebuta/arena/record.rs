//! One game as a line of JSON, and its check by replay. Every later release must read format 1.

use std::collections::HashMap;
use std::fmt;
use std::hash::Hasher;

use anyhow::{Context, Result, bail, ensure};
use nebuta::rules::{GameState, Side, Turn, Variant, Variants};
use serde::{Deserialize, Serialize};

use super::entrant::Entrant;

const FORMAT: u32 = 1;
const MAX_TURNS: &str = "max-turns";

/// A hash that no update changes.
pub fn fingerprint(texts: impl IntoIterator<Item = impl AsRef<str>>) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    for text in texts {
        hasher.write(text.as_ref().as_bytes());
        hasher.write_u8(0xff);
    }
    hasher.finish()
}

/// Why a side forfeits.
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
    const WORDS: [&str; 6] = ["illegal-move", "unfinished-turn", "time", "hang", "flood", "crash"];
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::WORDS[*self as usize])
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum OpeningSource {
    Random { seed: u64, turns: usize },
    File { count: usize, fingerprint: String },
}

/// All that game n of a match depends on, beside n and the variant.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Conditions {
    pub engines: Vec<Entrant>,
    pub openings: OpeningSource,
    pub seatings: u64,
    pub max_turns: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Forfeit {
    /// From 1.
    pub side: usize,
    pub detail: String,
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
}

/// The result and the points of a game as it stands, or when the side at `offender` forfeits it.
fn verdict(game: &GameState, offender: Option<usize>) -> (String, Vec<f64>) {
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
    pub fn of(number: u64, game: &GameState, sides: Vec<String>, forfeit: Option<(Cause, Forfeit)>) -> Self {
        let (cause, forfeit) = forfeit.unzip();
        let (result, points) = verdict(game, forfeit.as_ref().map(|forfeit| forfeit.side - 1));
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
        }
    }

    pub fn parse(line: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u32,
        }
        let Versioned { format } = serde_json::from_str(line).context("it is no whole record")?;
        ensure!(format == FORMAT, "its format is {format}, and this release reads format {FORMAT}");
        serde_json::from_str(line).context("it is no whole record")
    }

    /// Equal for two copies of one record, however they are spaced.
    pub fn fingerprint(&self) -> Result<u64> {
        Ok(fingerprint([serde_json::to_string(self)?]))
    }

    /// The games of one opening in every seating.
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

/// Checks records, and keeps the variants that they define.
pub struct Replayer {
    known: Variants,
    defined: HashMap<String, Variants>,
}

impl Replayer {
    pub fn new(known: Variants) -> Self {
        Self { known, defined: HashMap::new() }
    }

    fn variant(&mut self, record: &Record) -> Result<&Variant> {
        let Some(toml) = &record.definition else {
            return Ok(Variants::built_in().get(&record.variant).or_else(|_| self.known.get(&record.variant))?);
        };
        if !self.defined.contains_key(toml) {
            let mut variants = Variants::built_in().clone();
            variants.load("its definition", toml)?;
            self.defined.insert(toml.clone(), variants);
        }
        Ok(self.defined[toml].get(&record.variant)?)
    }

    /// Fails unless the turns are legal and lead to the result, reason and points that it states.
    pub fn check(&mut self, record: &Record) -> Result<()> {
        let mut game = GameState::from_fen(self.variant(record)?, &record.fen).context("its fen")?;
        let (sides, offender) = (game.variant().sides(), record.offender());
        ensure!(
            record.sides.len() == sides && record.points.len() == sides,
            "its sides and points must each have {sides} items"
        );
        for (number, text) in (1..).zip(&record.turns) {
            // An opening may end in the middle of a turn that was then forfeited.
            let play =
                if offender.is_some() && number == record.turns.len() { GameState::play } else { GameState::play_turn };
            let played = text.parse::<Turn>().map_err(anyhow::Error::from).and_then(|turn| Ok(play(&mut game, &turn)?));
            played.with_context(|| format!("turn {number}"))?;
        }
        let has_run_out =
            record.conditions.as_ref().is_none_or(|conditions| record.turns.len() >= conditions.max_turns);
        match game.outcome() {
            Some(outcome) => ensure!(
                record.reason == outcome.reason.to_string(),
                "the game ends by {}, not by its reason",
                outcome.reason
            ),
            None if offender.is_some_and(|side| side < sides) || record.reason == MAX_TURNS && has_run_out => {}
            None => bail!("the game is not over after its last turn"),
        }
        let (result, points) = verdict(&game, offender);
        ensure!(record.result == result, "the game's result is {result}, not the one recorded");
        ensure!(
            record.points.iter().zip(&points).all(|(a, b)| (a - b).abs() < 0.005),
            "the game's points are {points:?}, not those recorded"
        );
        Ok(())
    }
}
