//! Files that hold one game. It is saved as PGN, and loaded from that or from a `position` command.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use nebuta::formats::{GameTree, PgnReader, is_pgn};
use nebuta::output::{AtomicFile, Kind};
use nebuta::protocol::{Command, SetUp, Settings, decoded};
use nebuta::rules::{Action, Variants};

use super::notes::Notes;
use crate::files::{self, Source};

const SAVED_GAME: Kind = Kind { name: "a saved game", recognises: is_saved_game };

/// The files of games that are saved with no name, from 1.
fn default_file(number: u32) -> PathBuf {
    if number == 1 { "nebuta-game.pgn".into() } else { format!("nebuta-game-{number}.pgn").into() }
}

/// Those that hold a `position` command end in `.txt`.
fn default_number(file: &Path) -> Option<u32> {
    let number = file.file_stem()?.to_str()?.rsplit('-').next()?.parse().unwrap_or(1);
    ["pgn", "txt"].iter().any(|ending| default_file(number).with_extension(ending) == file).then_some(number)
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

fn only_game(pgn: &[u8]) -> Option<GameTree> {
    PgnReader::new(pgn, Variants::built_in().clone()).exactly_one().ok()?.ok()
}

/// The game in a file of PGN that is small enough to be replaced.
fn game_in(path: &Path) -> Option<GameTree> {
    path.metadata().ok().filter(|found| found.is_file() && found.len() < Kind::SEEN as u64)?;
    only_game(&fs::read(path).ok().filter(|bytes| is_pgn(bytes))?)
}

fn actions(tree: &GameTree) -> Vec<Action> {
    tree.turns.iter().flat_map(|annotated| annotated.turn.iter().copied()).collect()
}

/// Where `save` writes if it is given no name: over an earlier stage of `game`, or else to a new file.
fn file_for(game: &GameTree, notes: &Notes) -> Result<PathBuf> {
    let is_earlier_stage = |saved: GameTree| {
        let has_same_start = (saved.start.variant(), saved.start.fen()) == (game.start.variant(), game.start.fen());
        has_same_start && actions(game).starts_with(&actions(&saved)) && notes.may_replace(&saved)
    };
    if let Some(file) = default_files().into_iter().find(|file| game_in(file).is_some_and(is_earlier_stage)) {
        return Ok(file);
    }
    // Creating the file claims its name against a game in another terminal.
    let is_taken = |file: &PathBuf| File::create_new(file).is_err_and(|error| error.kind() == ErrorKind::AlreadyExists);
    (1..u32::MAX).map(default_file).find(|file| !is_taken(file)).context("no name is free")
}

pub enum Loaded {
    Position(SetUp),
    Pgn(Box<GameTree>),
}

/// The last game of the file.
pub fn load(path: &Path, settings: &Settings) -> Result<Loaded> {
    // Opening anything else, such as a pipe, could wait for ever.
    ensure!(path.metadata()?.is_file(), "it is not a regular file");
    let mut source = Source::file(path)?;
    if !source.is_pgn()? {
        return source.saved_game().map(Loaded::Position);
    }
    Ok(Loaded::Pgn(source.pgn_games(settings).last().context("it has no game")??.into()))
}

/// A command takes operations for a part of its FEN, which tells them from a game.
fn is_bare_command(line: &str) -> bool {
    let command = SetUp::read(line).ok().flatten().map(Command::Position);
    command.is_some() && Command::parse(line) == Ok(command) && !line.contains('#')
}

/// One game of PGN, or nothing but one `position` command, so that no note or operation is lost with it.
fn is_saved_game(start: &[u8]) -> bool {
    let text = decoded(start);
    let mut written = text.lines().filter(|line| !line.trim().is_empty());
    let is_command = written.next().is_none_or(is_bare_command) && written.next().is_none();
    start.len() < Kind::SEEN && (is_command || is_pgn(start) && only_game(start).is_some())
}

/// Returns where it went.
pub fn save(path: Option<PathBuf>, game: &GameTree, notes: &Notes) -> Result<PathBuf> {
    let (text, path) = (game.to_pgn()?, path.map_or_else(|| file_for(game, notes), Ok)?);
    let out = files::output(&path, &SAVED_GAME, AtomicFile::open)?;
    ensure!(
        out.path().and_then(game_in).is_none_or(|old| notes.may_replace(&old)),
        "{} has a game whose tags or comments would be lost; choose another name",
        path.display()
    );
    out.write(|mut file| file.write_all(text.as_bytes()))?;
    Ok(path)
}
