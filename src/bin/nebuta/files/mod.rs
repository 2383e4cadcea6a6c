//! The files that commands read and write. Every output is opened here, before any work, so that none
//! is an input or another output too. [`nebuta::output`] does the writing.

pub mod junit;
mod source;
mod transcript;

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Result, bail, ensure};
use nebuta::output::{Identity, Kind, OutputError, Standard, hold_if_draft};

use crate::locks::lock;
pub use source::Source;
pub use transcript::Transcript;

/// `AtomicFile::open`, `AppendFile::shared` or `AppendFile::exclusive`.
type Opener<T> = fn(&Path, &Kind) -> Result<T, OutputError>;

const INPUT: &str = "an input of this command";

/// Each file of this process, and what it is for.
static IN_USE: Mutex<Vec<(PathBuf, &str)>> = Mutex::new(Vec::new());

fn reserve(path: &Path, purpose: &'static str) -> Result<()> {
    let (mut in_use, identity) = (lock(&IN_USE), Identity::of(path));
    let mut others = in_use.iter().filter(|&&(_, other)| other != purpose && identity.is_some());
    if let Some((_, other)) = others.find(|(file, _)| Identity::of(file) == identity) {
        bail!("{} is {other}, and cannot also be {purpose}", path.display());
    }
    in_use.push((path.into(), purpose));
    Ok(())
}

/// Keeps every output away from a file that the command reads.
pub fn input(path: &Path) -> Result<&Path> {
    // It would read its own words for ever.
    let is_printed_to = path.is_file() && (Standard::Output.is(path) || Standard::Error.is(path));
    ensure!(!is_printed_to, "{} is where this command prints, and cannot also be its input", path.display());
    // Held until the process ends.
    std::mem::forget(hold_if_draft(path));
    reserve(path, INPUT).map(|()| path)
}

/// Opens an output that may share standard output with the command's own words.
pub fn output<T>(path: &Path, kind: &Kind, open: Opener<T>) -> Result<T> {
    ensure!(!Standard::Input.is(path), "{} is standard input, and cannot also be {}", path.display(), kind.name);
    reserve(path, kind.name)?;
    Ok(open(path, kind)?)
}

/// As [`output`], for one that other words would spoil: if it is standard output, those go to standard error.
pub fn sole_output<T>(path: &Path, kind: &Kind, open: Opener<T>) -> Result<T> {
    let opened = output(path, kind, open)?;
    #[cfg(unix)]
    if Standard::Output.is(path) {
        nix::unistd::dup2_stdout(std::io::stderr())?;
    }
    Ok(opened)
}
