//! Plays a match's games, one at a time, and keeps the engines' processes between them.

use std::collections::HashMap;

use anyhow::Result;

use super::game::{Game, Seat};
use super::schedule::ScheduledGame;
use super::settings::{MatchSettings, Record};
use crate::arena::engines::{Launcher, UciEngine};

pub struct Referee<'a> {
    settings: &'a MatchSettings,
    launcher: &'a Launcher,
    /// For each engine, its processes that are not in a game.
    idle: HashMap<usize, Vec<UciEngine>>,
}

impl<'a> Referee<'a> {
    pub fn new(settings: &'a MatchSettings, launcher: &'a Launcher) -> Self {
        Self { settings, launcher, idle: HashMap::new() }
    }

    /// Fails unless every engine gets through its handshake.
    pub fn handshake_all(&mut self) -> Result<()> {
        for (engine, config) in self.settings.engines.iter().enumerate() {
            self.idle.insert(engine, vec![self.launcher.start_ready(config)?]);
        }
        Ok(())
    }

    pub fn play(&mut self, ScheduledGame { number, opening, game, seating }: ScheduledGame) -> Result<Record> {
        let (settings, mut seats) = (self.settings, Vec::new());
        for &index in &seating {
            let (config, idle) = (&settings.engines[index], self.idle.entry(index).or_default().pop());
            let engine = idle.map_or_else(|| self.launcher.start(config), Ok)?;
            engine.enter(Some(number));
            seats.push(Seat::new(config, Some(engine)));
        }
        let mut live = Game::new(game, seats);
        let game = live.play_out(settings.max_turns, &settings.adjudication);
        // An offender's process is gone, so its next game starts a new one.
        for (index, seat) in seating.into_iter().zip(live.seats) {
            self.idle.entry(index).or_default().extend(seat.engine.inspect(|idle| idle.enter(None)));
        }
        Ok(Record { number, opening: Some(opening), game, settings: Some(settings.clone()), is_corrected: false })
    }

    pub fn shut_down_all(self) {
        self.idle.into_values().flatten().for_each(UciEngine::shut_down);
    }
}
