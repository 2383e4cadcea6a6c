//! Why what was made for one variant does not serve another.

use std::fmt;

use super::Variant;
use crate::text::joined;

/// How a variant differs from the one that a table or a network was made for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Misfit {
    made_for: String,
    present: String,
    differences: Vec<&'static str>,
}

impl Misfit {
    /// `None` if the two differ at most in names, colours, unused seats and draw rules.
    pub(crate) fn between(made_for: &Variant, present: &Variant) -> Option<Self> {
        let differences = made_for.definition().differences(present.definition());
        let [made_for, present] = [made_for, present].map(|variant| variant.name().into());
        (!differences.is_empty()).then_some(Self { made_for, present, differences })
    }
}

impl fmt::Display for Misfit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { made_for, present, differences } = self;
        if made_for.eq_ignore_ascii_case(present) {
            write!(f, "it is for other rules of '{made_for}', which")?;
        } else {
            write!(f, "it is for the rules of '{made_for}', and those of '{present}'")?;
        }
        write!(f, " differ in {}", joined(differences, ", "))
    }
}
