//! Files of records: reading them, and adding to one so that no finished game is lost.

use std::fs::File;
use std::io::{BufRead, BufReader, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use nebuta::protocol::{Line, Lines};

use super::record::Record;
use crate::printing::printable;

/// Far above the longest game.
const LONGEST_LINE: usize = 16 << 20;
#[cfg(windows)]
const FILE_SHARE_READ: u32 = 1;

/// Calls `visit` with each record. A line that is none, or that `visit` refuses, goes to `on_bad`.
pub fn read_records(
    source: impl BufRead,
    path: &Path,
    mut visit: impl FnMut(Record) -> Result<()>,
    mut on_bad: impl FnMut(anyhow::Error) -> Result<()>,
) -> Result<()> {
    for (number, line) in (1_u64..).zip(Lines::new(source, LONGEST_LINE)) {
        let visited = match line.with_context(|| format!("{} cannot be read", path.display()))? {
            Line::Text(line) if line.trim().is_empty() => continue,
            Line::Text(line) => Record::parse(&line).and_then(&mut visit),
            Line::TooLong(_) => Err(anyhow!("it is too long for a record")),
        };
        if let Err(error) = visited {
            on_bad(anyhow!("{}, line {number}: {}", path.display(), printable(&format!("{error:#}"))))?;
        }
    }
    Ok(())
}

pub struct RecordFile {
    file: File,
    path: PathBuf,
}

impl RecordFile {
    /// Without `resume` the file must be new. With it, `visit` gets each game that is there, and
    /// nothing is changed unless it takes them all.
    pub fn open(path: &Path, resume: bool, visit: impl FnMut(Record) -> Result<()>) -> Result<Self> {
        let name = path.display();
        let mut options = File::options();
        // Windows cannot shorten a file that is open to append, and its locks keep readers out.
        options.read(true).write(true).create(resume).truncate(false).create_new(!resume);
        #[cfg(windows)]
        std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, FILE_SHARE_READ);
        let file = match options.open(path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                bail!("{name} exists; add --resume to go on with it, or name another file")
            }
            opened => opened.with_context(|| format!("{name} cannot be opened"))?,
        };
        #[cfg(not(windows))]
        if matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock)) {
            bail!("another match is writing to {name}");
        }
        let mut records = Self { file, path: path.into() };
        records.recover(visit)?;
        Ok(records)
    }

    /// The place and the bytes of what follows the last line ending.
    fn tail(&mut self) -> std::io::Result<(u64, Vec<u8>)> {
        let length = self.file.metadata()?.len();
        let (mut reader, mut tail) = (BufReader::new((&self.file).take(length)), Vec::new());
        while reader.by_ref().take(LONGEST_LINE as u64).read_until(b'\n', &mut tail)? > 0 && tail.ends_with(b"\n") {
            tail.clear();
        }
        self.file.seek(SeekFrom::Start(0))?;
        Ok((length - tail.len() as u64, tail))
    }

    fn recover(&mut self, visit: impl FnMut(Record) -> Result<()>) -> Result<()> {
        const START: &[u8] = b"{\"format\"";
        let (whole, tail) = self.tail()?;
        // Only what this runner could have been writing counts as torn; any other text is kept.
        let is_torn = START.iter().zip(&tail).all(|(a, b)| a == b)
            && serde_json::from_slice::<serde::de::IgnoredAny>(&tail).is_err();
        let kept = if is_torn { whole } else { whole + tail.len() as u64 };
        read_records(BufReader::new((&self.file).take(kept)), &self.path, visit, Err)?;
        let mut start = [0; 2];
        if self.file.rewind().and_then(|()| self.file.read_exact(&mut start)).is_ok()
            && (start[0] >= 0xfe || start.contains(&0))
        {
            bail!("{} is in UTF-16; save it as UTF-8 to go on with it", self.path.display());
        }
        self.file.seek(SeekFrom::Start(kept))?;
        if is_torn { self.file.set_len(kept) } else { self.file.write_all(b"\n") }.with_context(|| self.unwritable())
    }

    fn unwritable(&self) -> String {
        format!("{} cannot be written", self.path.display())
    }

    /// One write a game, so that a killed runner tears at most its last line.
    pub fn add(&mut self, record: &Record) -> Result<()> {
        self.file.write_all((serde_json::to_string(record)? + "\n").as_bytes()).with_context(|| self.unwritable())
    }
}
