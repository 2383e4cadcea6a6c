//! Checks records by playing them again.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use nebuta::formats::ForfeitReason;
use nebuta::rules::{GameState, Side, Turn, Variant, Variants};

use super::record::{ADJUDICATION, MAX_TURNS, Record};

fn check_forfeits(record: &Record) -> Result<()> {
    let (sides, offenders) = (record.sides.len(), record.offences().map(|offence| offence.side).collect_vec());
    ensure!(
        offenders.iter().all(|&side| side < sides) && offenders.iter().all_unique(),
        "its forfeits must be those of different sides, from 1 to {sides}"
    );
    ensure!(record.stand_ins.len() + 2 <= sides, "a game goes on with stand-ins only while two sides are left");
    for stand_in in &record.stand_ins {
        ensure!(
            (1..=record.turns.len() + 1).contains(&stand_in.turn)
                && ForfeitReason::WORDS.contains(&stand_in.reason.as_str()),
            "a stand-in needs a turn of the game, and a forfeit's reason"
        );
    }
    Ok(())
}

/// Keeps the variants that records define.
pub struct Replayer {
    known: Variants,
    defined: HashMap<(String, String), Variant>,
}

impl Replayer {
    pub fn new(known: Variants) -> Self {
        Self { known, defined: HashMap::new() }
    }

    fn variant(&mut self, record: &Record) -> Result<&Variant> {
        let Some(toml) = &record.definition else {
            return Ok(Variants::built_in().get(&record.variant).or_else(|_| self.known.get(&record.variant))?);
        };
        Ok(match self.defined.entry((record.variant.clone(), toml.clone())) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(Variant::stored(&record.variant, toml)?),
        })
    }

    /// The game, if the turns are legal and lead to the result, reason and points that it states.
    pub fn check(&mut self, record: &Record) -> Result<GameState> {
        let mut game = GameState::from_fen(self.variant(record)?, &record.fen).context("its fen")?;
        let sides = game.variant().sides();
        ensure!(
            record.sides.len() == sides && record.points.len() == sides,
            "its sides and points must each have {sides} items"
        );
        for (number, text) in (1..).zip(&record.turns) {
            // A game may stop in the middle of a turn that its opening began.
            let play = if number == record.turns.len() { GameState::play_within_turn } else { GameState::play_turn };
            let played = text.parse::<Turn>().map_err(anyhow::Error::from).and_then(|turn| Ok(play(&mut game, &turn)?));
            played.with_context(|| format!("turn {number}"))?;
        }
        check_forfeits(record)?;
        let has_run_out =
            record.conditions.as_ref().is_none_or(|conditions| record.turns.len() >= conditions.max_turns);
        let winner = match game.outcome() {
            Some(outcome) => {
                let reason = outcome.reason.to_string();
                ensure!(record.reason == reason, "the game ends by {reason}, not by its reason");
                outcome.winner.map(Side::index)
            }
            None if record.reason == ADJUDICATION => record.winner(),
            None if record.offender().is_some() || record.reason == MAX_TURNS && has_run_out => None,
            None => bail!("the game is not over after its last turn"),
        };
        let (result, points) = record.due(winner);
        ensure!(record.result == result, "the game's result is {result}, not the one recorded");
        ensure!(
            record.points.iter().zip(&points).all(|(a, b)| (a - b).abs() < 0.005),
            "the game's points are {points:?}, not those recorded"
        );
        Ok(game)
    }
}
