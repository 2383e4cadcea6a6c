//! The file of `--log`.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use nebuta::protocol::escaped;

struct Log {
    file: File,
    path: PathBuf,
    has_failed: AtomicBool,
}

/// Without a file it notes nothing.
#[derive(Clone)]
pub struct Transcript(Option<Arc<Log>>);

impl Transcript {
    /// It appends, because a GUI may start the engine many times with the same flags.
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path else { return Ok(Self(None)) };
        let file = File::options().create(true).append(true).open(path);
        let file = file.with_context(|| format!("--log: {} cannot be opened", path.display()))?;
        Ok(Self(Some(Arc::new(Log { file, path: path.into(), has_failed: AtomicBool::new(false) }))))
    }

    /// `mark` says whose line it is.
    pub fn note(&self, mark: &str, text: &str) {
        let Some(log) = &self.0 else { return };
        let line =
            format!("{} {} {}\n", humantime::format_rfc3339_millis(SystemTime::now()), escaped(mark), escaped(text));
        // A full disk must not end the game.
        if let Err(error) = (&log.file).write_all(line.as_bytes())
            && !log.has_failed.swap(true, Ordering::Relaxed)
        {
            super::complain(&format!("--log: {} cannot be written: {error}", log.path.display()));
        }
    }

    /// Fails if a line was lost.
    pub fn finish(self) -> Result<()> {
        ensure!(self.0.is_none_or(|log| !log.has_failed.load(Ordering::Relaxed)), "--log: the file is not complete");
        Ok(())
    }
}
