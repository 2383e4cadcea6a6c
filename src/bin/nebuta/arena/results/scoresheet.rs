//! Counts the games of one variant.

use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;
use nebuta::formats::{FinishedGame, GameResult, Termination};
use nebuta::rules::Variant;
use nebuta::statistics::{Sample, Tally};
use serde::Serialize;

use super::evidence::{Evidence, tallies};
use super::sprt::Sprt;
use crate::arena::games::{Record, Withdrawal};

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

#[derive(Default)]
pub struct Scoresheet {
    pub(super) variant: String,
    pub games: u64,
    pub engines: Vec<(String, Results)>,
    /// What the first of two engines got from the games that had both.
    pub(super) meetings: HashMap<[usize; 2], Tally>,
    pub(super) wins: BTreeMap<String, u64>,
    pub(super) draws: BTreeMap<String, u64>,
    pub(super) forfeits: BTreeMap<String, u64>,
    pub(super) games_with_forfeits: u64,
    /// The records that gave points to a side that could not win.
    pub(super) corrected: u64,
    /// The engines that did not start, each with the reason.
    pub withdrawn: BTreeMap<String, String>,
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

    pub fn add(&mut self, record: &Record) {
        let engines = self.count(record);
        self.evidence.add(record, &engines);
    }

    /// For a game from PGN, which does not tell of its match's schedule.
    pub(super) fn add_unscheduled(&mut self, record: &Record) {
        let engines = self.count(record);
        self.evidence.add_unscheduled(record, &engines);
    }

    /// Returns the index of each side's engine.
    fn count(&mut self, record: &Record) -> Vec<usize> {
        let (game, points, result) = (&record.game, record.game.points(), record.game.result());
        let names = game.participants.iter().map(|participant| &participant.name);
        // The match's order of engines holds, whichever game ended first.
        let listed = record.settings.iter().flat_map(|settings| &settings.engines).map(|config| &config.name);
        if names.clone().all(|name| listed.clone().contains(name)) {
            listed.for_each(|name| _ = self.index_of(name));
        }
        let engines = names.map(|name| self.index_of(name)).collect_vec();
        for ((&engine, &points), participant) in engines.iter().zip(&points).zip(&game.participants) {
            let results = &mut self.engines[engine].1;
            *match result {
                _ if points == 0.0 => &mut results.losses,
                GameResult::Win(_) => &mut results.wins,
                GameResult::Draw => &mut results.draws,
                GameResult::NoWinner => &mut results.shared,
            } += 1;
            results.seats += 1;
            results.forfeits += u64::from(participant.forfeit.is_some());
        }
        let tallies = tallies(&engines, &points);
        for &(engine, tally) in &tallies {
            self.engines[engine].1.total += tally;
            for &(rival, _) in tallies.iter().filter(|(rival, _)| *rival != engine) {
                *self.meetings.entry([engine, rival]).or_default() += tally;
            }
        }
        for (side, search) in game.turns.iter().filter_map(|played| Some((played.side, played.search?))) {
            let results = &mut self.engines[engines[side.index()]].1;
            (results.turns, results.time) = (results.turns + 1, results.time + search.time as f64);
        }
        for Withdrawal { name, detail } in record.settings.iter().flat_map(|settings| &settings.withdrawn) {
            self.withdrawn.entry(name.clone()).or_insert_with(|| detail.clone());
        }
        self.add_ending(game);
        self.corrected += u64::from(record.is_corrected);
        engines
    }

    fn add_ending(&mut self, game: &FinishedGame) {
        let endings = match (game.result(), game.termination) {
            (GameResult::Draw, _) => Some(&mut self.draws),
            (_, Termination::Forfeit(..))
            | (GameResult::NoWinner, Termination::Adjudication(_) | Termination::Declared(_)) => None,
            _ => Some(&mut self.wins),
        };
        endings.into_iter().for_each(|endings| *endings.entry(game.termination.to_string()).or_default() += 1);
        for reason in game.forfeits().map(|(.., forfeit)| forfeit.reason).unique() {
            *self.forfeits.entry(reason.to_string()).or_default() += 1;
        }
        self.games_with_forfeits += u64::from(game.forfeits().next().is_some());
        *self.lengths.entry(game.turns.len()).or_default() += 1;
        self.games += 1;
    }

    /// Their indices, the one with the most points first.
    pub fn engines_by_points(&self) -> Vec<usize> {
        let points = |engine: usize| self.engines[engine].1.total.points();
        (0..self.engines.len()).sorted_by(|&a, &b| points(b).total_cmp(&points(a))).collect()
    }

    pub fn is_decided(&self) -> bool {
        self.evidence.sprt.as_ref().is_some_and(|sprt| sprt.accepted.is_some())
    }
}
