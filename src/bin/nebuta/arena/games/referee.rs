//! Plays a match's games, one at a time, and writes their records.

use std::collections::HashMap;

use anyhow::Result;
use nebuta::formats::Forfeit;
use nebuta::rules::GameState;

use super::game::{Game, Seat};
use super::record::{Conditions, Record, StandIn, Stop};
use super::schedule::Fixture;
use crate::arena::engines::{Launcher, UciEngine};

pub struct Referee<'a> {
    conditions: &'a Conditions,
    launcher: &'a Launcher,
    /// For each engine, its processes that are not in a game.
    bench: HashMap<usize, Vec<UciEngine>>,
}

impl<'a> Referee<'a> {
    pub fn new(conditions: &'a Conditions, launcher: &'a Launcher) -> Self {
        Self { conditions, launcher, bench: HashMap::new() }
    }

    /// Fails unless every engine gets through its handshake.
    pub fn greet_all(&mut self) -> Result<()> {
        for (engine, config) in self.conditions.engines.iter().enumerate() {
            self.bench.insert(engine, vec![self.launcher.start_ready(config)?]);
        }
        Ok(())
    }

    pub fn play(&mut self, Fixture { number, opening, game, seating }: Fixture) -> Result<(Record, GameState)> {
        let (conditions, mut seats, mut stand_ins) = (self.conditions, Vec::new(), Vec::new());
        for &engine in &seating {
            let (config, idle) = (&conditions.engines[engine], self.bench.entry(engine).or_default().pop());
            let process = idle.map_or_else(|| self.launcher.start(config), Ok)?;
            process.enter(Some(number));
            seats.push(Seat::new(config, Some(process)));
        }
        let mut live = Game::new(game, seats);
        let stop = loop {
            match live.play(conditions.max_turns, &conditions.adjudication) {
                Ok(ruling) => break ruling.map(Stop::Ruling),
                Err((side, forfeit)) if stand_ins.len() + 2 == seating.len() => {
                    break Some(Stop::Forfeit(side, forfeit));
                }
                Err((side, Forfeit { reason, detail })) => {
                    let (side, turn) = (side + 1, live.searches.len() + 1);
                    stand_ins.push(StandIn { side, turn, reason: reason.to_string(), detail });
                }
            }
        };
        let Game { game, seats, mut searches, .. } = live;
        let names = seats.iter().map(|seat| seat.config.name.clone()).collect();
        // An offender's next game starts it afresh.
        for (engine, seat) in seating.into_iter().zip(seats) {
            self.bench.entry(engine).or_default().extend(seat.engine.inspect(|idle| idle.enter(None)));
        }
        let record = Record::of(number, &game, names, stand_ins, stop);
        searches.resize(record.turns.len(), None);
        Ok((Record { searches, opening: Some(opening), conditions: Some(conditions.clone()), ..record }, game))
    }

    pub fn shut_down_all(self) {
        self.bench.into_values().flatten().for_each(UciEngine::shut_down);
    }
}
