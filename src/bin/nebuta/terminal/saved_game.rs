//! Files that hold a game as a `position` command.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use nebuta::output::{AtomicFile, Kind};
use nebuta::protocol::{Command, SetUp, decoded};

use crate::files::{self, Source};

const SAVED_GAME: Kind = Kind { name: "a saved game", recognises: is_saved_game };

/// The files of games that are saved with no name, from 1.
fn default_file(number: u32) -> PathBuf {
    if number == 1 { "nebuta-game.txt".into() } else { format!("nebuta-game-{number}.txt").into() }
}

fn default_number(file: &Path) -> Option<u32> {
    let number = file.file_stem()?.to_str()?.rsplit('-').next()?.parse().unwrap_or(1);
    (default_file(number) == file).then_some(number)
}

/// Those that hold something, the last written first.
fn default_files() -> Vec<PathBuf> {
    let names = fs::read_dir(".").into_iter().flatten().flatten().map(|entry| PathBuf::from(entry.file_name()));
    let has_content = |name: &PathBuf| name.metadata().is_ok_and(|found| found.is_file() && found.len() > 0);
    let mut files: Vec<_> = names.filter(|name| default_number(name).is_some() && has_content(name)).collect();
    files.sort_by_cached_key(|file| (file.metadata().and_then(|found| found.modified()).ok(), default_number(file)));
    files.reverse();
    files
}

/// What `load` reads if it is given no name.
pub fn latest_file() -> PathBuf {
    default_files().into_iter().next().unwrap_or(default_file(1))
}

/// Where `save` writes if it is given no name: over an earlier stage of `game`, or else to a new file.
fn file_for(game: &str) -> Result<PathBuf> {
    let is_earlier_stage = |file: &PathBuf| {
        let rest = fs::read_to_string(file).ok().and_then(|saved| game.strip_prefix(saved.trim_end()));
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with([' ', ',']))
    };
    if let Some(file) = default_files().into_iter().find(is_earlier_stage) {
        return Ok(file);
    }
    // Creating the file claims its name against a game in another terminal.
    let is_taken = |file: &PathBuf| File::create_new(file).is_err_and(|error| error.kind() == ErrorKind::AlreadyExists);
    (1..u32::MAX).map(default_file).find(|file| !is_taken(file)).context("no name is free")
}

pub fn load(path: &Path) -> Result<SetUp> {
    // Opening anything else, such as a pipe, could wait for ever.
    ensure!(path.metadata()?.is_file(), "it is not a regular file");
    Source::file(path)?.saved_game()
}

/// A command takes operations for a part of its FEN, which tells them from a game.
fn is_bare_command(line: &str) -> bool {
    let command = SetUp::read(line).ok().flatten().map(Command::Position);
    command.is_some() && Command::parse(line) == Ok(command) && !line.contains('#')
}

/// Nothing but one `position` command, so that no note or operation is lost with it.
fn is_saved_game(start: &[u8]) -> bool {
    let text = decoded(start);
    let mut written = text.lines().filter(|line| !line.trim().is_empty());
    start.len() < Kind::SEEN && written.next().is_none_or(is_bare_command) && written.next().is_none()
}

/// Returns where it went.
pub fn save(path: Option<PathBuf>, game: &str) -> Result<PathBuf> {
    let path = path.map_or_else(|| file_for(game), Ok)?;
    files::output(&path, &SAVED_GAME, AtomicFile::open)?.write(|mut file| writeln!(file, "{game}"))?;
    Ok(path)
}
