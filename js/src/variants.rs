//! Variants by name, and from the text of a file.

use nebuta::protocol::{Failure, Notice, decoded};
use nebuta::rules::{Variant, Variants};

use crate::outside::Output;

pub fn known(definition: &str) -> Result<Variants, Failure> {
    let mut variants = Variants::built_in().clone();
    if !definition.is_empty() {
        variants.load("the definition", &decoded(definition.as_bytes()))?;
    }
    Ok(variants)
}

/// With no name it is the first that `known` has added or changed, or else `haneto`.
pub fn chosen(known: &Variants, name: &str) -> Result<Variant, Failure> {
    let is_own = |variant: &&Variant| Variants::built_in().get(variant.name()) != Ok(variant);
    let default = || known.iter().find(is_own).map_or("haneto", Variant::name);
    Ok(known.get(if name.is_empty() { default() } else { name })?.clone())
}

pub fn warn(notices: impl IntoIterator<Item = Notice>) {
    notices.into_iter().for_each(|notice| Output::Log.write(&notice.message));
}
