//! Files that hold a game as a `position` command.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use nebuta::output::{Kind, Whole};
use nebuta::protocol::{Command, SetUp, decoded};

use crate::files::{self, Source};

const SAVED_GAME: Kind = Kind { name: "a saved game", recognises: is_saved_game };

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

pub fn save(path: &Path, game: &str) -> Result<()> {
    Ok(files::output(path, &SAVED_GAME, Whole::open)?.write(|mut file| writeln!(file, "{game}"))?)
}
