//! Files that hold a game as a `position` command.

use std::fs::{self, File};
use std::io::{self, BufReader};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use itertools::Itertools;
use nebuta::protocol::{Line, Lines, MAX_LINE_BYTES};

const LARGEST_FILE: u64 = 64 << 20;

pub fn without_comment(line: &str) -> &str {
    let starts_word = |&(place, _): &(usize, &str)| line[..place].chars().next_back().is_none_or(char::is_whitespace);
    line[..line.match_indices('#').find(starts_word).map_or(line.len(), |(place, _)| place)].trim()
}

/// The answer to `query game`, which the web board copies, is as good as the command.
pub fn position_command(line: &str) -> Option<String> {
    let words: Vec<String> = without_comment(line).split_whitespace().map(str::to_ascii_lowercase).collect();
    let game = match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["position", ..] | ["response", "variant", ..] => &words[1..],
        ["variant" | "startpos" | "fen", ..] => &words[..],
        _ => return None,
    };
    Some(format!("position {}", game.join(" ")))
}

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

/// The file's last game, so that the whole output of a run can be loaded. Line breaks count as
/// spaces, because editors and mail wrap long lines.
pub fn load(path: &Path) -> Result<String> {
    let text = lines(path)?.iter().map(|line| without_comment(line)).join(" ").to_ascii_lowercase();
    let words = text.split_whitespace().collect_vec();
    let start = words.iter().rposition(|&word| word == "position").or(words.iter().position(|&word| word == "variant"));
    position_command(&words[start.unwrap_or(0)..].join(" ")).context("it has no 'position' command")
}

/// A file is replaced only if it holds nothing but one saved game.
pub fn save(path: &Path, game: &str) -> Result<()> {
    if path.exists() {
        let mut written = lines(path)?.into_iter().filter(|line| !line.trim().is_empty());
        let is_spare = written.next().is_none_or(|line| position_command(&line).is_some()) && written.next().is_none();
        ensure!(is_spare, "it exists and is not a saved game; choose another name");
    }
    Ok(fs::write(path, format!("{game}\n"))?)
}
