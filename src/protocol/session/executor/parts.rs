//! Holds a text that is too long for one line, until the command that takes it.

use crate::protocol::{ErrorCode, Failure};

const MAX_BYTES: usize = 64 << 20;

pub(super) enum Parts {
    Whole(String),
    /// A part was refused. The rest must not pass for the whole text.
    Incomplete,
}

impl Default for Parts {
    fn default() -> Self {
        Self::Whole(String::new())
    }
}

impl Parts {
    pub fn push(&mut self, part: &str) -> Result<(), Failure> {
        let Self::Whole(text) = self else { return Ok(()) };
        if text.len() + part.len() > MAX_BYTES {
            return Err(ErrorCode::Limit.because(format!("the text is over {} MiB", MAX_BYTES >> 20)));
        }
        text.push_str(part);
        Ok(())
    }

    /// The whole text, of which `end` is the last part.
    pub fn take_with(&mut self, end: &str) -> Result<String, Failure> {
        self.push(end)?;
        match std::mem::take(self) {
            Self::Whole(text) => Ok(text),
            Self::Incomplete => Err(ErrorCode::NoGame.because("a part of the text was refused; send all of it again")),
        }
    }
}
