//! The output `--pgnout`. PGN files hold people's work, so none is ever replaced.

use std::collections::HashSet;
use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;
use std::time::{Duration, SystemTime};

use anyhow::{Result, ensure};
use itertools::Itertools;
use nebuta::formats::{GameTree, PgnReader, is_pgn};
use nebuta::output::{AppendFile, Kind};
use nebuta::rules::Variants;

use super::settings::Record;
use crate::arena::engines::{Clock, Limit};
use crate::arena::rng::fingerprint;
use crate::files;

const PGN: Kind = Kind { name: "a PGN file", recognises: is_pgn };
const EVENT: &str = "Nebuta match";
/// Only the games of a match have this tag.
pub const OPENING_TAG: &str = "OpeningNumber";

/// In UTC, as the tag `Date` has it.
pub fn today() -> String {
    humantime::format_rfc3339_seconds(SystemTime::now()).to_string()[..10].replace('-', ".")
}

/// Of the match's settings it has only the time control, so that it can be published.
pub fn tree_of(record: &Record) -> GameTree {
    let mut tree = GameTree::from(&record.game);
    tree.tags.set("Event", EVENT);
    tree.tags.set("Round", &record.number.to_string());
    tree.tags.set(OPENING_TAG, &record.opening.map(|number| number.to_string()).unwrap_or_default());

    let config_of = |name: &str| record.settings.as_ref()?.engines.iter().find(|config| config.name == name);
    let limits = record.game.participants.iter().map(|participant| Some(config_of(&participant.name)?.limit));
    if let Ok(Some(Limit::Tc(control))) = limits.clone().all_equal_value() {
        tree.tags.set("TimeControl", &control.to_string());
    }
    // A record has no clocks, but they follow from its times.
    let mut clocks = limits.map(|limit| limit.map(Clock::new)).collect_vec();
    for (annotated, played) in tree.turns.iter_mut().zip(&record.game.turns) {
        let clock_and_search = clocks[played.side.index()].as_mut().zip(played.search);
        let left = clock_and_search.and_then(|(clock, search)| clock.left_after(Duration::from_millis(search.time)));
        left.into_iter().for_each(|left| annotated.set_clock(left));
    }
    tree
}

/// Equal for the same game of a match, whatever has been added to it since.
fn identity(tree: &GameTree) -> u64 {
    let turns = tree.turns.iter().map(|annotated| annotated.turn.to_string());
    fingerprint(tree.tags.get("Round").map(String::from).into_iter().chain(turns))
}

/// Where the last game begins, if it is one that a killed match has written only in part.
fn torn_game(mut file: &File, name: &Path) -> Result<Option<u64>> {
    let first_line = format!("[Event \"{EVENT}\"]\n");
    let (mut reader, mut line, mut place) = (BufReader::new(file), Vec::new(), 0);
    let (mut torn, mut result) = (None, None);
    while reader.read_until(b'\n', &mut line)? > 0 {
        ensure!(!line.contains(&0), "{} is in UTF-16; save it as UTF-8 to go on with it", name.display());
        let text = String::from_utf8_lossy(&line);
        if first_line.starts_with(&*text) {
            (torn, result) = (Some(place), None);
        } else if let Some(rest) = text.strip_prefix("[Result \"").filter(|_| result.is_none()) {
            result = rest.split('"').next().map(String::from);
        } else if text.starts_with("[Event ") || text.split_whitespace().any(|word| Some(word) == result.as_deref()) {
            torn = None;
        }
        place += line.len() as u64;
        line.clear();
    }
    file.rewind()?;
    Ok(torn)
}

pub struct PgnFile {
    out: AppendFile,
    /// The identities of the games that an earlier run has left in it.
    earlier: HashSet<u64>,
}

impl PgnFile {
    fn open(path: &Path) -> Result<Self> {
        Ok(Self { out: files::sole_output(path, &PGN, AppendFile::exclusive)?, earlier: HashSet::new() })
    }

    fn if_empty(self, advice: &str) -> Result<Self> {
        let length = self.out.file().map_or(Ok(0), |file| file.metadata().map(|found| found.len()))?;
        ensure!(length == 0, "{} has games already; {advice}", self.out.name().display());
        Ok(self)
    }

    /// The file must be new or empty.
    pub fn create(path: &Path) -> Result<Self> {
        Self::open(path)?.if_empty("remove it, or name another file")
    }

    /// With `resume` the file keeps every whole game that it has. Otherwise it must have none.
    pub fn of_match(path: &Path, resume: bool) -> Result<Self> {
        let mut opened = Self::open(path)?;
        if !resume {
            return opened.if_empty("add --resume to go on with the match in --out, or name another file");
        }
        let Some(mut file) = opened.out.file() else { return Ok(opened) };
        if let Some(start) = torn_game(file, path)? {
            opened.out.keep(start)?;
        }
        let games = PgnReader::new(BufReader::new(file), Variants::built_in().clone());
        opened.earlier = games.flatten().map(|tree| identity(&tree)).collect();
        // An editor may have taken the blank line off the end.
        let mut end = [b'\n'; 2];
        if file.seek(SeekFrom::End(-2)).is_ok() {
            file.read_exact(&mut end)?;
        }
        opened.out.add(if end == [b'\n'; 2] { b"" } else { b"\n\n" })?;
        Ok(opened)
    }

    pub fn add(&self, tree: &GameTree) -> Result<()> {
        Ok(self.out.add(tree.to_pgn()?.as_bytes())?)
    }

    /// Adds a game that has just ended.
    pub fn add_played(&self, record: &Record) -> Result<()> {
        let mut tree = tree_of(record);
        tree.tags.set("Date", &today());
        self.add(&tree)
    }

    /// Adds a game of an earlier run, unless that run has done so.
    pub fn add_recalled(&self, record: &Record) -> Result<()> {
        let tree = tree_of(record);
        if self.earlier.contains(&identity(&tree)) { Ok(()) } else { self.add(&tree) }
    }
}
