//! Plays games between engines, by our rules.

use std::collections::HashMap;
use std::fmt::Write;

use anyhow::Result;
use nebuta::rules::GameState;

use super::record::{Conditions, Record, Search};
use super::schedule::Fixture;
use crate::arena::engines::{Contestant, Entrant, Fault, Launcher, position_command, take_turn};

/// Plays until the game is over or has `max_turns`, or until a side forfeits. `searches` gets an
/// item for each turn that ends.
fn referee(
    game: &mut GameState,
    seats: &mut [(&Entrant, Contestant)],
    max_turns: usize,
    searches: &mut Vec<Option<Search>>,
) -> Result<(), (usize, Fault)> {
    searches.resize(game.turns().len().saturating_sub(game.is_mid_turn().into()), None);
    for (side, (_, contestant)) in seats.iter_mut().enumerate() {
        contestant.new_game().map_err(|fault| (side, fault))?;
    }
    let mut clocks: Vec<_> = seats.iter().map(|(entrant, _)| entrant.clock()).collect();
    // The line grows with the game; writing it anew for each turn would cost most of the runner's time.
    let mut position = position_command(game);
    while searches.len() < max_turns && game.outcome().is_none() {
        let side = game.side().index();
        let (entrant, contestant) = &mut seats[side];
        let played = take_turn((entrant, contestant), &mut clocks, game, &position).map_err(|fault| (side, fault))?;
        // Writing to a `String` cannot fail.
        let _ = write!(position, " {}", played.turn);
        searches.push(Some(Search::of(&played)));
    }
    Ok(())
}

/// Where one game is played at a time.
pub struct Table<'a> {
    conditions: &'a Conditions,
    launcher: &'a Launcher,
    /// For each engine, its processes that are not in a game.
    bench: HashMap<usize, Vec<Contestant>>,
}

impl<'a> Table<'a> {
    pub fn new(conditions: &'a Conditions, launcher: &'a Launcher) -> Self {
        Self { conditions, launcher, bench: HashMap::new() }
    }

    /// Fails unless every engine gets through its handshake.
    pub fn greet_all(&mut self) -> Result<()> {
        for (engine, entrant) in self.conditions.engines.iter().enumerate() {
            self.bench.insert(engine, vec![self.launcher.start_greeted(entrant)?]);
        }
        Ok(())
    }

    pub fn play(&mut self, Fixture { number, opening, mut game, seating }: Fixture) -> Result<Record> {
        let (conditions, mut seats, mut searches) = (self.conditions, Vec::new(), Vec::new());
        for &engine in &seating {
            let (entrant, idle) = (&conditions.engines[engine], self.bench.entry(engine).or_default().pop());
            seats.push((entrant, idle.map_or_else(|| self.launcher.start(entrant), Ok)?));
        }
        let mut fault = referee(&mut game, &mut seats, conditions.max_turns, &mut searches).err();
        let (names, mut forfeit) = (seats.iter().map(|(entrant, _)| entrant.name.clone()).collect(), None);
        for (side, (_, contestant)) in seats.into_iter().enumerate() {
            // The offender's next game starts it afresh.
            match fault.take_if(|(offender, _)| *offender == side) {
                Some((_, fault)) => forfeit = Some((side, contestant.expel(fault))),
                None => self.bench.entry(seating[side]).or_default().push(contestant),
            }
        }
        let record = Record::of(number, &game, names, forfeit);
        searches.resize(record.turns.len(), None);
        Ok(Record { searches, opening: Some(opening), conditions: Some(conditions.clone()), ..record })
    }

    pub fn clear(self) {
        self.bench.into_values().flatten().for_each(Contestant::dismiss);
    }
}
