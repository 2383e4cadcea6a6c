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
    /// For each engine's name, its processes that are not in a game.
    idle: HashMap<String, Vec<UciEngine>>,
}

impl<'a> Referee<'a> {
    /// It starts the processes that it needs beside those that are `ready`.
    pub fn new(settings: &'a MatchSettings, launcher: &'a Launcher, ready: HashMap<String, UciEngine>) -> Self {
        Self { settings, launcher, idle: ready.into_iter().map(|(name, engine)| (name, vec![engine])).collect() }
    }

    pub fn play(&mut self, ScheduledGame { number, opening, game, seating }: ScheduledGame) -> Result<Record> {
        let (settings, mut seats) = (self.settings, Vec::new());
        for config in seating.into_iter().map(|index| &settings.engines[index]) {
            let idle = self.idle.get_mut(&config.name).and_then(Vec::pop);
            let engine = idle.map_or_else(|| self.launcher.start(config), Ok)?;
            engine.enter(Some(number));
            seats.push(Seat::new(config, Some(engine)));
        }
        let mut live = Game::new(game, seats);
        let game = live.play_out(settings.max_turns, &settings.adjudication);
        // An offender's process is gone, so its next game starts a new one.
        for seat in live.seats {
            self.idle.entry(seat.config.name.clone()).or_default().extend(seat.engine.inspect(|idle| idle.enter(None)));
        }
        Ok(Record { number, opening: Some(opening), game, settings: Some(settings.clone()), is_corrected: false })
    }

    pub fn shut_down_all(self) {
        self.idle.into_values().flatten().for_each(UciEngine::shut_down);
    }
}
