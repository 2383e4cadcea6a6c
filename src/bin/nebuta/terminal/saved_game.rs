//! Files that hold a game as a `position` command.

use std::fs::{self, File};
use std::io::{self, BufReader};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use nebuta::protocol::{Command, Line, Lines, MAX_LINE_BYTES, SetUp};

const LARGEST_FILE: u64 = 64 << 20;

/// The text of a file, line by line.
fn lines(path: &Path) -> Result<Vec<String>> {
    let metadata = fs::metadata(path)?;
    ensure!(metadata.is_file(), "it is not a regular file");
    ensure!(metadata.len() <= LARGEST_FILE, "it is over {} MiB", LARGEST_FILE >> 20);
    let text = |line: io::Result<Line>| match line? {
        Line::Text(text) => Ok(text),
        Line::TooLong(_) => Err(anyhow!("it has a line of over {} MiB", MAX_LINE_BYTES >> 20)),
    };
    Lines::new(BufReader::new(File::open(path)?), MAX_LINE_BYTES).map(text).collect()
}

pub fn load(path: &Path) -> Result<SetUp> {
    SetUp::read(&lines(path)?.join("\n"))?.context("it is blank, or only comments")
}

fn is_saved_game(line: &str) -> bool {
    matches!(Command::parse(line), Ok(Some(Command::Position(_))))
        || matches!(SetUp::read(line), Ok(Some(SetUp { variant: Some(_), fen: Some(_), .. })))
}

/// A file is replaced only if it holds nothing but one saved game.
pub fn save(path: &Path, game: &str) -> Result<()> {
    if path.exists() {
        let mut written = lines(path)?.into_iter().filter(|line| !line.trim().is_empty());
        let is_spare = written.next().is_none_or(|line| is_saved_game(&line)) && written.next().is_none();
        ensure!(is_spare, "it exists and is not a saved game; choose another name");
    }
    Ok(fs::write(path, format!("{game}\n"))?)
}
