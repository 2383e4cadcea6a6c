//! Files that hold a game as a `position` command.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use nebuta::protocol::{Command, SetUp};

use crate::analysis::source::Source;

/// Opening anything else, such as a pipe, could wait for ever.
fn regular_file(path: &Path) -> Result<Source> {
    ensure!(fs::metadata(path)?.is_file(), "it is not a regular file");
    Source::file(path)
}

pub fn load(path: &Path) -> Result<SetUp> {
    regular_file(path)?.saved_game()
}

fn is_saved_game(line: &str) -> bool {
    matches!(Command::parse(line), Ok(Some(Command::Position(_))))
        || matches!(SetUp::read(line), Ok(Some(SetUp { variant: Some(_), fen: Some(_), .. })))
}

/// A file is replaced only if it holds nothing but one saved game.
pub fn save(path: &Path, game: &str) -> Result<()> {
    if path.exists() {
        let text = regular_file(path)?.text()?;
        let mut written = text.lines().filter(|line| !line.trim().is_empty());
        let is_spare = written.next().is_none_or(is_saved_game) && written.next().is_none();
        ensure!(is_spare, "it exists and is not a saved game; choose another name");
    }
    Ok(fs::write(path, format!("{game}\n"))?)
}
