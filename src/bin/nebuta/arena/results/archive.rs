//! Records of any matches, checked and sorted by variant.

use std::collections::HashSet;

use anyhow::Result;
use itertools::Itertools;
use nebuta::rules::{Variant, Variants};

use super::cast::{Cast, free_label};
use super::hash;
use super::listing::Listing;
use super::scoresheet::Scoresheet;
use super::sprt::Sprt;
use super::summary::Summary;
use crate::arena::games::{Record, Replayer, own_definition};
use crate::printing::printable;

/// The games of one variant.
struct Shelf {
    variant: Variant,
    cast: Cast,
    sheet: Scoresheet,
    listing: Listing,
}

pub struct Archive {
    replayer: Replayer,
    sprt: Option<Sprt>,
    shelves: Vec<Shelf>,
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

/// The lines of the variant's definition that the other's lacks.
fn own_settings(variant: &Variant, other: &Variant) -> String {
    let (own, others) = (variant.to_toml(), other.to_toml());
    own.lines().filter(|line| !others.lines().contains(line)).map(str::trim).join("; ")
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

    pub fn add(&mut self, mut record: Record) -> Result<()> {
        let played = self.replayer.check(&record)?;
        let variant = played.variant();
        let place = self.shelves.iter().position(|shelf| is_same(&shelf.variant, variant)).unwrap_or_else(|| {
            let sheet = Scoresheet::new(variant, self.sprt.clone());
            self.shelves.push(Shelf {
                variant: variant.clone(),
                cast: Cast::default(),
                sheet,
                listing: Listing::default(),
            });
            self.shelves.len() - 1
        });
        let Record { game, fen, sides, turns, reason, conditions, .. } = &record;
        if self.seen.insert(hash((place, game, fen, sides, turns, reason, conditions))) {
            let Shelf { cast, sheet, listing, .. } = &mut self.shelves[place];
            cast.rename(&mut record);
            sheet.add(&record, played);
            if self.lists_games {
                listing.add(record);
            }
        } else {
            self.copies += 1;
        }
        Ok(())
    }

    /// In the order of the variants' names. Of those that share one, the built-in variant keeps it.
    pub fn finish(mut self) -> (Vec<Summary>, Vec<Listing>) {
        self.shelves
            .sort_by_cached_key(|Shelf { variant, .. }| (variant.name().to_lowercase(), own_definition(variant)));
        let mut labelled: Vec<(String, Variant)> = Vec::new();
        let sum_up = |Shelf { variant, cast, sheet, listing }| {
            let label = free_label(variant.name(), |label| labelled.iter().any(|(known, _)| known == label));
            let namesake = labelled.iter().find(|(known, _)| known == variant.name());
            let difference = namesake.map(|(name, other)| {
                format!("{label} has the name of {name}, but {}", printable(&own_settings(&variant, other)))
            });
            let mut summary = Summary { variant: label.clone(), ..Summary::of(sheet) };
            summary.warnings.extend(difference.into_iter().chain(cast.warning()));
            labelled.push((label, variant));
            (summary, listing)
        };
        self.shelves.into_iter().map(sum_up).unzip()
    }
}
