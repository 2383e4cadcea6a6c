//! Records of any matches, checked and sorted by variant.

use std::collections::HashSet;

use anyhow::Result;
use itertools::Itertools;
use nebuta::formats::{RecordLine, Replayer, own_definition};
use nebuta::rules::{Variant, Variants};

use super::listing::Listing;
use super::namesakes::{Namesakes, free_label};
use super::scoresheet::Scoresheet;
use super::sprt::Sprt;
use super::summary::{Summary, Warning};
use super::{fingerprint, hash};
use crate::arena::games::Record;
use crate::printing::printable;

/// The games of one variant.
struct Section {
    variant: Variant,
    namesakes: Namesakes,
    sheet: Scoresheet,
    listing: Listing,
}

pub struct Archive {
    replayer: Replayer,
    sprt: Option<Sprt>,
    sections: Vec<Section>,
    lists_games: bool,
    seen: HashSet<u64>,
    /// Records that stood in the files more than once.
    pub copies: u64,
}

/// Names match in any letter case.
pub fn is_same_variant(one: &Variant, other: &Variant) -> bool {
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
            sections: Vec::new(),
            lists_games,
            seen: HashSet::new(),
            copies: 0,
        }
    }

    pub fn add(&mut self, line: RecordLine) -> Result<()> {
        let mut record: Record = self.replayer.replay(line)?;
        let variant = record.game.state.variant();
        let place =
            self.sections.iter().position(|section| is_same_variant(&section.variant, variant)).unwrap_or_else(|| {
                let (sheet, variant) = (Scoresheet::new(variant, self.sprt.clone()), variant.clone());
                self.sections.push(Section {
                    variant,
                    sheet,
                    namesakes: Namesakes::default(),
                    listing: Listing::default(),
                });
                self.sections.len() - 1
            });
        let names = record.game.participants.iter().map(|participant| &participant.name).collect_vec();
        if self.seen.insert(hash((place, record.number, fingerprint(&record.game), names, &record.settings))) {
            let Section { namesakes, sheet, listing, .. } = &mut self.sections[place];
            namesakes.rename(&mut record);
            sheet.add(&record);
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
