//! Files of records: reading them, and adding to one so that no finished game is lost.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use nebuta::formats::RecordLine;
use nebuta::output::{AppendFile, Kind};
use nebuta::protocol::{Line, Lines, decoded};

use super::settings::Record;
use crate::files;
use crate::printing::printable;

/// Far above the longest game.
const MAX_LINE_LENGTH: usize = 16 << 20;
pub const RECORDS: Kind =
    Kind { name: "a match's records", recognises: |start| decoded(start).lines().find_map(first_sign) == Some('{') };

/// A line that is blank or a comment has none.
fn first_sign(line: &str) -> Option<char> {
    line.trim_start().chars().next().filter(|&first| first != '#')
}

/// What `check` makes of each record. The inner error names a line that is none, or that `check` refuses.
pub(super) fn read_records<T>(
    source: impl BufRead,
    name: String,
    mut check: impl FnMut(RecordLine) -> Result<T>,
) -> impl Iterator<Item = Result<Result<T>>> {
    (1_u64..).zip(Lines::new(source, MAX_LINE_LENGTH)).filter_map(move |(number, line)| {
        let checked = match line {
            Err(error) => return Some(Err(error).context(format!("{name} cannot be read"))),
            Ok(Line::Text(line)) if first_sign(&line).is_none() => return None,
            Ok(Line::Text(line)) => RecordLine::parse(&line).map_err(Into::into).and_then(&mut check),
            Ok(Line::TooLong(_)) => Err(anyhow!("it is too long for a record")),
        };
        Some(Ok(checked.map_err(|error| anyhow!("{name}, line {number}: {}", printable(&format!("{error:#}"))))))
    })
}

/// The place and the bytes of what follows the last line ending.
fn tail(mut file: &File) -> std::io::Result<(u64, Vec<u8>)> {
    let (mut reader, mut tail) = (BufReader::new(file), Vec::new());
    while reader.by_ref().take(MAX_LINE_LENGTH as u64).read_until(b'\n', &mut tail)? > 0 && tail.ends_with(b"\n") {
        tail.clear();
    }
    file.rewind()?;
    Ok((file.metadata()?.len().saturating_sub(tail.len() as u64), tail))
}

pub struct RecordFile(AppendFile);

impl RecordFile {
    /// Without `resume` the file must be new or empty. With it, `visit` gets each game that is there, and
    /// nothing is changed unless it takes them all.
    pub fn open(path: &Path, resume: bool, visit: impl FnMut(RecordLine) -> Result<()>) -> Result<Self> {
        const START: &[u8] = b"{\"format\"";
        let (out, name) = (files::sole_output(path, &RECORDS, AppendFile::exclusive)?, path.display());
        let Some(file) = out.file() else { return Ok(Self(out)) };
        ensure!(
            resume || file.metadata()?.len() == 0,
            "{name} exists; add --resume to go on with it, or name another file"
        );
        let (whole, tail) = tail(file)?;
        // Only what this runner could have been writing counts as torn; any other text is kept.
        let is_torn = START.iter().zip(&tail).all(|(a, b)| a == b)
            && serde_json::from_slice::<serde::de::IgnoredAny>(&tail).is_err();
        let kept = if is_torn { whole } else { whole + tail.len() as u64 };
        let mut records = BufReader::new(file.take(kept));
        ensure!(
            !records.fill_buf()?.iter().take(4).any(|&byte| byte == 0),
            "{name} is in UTF-16; save it as UTF-8 to go on with it"
        );
        read_records(records, name.to_string(), visit).try_for_each(|visited| visited?)?;
        if is_torn { out.keep(kept) } else { out.add(b"\n") }?;
        Ok(Self(out))
    }

    pub fn add(&self, record: &Record) -> Result<()> {
        Ok(self.0.add((serde_json::to_string(record)? + "\n").as_bytes())?)
    }
}
