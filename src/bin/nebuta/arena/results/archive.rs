//! Records of any matches, checked and sorted by variant.

use std::collections::HashSet;

use anyhow::Result;
use nebuta::rules::{Variant, Variants};

use super::hash;
use super::listing::Listing;
use super::sprt::Sprt;
use super::summary::Summary;
use super::tally::Tally;
use crate::arena::games::{Record, Replayer};

pub struct Archive {
    replayer: Replayer,
    sprt: Option<Sprt>,
    shelves: Vec<(Variant, Tally, Listing)>,
    lists_games: bool,
    seen: HashSet<u64>,
    /// Records that stood in the files more than once.
    pub copies: u64,
}

/// Names match in any letter case.
fn is_same(one: &Variant, other: &Variant) -> bool {
    one == other
        || one.name().eq_ignore_ascii_case(other.name()) && one.to_toml().eq_ignore_ascii_case(&other.to_toml())
}

impl Archive {
    pub fn new(variants: Variants, sprt: Option<Sprt>, lists_games: bool) -> Self {
        Self {
            replayer: Replayer::new(variants),
            sprt,
            shelves: Vec::new(),
            lists_games,
            seen: HashSet::new(),
            copies: 0,
        }
    }

    pub fn add(&mut self, record: Record) -> Result<()> {
        let game = self.replayer.check(&record)?;
        let variant = game.variant();
        let place = self.shelves.iter().position(|(known, ..)| is_same(known, variant)).unwrap_or_else(|| {
            self.shelves.push((variant.clone(), Tally::new(variant, self.sprt.clone()), Listing::default()));
            self.shelves.len() - 1
        });
        let Record { game, fen, sides, turns, reason, conditions, .. } = &record;
        if self.seen.insert(hash((place, game, fen, sides, turns, reason, conditions))) {
            let (_, tally, listing) = &mut self.shelves[place];
            tally.add(&record);
            if self.lists_games {
                listing.add(record);
            }
        } else {
            self.copies += 1;
        }
        Ok(())
    }

    /// In the order of the variants' names.
    pub fn finish(mut self) -> (Vec<Summary>, Vec<Listing>) {
        self.shelves.sort_by_cached_key(|(variant, ..)| (variant.name().to_owned(), variant.to_toml()));
        self.shelves.into_iter().map(|(_, tally, listing)| (Summary::of(tally), listing)).unzip()
    }
}
