//! Counts the games of one variant, in constant memory for each opening.

use std::collections::{BTreeMap, HashMap};

use super::record::{Conditions, Record, fingerprint};
use super::sprt::Sprt;
use super::statistics::{Haul, Moments};

#[derive(Default)]
pub(super) struct EngineTally {
    pub name: String,
    pub moments: Moments,
    pub wins: u64,
    pub draws: u64,
    pub forfeits: u64,
    /// For each source of openings, the haul of each.
    hauls: HashMap<u64, BTreeMap<u64, Haul>>,
}

pub struct Tally {
    pub(super) variant: String,
    pub(super) games: u64,
    pub(super) engines: Vec<EngineTally>,
    /// Games won over the board, for each side.
    pub(super) wins_by_side: Vec<u64>,
    pub(super) wins: BTreeMap<String, u64>,
    pub(super) draws: BTreeMap<String, u64>,
    pub(super) forfeits: BTreeMap<String, u64>,
    /// How many games had each number of turns.
    pub(super) lengths: BTreeMap<usize, u64>,
    pub sprt: Option<Sprt>,
}

impl Tally {
    pub fn new(variant: &str, sides: usize, sprt: Option<Sprt>) -> Self {
        let (wins, draws, forfeits, lengths) = Default::default();
        Self {
            variant: variant.into(),
            games: 0,
            engines: Vec::new(),
            wins_by_side: vec![0; sides],
            wins,
            draws,
            forfeits,
            lengths,
            sprt,
        }
    }

    pub(super) fn sides(&self) -> usize {
        self.wins_by_side.len()
    }

    fn engine(&mut self, name: &str) -> &mut EngineTally {
        let place = self.engines.iter().position(|engine| engine.name == name).unwrap_or(self.engines.len());
        if place == self.engines.len() {
            self.engines.push(EngineTally { name: name.into(), ..EngineTally::default() });
        }
        &mut self.engines[place]
    }

    /// The record must have passed its check.
    pub fn add(&mut self, record: &Record) {
        let conditions = record.conditions.as_ref();
        // The match's order of engines holds, whichever game ended first.
        let is_cast = |cast: &&Conditions| {
            record.sides.iter().all(|name| cast.engines.iter().any(|entrant| entrant.name == *name))
        };
        for entrant in conditions.filter(is_cast).iter().flat_map(|conditions| &conditions.engines) {
            self.engine(&entrant.name);
        }
        let source = fingerprint(conditions.map(|conditions| format!("{:?}", conditions.openings)));
        let (offender, is_draw) = (record.offender(), record.result == "draw");
        for (side, (name, &points)) in record.sides.iter().zip(&record.points).enumerate() {
            let (engine, is_winner) = (self.engine(name), points > 0.99);
            let haul =
                engine.hauls.entry(source).or_default().entry(record.opening.unwrap_or(record.round())).or_default();
            engine.moments.update(*haul, haul.plus(points));
            *haul = haul.plus(points);
            engine.wins += u64::from(is_winner);
            engine.draws += u64::from(is_draw);
            engine.forfeits += u64::from(offender == Some(side));
            self.wins_by_side[side] += u64::from(is_winner && offender.is_none());
        }
        let endings = match offender {
            Some(_) => &mut self.forfeits,
            None if is_draw => &mut self.draws,
            None => &mut self.wins,
        };
        *endings.entry(record.reason.clone()).or_default() += 1;
        *self.lengths.entry(record.turns.len()).or_default() += 1;
        self.games += 1;
        if let (Some(sprt), Some(first)) = (&mut self.sprt, self.engines.first()) {
            let points = record.sides.iter().zip(&record.points).filter(|(name, _)| **name == first.name);
            sprt.add((record.round(), source), record.round_length(), points.map(|(_, &points)| points));
        }
    }

    /// Brings the SPRT up to date; `past_gaps` when no more games will come.
    pub fn advance_sprt(&mut self, past_gaps: bool) {
        let sides = self.sides();
        self.sprt.iter_mut().for_each(|sprt| sprt.advance(sides, past_gaps));
    }

    pub fn is_decided(&self) -> bool {
        self.sprt.as_ref().is_some_and(|sprt| sprt.accepted.is_some())
    }
}
