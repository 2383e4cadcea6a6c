//! The chances in an `info` line, as far as the client has asked for them.

use std::fmt::{self, Display, Formatter};

use serde_json::Value;

use super::list;
use crate::engine::Chances;

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::protocol) struct Odds {
    pub wdl: Option<[u16; 3]>,
    pub chances: Option<Chances>,
}

impl Odds {
    fn lists(&self) -> impl Iterator<Item = (&'static str, &[u16])> {
        let wdl = self.wdl.iter().map(|wdl| ("wdl", &wdl[..]));
        wdl.chain(self.chances.iter().map(|chances| ("chances", chances.wins())))
    }

    pub(super) fn add_to(&self, fields: &mut Value) {
        self.lists().for_each(|(key, numbers)| fields[key] = numbers.into());
    }
}

/// Each list after a space.
impl Display for Odds {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.lists().try_for_each(|(key, numbers)| list(f, &format!(" {key}"), numbers))
    }
}
