//! Draws positions from a table: all of a small one, and of a large one those that say the most.

use super::index::Index;
use super::keys::placement_of;
use super::{Table, Value};
use crate::random::{choose, index_below};
use crate::rules::notation::write_fen;
use crate::rules::{Game, Haneto, Position, Rules, mix};

/// [`Table::sample`] looks at no more positions.
const MAX_TRIES: u64 = 1_000_000;

/// Gives each position a number, so that threads can share the work and every run draws the same.
pub(super) struct Sampler<'a> {
    pub index: Index<'a>,
    /// The slice and the key of every stored loss, by its length.
    losses: Vec<Vec<(usize, u64)>>,
}

impl<'a> Sampler<'a> {
    pub fn new(table: &'a Table) -> Self {
        let (lookup, mut losses) = (table.lookup(), Vec::<Vec<_>>::new());
        for slice in 0..lookup.slices.list.len() {
            for &(key, turns) in &lookup.losses(slice).list {
                losses.resize(losses.len().max(turns as usize + 1), Vec::new());
                losses[turns as usize].push((slice, key));
            }
        }
        losses.retain(|of_length| !of_length.is_empty());
        Self { index: Index::new(&lookup.slices), losses }
    }

    pub fn stored_losses(&self) -> u64 {
        self.losses.iter().map(|of_length| of_length.len() as u64).sum()
    }

    pub fn entry(&self, entry: u64) -> Position<Haneto> {
        let (slice, placement) = self.index.locate(entry);
        self.index.slices.position(slice, placement, mix(entry))
    }

    /// The stored loss of this number, which is below [`stored_losses`](Self::stored_losses).
    pub fn loss(&self, number: u64) -> Position<Haneto> {
        self.position_of(self.losses.iter().flatten().nth(number as usize).copied().unwrap_or_default(), mix(number))
    }

    fn position_of(&self, (slice, key): (usize, u64), choice: u64) -> Position<Haneto> {
        self.index.slices.position(slice, placement_of(&self.index.slices.grid, key), choice)
    }

    /// Nearly all positions are plain draws. So one in four is drawn from them all, and one has a crowded centre. The
    /// others are a loss of any length with a move or two changed, where wins are common, and so would be missed losses.
    pub fn random(&self, number: u64) -> Position<Haneto> {
        let (slices, mut rng) = (self.index.slices, fastrand::Rng::with_seed(mix(number)));
        let (game, kind) = (&slices.game, number % 4);
        if kind < 2 || self.losses.is_empty() {
            let (slice, _) = self.index.locate(rng.u64(..self.index.entries));
            let in_centre = if kind == 0 { 0 } else { slices.grid.centre.count_ones().saturating_sub(rng.u32(..3)) };
            return slices.position(slice, slices.random_placement(slice, in_centre as usize, &mut rng), rng.u64(..));
        }
        let of_length = &self.losses[rng.u32(..self.losses.len() as u32) as usize];
        let mut position = self.position_of(of_length[index_below(of_length.len(), &mut rng)], rng.u64(..));
        for _ in 0..rng.u32(1..=4) {
            let legal = choose(&game.legal_moves(&position), &mut rng).filter(|_| rng.bool());
            let next = legal.map_or_else(|| game.skip_turn(&position), |legal| game.play_unchecked(&position, legal));
            position = game.with_turn_ended(&next);
        }
        Position { quiet: 0, turns: 0, ..position }
    }
}

impl Table {
    /// The values that the table stands for, if the positions that are alike by symmetry count as one.
    pub fn entries(&self) -> u64 {
        Index::new(&self.lookup().slices).entries
    }

    /// The FENs of as many positions of each value as `wanted` asks for, or of those that a million tries find. They
    /// are in no order, and the same every time.
    pub fn sample(&self, wanted: &dyn Fn(Value) -> u64) -> Vec<(Value, String)> {
        let (sampler, mut chosen) = (Sampler::new(self), Vec::new());
        let (lookup, entries) = (self.lookup(), sampler.index.entries);
        let mut missing: Vec<_> = self.tallies().iter().map(|tally| (tally.value, wanted(tally.value))).collect();
        for number in 0..entries.min(MAX_TRIES) {
            missing.retain(|&(_, count)| count > 0);
            if missing.is_empty() {
                break;
            }
            let position =
                if entries <= MAX_TRIES { sampler.entry(scattered(number, entries)) } else { sampler.random(number) };
            let value = lookup.value(&position, &mut 0);
            if let Some((value, count)) = missing.iter_mut().find(|&&mut (wanted, _)| Some(wanted) == value) {
                *count -= 1;
                chosen.push((*value, write_fen(&lookup.slices.game, &position)));
            }
        }
        chosen
    }
}

/// Puts the numbers below `count` in another order, in which neighbours lie far apart.
pub(super) fn scattered(number: u64, count: u64) -> u64 {
    const LARGE_PRIME: u128 = (1 << 61) - 1;
    (u128::from(number) * LARGE_PRIME % u128::from(count)) as u64
}
