//! A match's record of one game: a line of JSON. Format 1 had no stand-ins and no adjudication, and is still read.

use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;
use thiserror::Error;

use super::stored_variants::needs_definition;
use super::{FinishedGame, Forfeit, ForfeitReason, Participant, SearchResult};
use crate::rules::Variant;

const FORMAT: u32 = 2;

/// Why a line is no true record.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("{0}")]
pub struct RecordError(pub(super) String);

/// A game of a match, which serializes as its line. `Settings` is the runner's own type for the key `match`.
#[derive(Clone, Debug)]
pub struct Record<Settings = Value> {
    /// The game's number in its match, from 1.
    pub number: u64,
    /// The number of its opening, from 1.
    pub opening: Option<u64>,
    /// The game itself.
    pub game: FinishedGame,
    /// The settings of its match.
    pub settings: Option<Settings>,
    /// Whether the line gave points to a side that could not win. The `game` does not.
    pub is_corrected: bool,
}

/// The forfeit that ended the game.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct LastForfeit {
    pub side: usize,
    pub detail: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct StandIn {
    pub side: usize,
    pub turn: usize,
    pub reason: ForfeitReason,
    pub detail: String,
}

/// A record's line that has been parsed, but not yet played through by a [`Replayer`](super::Replayer).
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RecordLine<Settings = Value> {
    format: u32,
    /// The game's number in its match, from 1.
    pub game: u64,
    pub(super) variant: String,
    pub(super) fen: String,
    pub(super) sides: Vec<String>,
    pub(super) turns: Vec<String>,
    pub(super) result: String,
    pub(super) reason: String,
    pub(super) points: Vec<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) forfeit: Option<LastForfeit>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) stand_ins: Vec<StandIn>,
    pub(super) opening: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) definition: Option<String>,
    #[serde(rename = "match")]
    pub(super) settings: Option<Settings>,
    #[serde(default)]
    pub(super) searches: Vec<Option<SearchResult>>,
}

/// The variant as TOML, unless it is built in. A record needs it to be replayed elsewhere.
pub fn own_definition(variant: &Variant) -> Option<String> {
    needs_definition(variant).then(|| variant.to_toml())
}

impl RecordLine {
    /// Reads one line of a file of records.
    pub fn parse(line: &str) -> Result<Self, RecordError> {
        // A later format may well have other keys.
        let parsed = serde_json::from_str::<Self>(line);
        let format_of_any = || serde_json::from_str::<Value>(line).ok()?.get("format")?.as_u64();
        match parsed.as_ref().map_or_else(|_| format_of_any(), |parsed| Some(parsed.format.into())) {
            Some(format) if !(1..=FORMAT.into()).contains(&format) => {
                Err(RecordError(format!("its format is {format}, and this release reads up to {FORMAT}")))
            }
            _ => parsed.map_err(|error| RecordError(format!("it is no whole record: {error}"))),
        }
    }
}

impl<Settings: Serialize> Serialize for Record<Settings> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (game, mut forfeit, mut stand_ins) = (&self.game, None, Vec::new());
        for (side, Participant { stand_in_from, .. }, Forfeit { reason, detail }) in game.forfeits() {
            let (side, reason, detail) = (side.number(), *reason, detail.clone());
            match *stand_in_from {
                Some(turn) => stand_ins.push(StandIn { side, turn, reason, detail }),
                None => forfeit = Some(LastForfeit { side, detail }),
            }
        }
        stand_ins.sort_by_key(|stand_in| stand_in.turn);
        let line = RecordLine {
            format: FORMAT,
            game: self.number,
            variant: game.state.variant().name().into(),
            fen: game.state.first_fen(),
            sides: game.participants.iter().map(|participant| participant.name.clone()).collect(),
            turns: game.turns.iter().map(|played| played.turn.to_string()).collect(),
            result: game.result().to_string(),
            reason: game.termination.to_string(),
            points: game.points(),
            forfeit,
            stand_ins,
            opening: self.opening,
            definition: own_definition(game.state.variant()),
            settings: self.settings.as_ref(),
            searches: game.turns.iter().map(|played| played.search).collect(),
        };
        line.serialize(serializer)
    }
}
