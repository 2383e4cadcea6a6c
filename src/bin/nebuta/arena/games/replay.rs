//! Checks records by playing them again.

use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};
use nebuta::rules::{GameState, Turn, Variant, Variants};

use super::record::{MAX_TURNS, Record, verdict};

/// Keeps the variants that records define.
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

    /// The game, if the turns are legal and lead to the result, reason and points that it states.
    pub fn check(&mut self, record: &Record) -> Result<GameState> {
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
        Ok(game)
    }
}
