//! A reply in the style that its client has chosen.

use std::fmt::{self, Display, Formatter};

use super::{Odds, Reply};

/// A reply on its way to the client. It prints as the client asked for it, without a line ending.
#[derive(Clone, Debug)]
pub struct Message {
    /// What is said.
    pub reply: Reply,
    pub(in crate::protocol) compact: bool,
    pub(in crate::protocol) odds: Odds,
}

impl Message {
    /// The reply as one JSON object on one line.
    pub fn to_json(&self) -> String {
        self.reply.to_json(self.compact, &self.odds)
    }
}

/// With every option at its default.
impl From<Reply> for Message {
    fn from(reply: Reply) -> Self {
        Self { reply, compact: false, odds: Odds::default() }
    }
}

impl Display for Message {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        /// Only a format string can turn `{:#}` on.
        struct Text<'a>(&'a Message);

        impl Display for Text<'_> {
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
                self.0.reply.write(f, &self.0.odds)
            }
        }

        if self.compact { write!(f, "{:#}", Text(self)) } else { write!(f, "{}", Text(self)) }
    }
}
