//! The file of `--log`.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::SystemTime;

use anyhow::{Result, ensure};
use nebuta::output::{AppendFile, Kind};
use nebuta::protocol::escaped;

use crate::printing::complain;

const LOG: Kind = Kind { name: "a log of Nebuta's", recognises: is_log };

struct Log {
    file: AppendFile,
    has_failed: AtomicBool,
}

/// After its time a line has a direction, or in a match an engine's name and `[PID]`.
fn is_log(start: &[u8]) -> bool {
    let text = String::from_utf8_lossy(start);
    let Some((time, rest)) = text.lines().next().and_then(|line| line.split_once(' ')) else { return false };
    let has_mark = rest.starts_with(['>', '<']) || ["] > ", "] < ", "] ! "].iter().any(|mark| rest.contains(mark));
    humantime::parse_rfc3339(time).is_ok() && has_mark
}

/// Without a file it notes nothing.
#[derive(Clone)]
pub struct Transcript(Option<Arc<Log>>);

impl Transcript {
    /// It appends, because a GUI may start the engine many times with the same flags.
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path else { return Ok(Self(None)) };
        let file = super::output(path, &LOG, AppendFile::shared)?;
        Ok(Self(Some(Arc::new(Log { file, has_failed: AtomicBool::new(false) }))))
    }

    /// `mark` says whose line it is.
    pub fn note(&self, mark: &str, text: &str) {
        let Some(log) = &self.0 else { return };
        let line =
            format!("{} {} {}\n", humantime::format_rfc3339_millis(SystemTime::now()), escaped(mark), escaped(text));
        // A full disk must not end the game.
        if let Err(error) = log.file.add(line.as_bytes())
            && !log.has_failed.swap(true, Ordering::Relaxed)
        {
            complain(&format!("--log: {error}"));
        }
    }

    /// Fails if a line was lost.
    pub fn finish(&self) -> Result<()> {
        ensure!(
            self.0.as_ref().is_none_or(|log| !log.has_failed.load(Ordering::Relaxed)),
            "--log: the file is not complete"
        );
        Ok(())
    }
}
