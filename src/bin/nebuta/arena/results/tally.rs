//! Counts the games of one variant.

use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;
use nebuta::rules::Variant;
use serde::Serialize;

use super::evidence::Evidence;
use super::sprt::Sprt;
use super::statistics::{Moments, parts};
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
    /// Another side forfeited, and the rest shared the point.
    pub shared: u64,
    #[serde(skip)]
    pub parts: u64,
}

/// The games in which two engines both sat, and what each got from them.
#[derive(Clone, Copy, Default)]
pub(super) struct Meetings {
    pub games: u64,
    pub parts: [u64; 2],
}

#[derive(Default)]
pub struct Tally {
    pub(super) variant: String,
    pub games: u64,
    pub(super) engines: Vec<(String, Results)>,
    /// By the engines' indices, in both orders.
    pub(super) meetings: HashMap<[usize; 2], Meetings>,
    pub(super) wins: BTreeMap<String, u64>,
    pub(super) draws: BTreeMap<String, u64>,
    pub(super) forfeits: BTreeMap<String, u64>,
    /// How many games had each number of turns.
    pub(super) lengths: BTreeMap<usize, u64>,
    pub evidence: Evidence,
}

impl Tally {
    pub fn new(variant: &Variant, sprt: Option<Sprt>) -> Self {
        Self { variant: variant.name().into(), evidence: Evidence::new(variant.sides(), sprt), ..Self::default() }
    }

    pub(super) fn sides(&self) -> usize {
        self.evidence.sides.len()
    }

    fn index_of(&mut self, name: &str) -> usize {
        self.engines.iter().position(|(known, _)| known == name).unwrap_or_else(|| {
            self.engines.push((name.into(), Results::default()));
            self.evidence.engines.push(Moments::default());
            self.engines.len() - 1
        })
    }

    /// The record must have passed its check.
    pub fn add(&mut self, record: &Record) {
        // The match's order of engines holds, whichever game ended first.
        let is_cast = |cast: &&Conditions| {
            record.sides.iter().all(|name| cast.engines.iter().any(|entrant| entrant.name == *name))
        };
        for entrant in record.conditions.iter().filter(is_cast).flat_map(|conditions| &conditions.engines) {
            self.index_of(&entrant.name);
        }
        let engines = record.sides.iter().map(|name| self.index_of(name)).collect_vec();
        let (offender, is_draw) = (record.offender(), record.result == "draw");
        let mut hauls: HashMap<usize, u64> = HashMap::new();
        for (side, (&engine, &points)) in engines.iter().zip(&record.points).enumerate() {
            let results = &mut self.engines[engine].1;
            *match points {
                _ if is_draw => &mut results.draws,
                ..0.01 => &mut results.losses,
                0.99.. => &mut results.wins,
                _ => &mut results.shared,
            } += 1;
            results.seats += 1;
            results.forfeits += u64::from(offender == Some(side));
            results.parts += parts(points);
            *hauls.entry(engine).or_default() += parts(points);
        }
        for ((&one, its), (&other, theirs)) in hauls.iter().cartesian_product(&hauls).filter(|(a, b)| a.0 != b.0) {
            let Meetings { games, parts } = self.meetings.entry([one, other]).or_default();
            (*games, *parts) = (*games + 1, [parts[0] + its, parts[1] + theirs]);
        }
        let endings = match offender {
            Some(_) => &mut self.forfeits,
            None if is_draw => &mut self.draws,
            None => &mut self.wins,
        };
        *endings.entry(record.reason.clone()).or_default() += 1;
        *self.lengths.entry(record.turns.len()).or_default() += 1;
        self.games += 1;
        self.evidence.add(record, &engines);
    }

    pub fn is_decided(&self) -> bool {
        self.evidence.sprt.as_ref().is_some_and(|sprt| sprt.accepted.is_some())
    }
}
