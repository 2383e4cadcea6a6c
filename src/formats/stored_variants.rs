//! Finds the variants that stored games name, or carry with them.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use crate::rules::{Variant, VariantError, Variants};

/// So that a file in which every game has other rules needs no more memory than any other.
const MAX_KEPT: usize = 64;

/// Whether a stored game must carry the rules of `variant`, to be replayed elsewhere.
pub(super) fn needs_definition(variant: &Variant) -> bool {
    Variants::built_in().get(variant.name()) != Ok(variant)
}

pub(super) struct StoredVariants {
    known: Variants,
    defined: HashMap<(String, String), Variant>,
}

impl StoredVariants {
    /// `known` serves the games that neither define their variant nor name a built-in one.
    pub fn new(known: Variants) -> Self {
        Self { known, defined: HashMap::new() }
    }

    /// `definition` is the text of a variant file that defines `name`.
    pub fn get(&mut self, name: &str, definition: Option<&str>) -> Result<&Variant, VariantError> {
        let Some(toml) = definition else {
            return Variants::built_in().get(name).or_else(|_| self.known.get(name));
        };
        if self.defined.len() >= MAX_KEPT {
            self.defined.clear();
        }
        Ok(match self.defined.entry((name.into(), toml.into())) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(Variant::stored(name, toml)?),
        })
    }
}
