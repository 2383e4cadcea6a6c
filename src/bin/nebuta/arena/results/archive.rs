//! Games from records and from PGN, sorted by variant.

use std::collections::HashSet;

use anyhow::Result;
use itertools::Itertools;
use nebuta::formats::own_definition;
use nebuta::rules::Variant;

use super::listing::Listing;
use super::namesakes::{Namesakes, free_label};
use super::scoresheet::Scoresheet;
use super::sprt::Sprt;
use super::summary::{Summary, Warning};
use super::{fingerprint, hash};
use crate::arena::games::{OPENING_TAG, PgnFile, PgnGame, Record, tree_of};
use crate::printing::printable;

const IN_RECORDS: &str = "record";

/// The games of one variant.
struct Section {
    variant: Variant,
    namesakes: Namesakes,
    sheet: Scoresheet,
    listing: Listing,
}

pub struct Archive {
    sprt: Option<Sprt>,
    sections: Vec<Section>,
    lists_games: bool,
    pgn: Option<PgnFile>,
    /// The key of each match's game from PGN. For a record, its key hashed with its settings and with [`IN_RECORDS`].
    seen: HashSet<u64>,
    /// Games of matches that stood in the files more than once.
    pub copies: u64,
}

/// Names match in any letter case.
pub fn is_same_variant(one: &Variant, other: &Variant) -> bool {
    one == other
        || one.name().eq_ignore_ascii_case(other.name()) && one.to_toml().eq_ignore_ascii_case(&other.to_toml())
}

/// Tells the games of a match apart, by what both its records and its PGN have. `place` stands for the variant.
fn key_of(place: usize, record: &Record) -> u64 {
    let names = record.game.participants.iter().map(|participant| &participant.name).collect_vec();
    hash((place, record.number, fingerprint(&record.game), names))
}

/// The lines of the variant's definition that the other's lacks.
fn own_settings(variant: &Variant, other: &Variant) -> String {
    let (own, others) = (variant.to_toml(), other.to_toml());
    own.lines().filter(|line| !others.lines().contains(line)).map(str::trim).join("; ")
}

impl Archive {
    /// `pgn` gets each game that counts.
    pub fn new(sprt: Option<Sprt>, lists_games: bool, pgn: Option<PgnFile>) -> Self {
        Self { sprt, sections: Vec::new(), lists_games, pgn, seen: HashSet::new(), copies: 0 }
    }

    /// The place of the variant's section.
    fn place_of(&mut self, variant: &Variant) -> usize {
        self.sections.iter().position(|section| is_same_variant(&section.variant, variant)).unwrap_or_else(|| {
            let (sheet, variant) = (Scoresheet::new(variant, self.sprt.clone()), variant.clone());
            self.sections.push(Section {
                variant,
                sheet,
                namesakes: Namesakes::default(),
                listing: Listing::default(),
            });
            self.sections.len() - 1
        })
    }

    pub fn add_record(&mut self, mut record: Record) -> Result<()> {
        let place = self.place_of(record.game.state.variant());
        let key = key_of(place, &record);
        if self.seen.contains(&key) || !self.seen.insert(hash((key, &record.settings))) {
            self.copies += 1;
            return Ok(());
        }
        self.seen.insert(hash((key, IN_RECORDS)));
        let Section { namesakes, sheet, listing, .. } = &mut self.sections[place];
        namesakes.rename(&mut record);
        sheet.add(&record);
        self.pgn.iter().try_for_each(|pgn| pgn.add(&tree_of(&record)))?;
        if self.lists_games {
            listing.add(record);
        }
        Ok(())
    }

    /// A game with no result does not count.
    pub fn add_pgn(&mut self, PgnGame { number, tree, finished }: PgnGame) -> Result<()> {
        let Some(game) = finished else { return Ok(()) };
        let number_in = |tag| tree.tags.get(tag)?.parse::<u64>().ok();
        let (place, opening) = (self.place_of(game.state.variant()), number_in(OPENING_TAG));
        let number = opening.and(number_in("Round")).unwrap_or(number);
        let mut record = Record { number, opening, game, settings: None, is_corrected: false };
        let is_copy = |key| self.seen.contains(&hash((key, IN_RECORDS))) || !self.seen.insert(key);
        if opening.map(|_| key_of(place, &record)).is_some_and(is_copy) {
            self.copies += 1;
            return Ok(());
        }
        let Section { namesakes, sheet, listing, .. } = &mut self.sections[place];
        namesakes.rename(&mut record);
        sheet.add_unscheduled(&record);
        self.pgn.iter().try_for_each(|pgn| pgn.add(&tree))?;
        if self.lists_games {
            listing.add(record);
        }
        Ok(())
    }

    /// In the order of the variants' names. Of those that share one, the built-in variant keeps it.
    pub fn finish(mut self) -> (Vec<Summary>, Vec<Listing>) {
        self.sections
            .sort_by_cached_key(|Section { variant, .. }| (variant.name().to_lowercase(), own_definition(variant)));
        let mut labelled: Vec<(String, Variant)> = Vec::new();
        let sum_up = |Section { variant, namesakes, sheet, listing }| {
            let label = free_label(variant.name(), |label| labelled.iter().any(|(known, _)| known == label));
            let namesake = labelled.iter().find(|(known, _)| known == variant.name());
            let difference = namesake.map(|(name, other)| {
                format!("{label} has the name of {name}, but {}", printable(&own_settings(&variant, other)))
            });
            let mut summary = Summary { variant: label.clone(), ..Summary::of(sheet) };
            summary.warnings.extend(difference.map(Warning::public).into_iter().chain(namesakes.warning()));
            labelled.push((label, variant));
            (summary, listing)
        };
        self.sections.into_iter().map(sum_up).unzip()
    }
}
