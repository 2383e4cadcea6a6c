//! An input: a file, or standard input.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use nebuta::formats::{PgnReader, is_pgn};
use nebuta::output::Kind;
use nebuta::protocol::{Line, Lines, MAX_LINE_BYTES, SetUp, Settings, decoded};

const MAX_GAME_FILE_BYTES: usize = 64 << 20;
/// So many lines tell which kind of file it is.
const LINES_SEEN: usize = 100;

type Reader = BufReader<Box<dyn Read + Send>>;

pub struct Source {
    pub name: String,
    path: Option<PathBuf>,
    pub reader: Reader,
}

impl Source {
    /// `-` is standard input.
    pub fn open(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            super::input(Path::new("/dev/stdin"))?;
            return Ok(Self {
                name: "standard input".into(),
                path: None,
                reader: BufReader::new(Box::new(io::stdin())),
            });
        }
        Self::file(super::input(path)?)
    }

    /// Unlike `open`, this lets the file be replaced later.
    pub fn file(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        let file = File::open(path).with_context(|| format!("{name} cannot be read"))?;
        Ok(Self { name, path: Some(path.into()), reader: BufReader::new(Box::new(file)) })
    }

    pub fn lines(self) -> Lines<Reader> {
        Lines::new(self.reader, MAX_LINE_BYTES)
    }

    /// Only a regular file can be read twice.
    pub fn count_lines(&self) -> Option<u64> {
        let again = Self::file(self.path.as_ref().filter(|path| path.is_file())?).ok()?;
        Some(again.lines().map_while(Result::ok).count() as u64)
    }

    /// All of a file that should hold one game.
    pub fn text(self) -> Result<String> {
        let mut text = String::new();
        for line in self.lines() {
            let Line::Text(line) = line? else { bail!("it has a line of over {} MiB", MAX_LINE_BYTES >> 20) };
            text.extend([&line, "\n"]);
            ensure!(text.len() <= MAX_GAME_FILE_BYTES, "it is over {} MiB", MAX_GAME_FILE_BYTES >> 20);
        }
        Ok(text)
    }

    pub fn saved_game(self) -> Result<SetUp> {
        SetUp::read(&self.text()?)?.context("it is blank, or only comments")
    }

    /// The first bytes, which are still to be read afterwards.
    fn start(&mut self) -> Result<Vec<u8>> {
        let mut start = Vec::new();
        let read = self.reader.by_ref().take(Kind::SEEN as u64).read_to_end(&mut start);
        read.with_context(|| format!("{} cannot be read", self.name))?;
        let rest = std::mem::replace(&mut self.reader, BufReader::new(Box::new(io::empty())));
        self.reader = BufReader::new(Box::new(io::Cursor::new(start.clone()).chain(rest)));
        Ok(start)
    }

    pub fn is(&mut self, kind: &Kind) -> Result<bool> {
        self.start().map(|start| !start.is_empty() && (kind.recognises)(&start))
    }

    /// PGN that has no tags is known by its first move number, and by having more than a list of turns can.
    pub fn is_pgn(&mut self) -> Result<bool> {
        let start = self.start()?;
        let text = decoded(&start);
        let has_more_than_turns = || text.lines().take(LINES_SEEN).any(|line| SetUp::read(line).is_err());
        Ok(is_pgn(&start) || text.trim_start().starts_with("1.") && has_more_than_turns())
    }

    /// A game that names no variant is in that of the `settings`.
    pub fn pgn_games(self, settings: &Settings) -> PgnReader<Reader> {
        PgnReader::new(self.reader, settings.variants.clone()).with_default_variant(settings.variant.clone())
    }
}
