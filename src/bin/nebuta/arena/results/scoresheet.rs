//! Counts the games of one variant.

use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;
use nebuta::rules::{GameState, Variant};
use nebuta::statistics::{Sample, Tally};
use serde::Serialize;

use super::evidence::Evidence;
use super::sprt::Sprt;
use crate::arena::games::{Conditions, Record};

/// An engine's results: one for each side that it played in each game.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Results {
    pub seats: u64,
    pub wins: u64,
    pub draws: u64,
    /// Its own forfeits are among them.
    pub losses: u64,
    pub forfeits: u64,
    /// The sides that had not forfeited shared the point, though the game was no draw.
    pub shared: u64,
    #[serde(skip)]
    pub total: Tally,
    /// The turns whose time is known, and its sum in milliseconds.
    #[serde(skip)]
    pub turns: u64,
    #[serde(skip)]
    pub time: f64,
}

/// The games in which two engines both sat, and what each got from them.
#[derive(Clone, Copy, Default)]
pub(super) struct Meetings {
    pub tallies: [Tally; 2],
}

#[derive(Default)]
pub struct Scoresheet {
    pub(super) variant: String,
    pub games: u64,
    pub(super) engines: Vec<(String, Results)>,
    /// By the engines' indices, in both orders.
    pub(super) meetings: HashMap<[usize; 2], Meetings>,
    pub(super) wins: BTreeMap<String, u64>,
    pub(super) draws: BTreeMap<String, u64>,
    pub(super) forfeits: BTreeMap<String, u64>,
    pub(super) games_with_forfeits: u64,
    /// How many games had each number of turns.
    pub(super) lengths: BTreeMap<usize, u64>,
    pub evidence: Evidence,
}

impl Scoresheet {
    pub fn new(variant: &Variant, sprt: Option<Sprt>) -> Self {
        Self { variant: variant.name().into(), evidence: Evidence::new(variant.sides(), sprt), ..Self::default() }
    }

    pub(super) fn sides(&self) -> usize {
        self.evidence.sides.len()
    }

    fn index_of(&mut self, name: &str) -> usize {
        self.engines.iter().position(|(known, _)| known == name).unwrap_or_else(|| {
            self.engines.push((name.into(), Results::default()));
            self.evidence.engines.push(Sample::default());
            self.engines.len() - 1
        })
    }

    /// `engines` has the index of each side's engine.
    fn add_times(&mut self, record: &Record, mut game: GameState, engines: &[usize]) {
        // Taking a turn back shows whose it was.
        for turn in (0..record.turns.len()).rev() {
            if let (true, Some(Some(search))) = (game.undo_turns(1), record.searches.get(turn)) {
                let results = &mut self.engines[engines[game.side().index()]].1;
                (results.turns, results.time) = (results.turns + 1, results.time + search.time as f64);
            }
        }
    }

    /// The record must have passed its check, and `game` is the one that it tells.
    pub fn add(&mut self, record: &Record, game: GameState) {
        // The match's order of engines holds, whichever game ended first.
        let is_cast =
            |cast: &&Conditions| record.sides.iter().all(|name| cast.engines.iter().any(|config| config.name == *name));
        for config in record.conditions.iter().filter(is_cast).flat_map(|conditions| &conditions.engines) {
            self.index_of(&config.name);
        }
        let engines = record.sides.iter().map(|name| self.index_of(name)).collect_vec();
        let is_draw = record.result == "draw";
        let mut tallies: HashMap<usize, f64> = HashMap::new();
        for (side, (&engine, &points)) in engines.iter().zip(&record.points).enumerate() {
            let results = &mut self.engines[engine].1;
            *match points {
                ..0.01 => &mut results.losses,
                _ if is_draw => &mut results.draws,
                0.99.. => &mut results.wins,
                _ => &mut results.shared,
            } += 1;
            results.seats += 1;
            results.forfeits += u64::from(record.offences().any(|offence| offence.side == side));
            results.total += Tally::of_game(points, 1);
            *tallies.entry(engine).or_default() += points;
        }
        for ((&one, its), (&other, theirs)) in tallies.iter().cartesian_product(&tallies).filter(|(a, b)| a.0 != b.0) {
            let Meetings { tallies } = self.meetings.entry([one, other]).or_default();
            tallies[0] += Tally::of_game(*its, 1);
            tallies[1] += Tally::of_game(*theirs, 1);
        }
        if record.offender().is_none() {
            let endings = if is_draw { &mut self.draws } else { &mut self.wins };
            *endings.entry(record.reason.clone()).or_default() += 1;
        }
        for reason in record.offences().map(|offence| offence.reason).unique() {
            *self.forfeits.entry(reason.into()).or_default() += 1;
        }
        self.games_with_forfeits += u64::from(record.offences().next().is_some());
        *self.lengths.entry(record.turns.len()).or_default() += 1;
        self.games += 1;
        self.add_times(record, game, &engines);
        self.evidence.add(record, &engines);
    }

    pub fn is_decided(&self) -> bool {
        self.evidence.sprt.as_ref().is_some_and(|sprt| sprt.accepted.is_some())
    }
}
