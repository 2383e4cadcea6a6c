//! The file of `--log`.

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::sync::Arc;
use std::time::SystemTime;

use anyhow::{Context, Result};
use nebuta::protocol::{Line, escaped};

/// Without a file it notes nothing.
#[derive(Clone)]
pub struct Transcript(Option<Arc<File>>);

impl Transcript {
    /// It appends, because a GUI may start the engine many times with the same flags.
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let open = |path: &Path| {
            File::options()
                .create(true)
                .append(true)
                .open(path)
                .with_context(|| format!("--log: {} cannot be opened", path.display()))
        };
        Ok(Self(path.map(open).transpose()?.map(Arc::new)))
    }

    pub fn note_command(&self, line: &Line) {
        match line {
            Line::Text(text) => self.note('>', text),
            Line::TooLong(start) => self.note('>', &format!("{start} [over the limit; the rest was skipped]")),
        }
    }

    pub fn note_reply(&self, text: &str) {
        text.lines().for_each(|line| self.note('<', line));
    }

    fn note(&self, direction: char, text: &str) {
        let Some(mut file) = self.0.as_deref() else { return };
        let line = format!("{} {direction} {}\n", humantime::format_rfc3339_millis(SystemTime::now()), escaped(text));
        // A full disk must not end the game.
        let _ = file.write_all(line.as_bytes());
    }
}
