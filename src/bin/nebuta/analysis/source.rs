//! A file or standard input, and the game in it.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use nebuta::protocol::{Failure, Line, Lines, MAX_LINE_BYTES, SetUp, Settings};
use nebuta::rules::GameState;

use crate::arena::games::{Record, Replayer, read_records};
use crate::files;
use crate::printing::complain;

const LARGEST_GAME_FILE: usize = 64 << 20;

type Reader = BufReader<Box<dyn Read + Send>>;

pub struct Source {
    pub name: String,
    path: Option<PathBuf>,
    reader: Reader,
}

/// In the engine's own words, without the code that is for programs.
pub fn cause(error: &anyhow::Error) -> String {
    error.downcast_ref::<Failure>().map_or_else(|| format!("{error:#}"), |failure| failure.message.clone())
}

impl Source {
    /// `-` is standard input.
    pub fn open(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            files::input(Path::new("/dev/stdin"))?;
            return Ok(Self {
                name: "standard input".into(),
                path: None,
                reader: BufReader::new(Box::new(io::stdin())),
            });
        }
        Self::file(files::input(path)?)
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
            ensure!(text.len() <= LARGEST_GAME_FILE, "it is over {} MiB", LARGEST_GAME_FILE >> 20);
        }
        Ok(text)
    }

    pub fn saved_game(self) -> Result<SetUp> {
        SetUp::read(&self.text()?)?.context("it is blank, or only comments")
    }

    /// Whether its first line that says anything is a record's. That line is still to be read afterwards.
    fn has_records(&mut self) -> Result<bool> {
        let mut start = Vec::new();
        self.reader.by_ref().take(MAX_LINE_BYTES as u64).read_to_end(&mut start)?;
        let mut firsts = Lines::new(&start[..], MAX_LINE_BYTES).map_while(Result::ok).filter_map(|line| {
            let (Line::Text(text) | Line::TooLong(text)) = line;
            text.trim_start().chars().next()
        });
        let has_records = firsts.find(|&first| first != '#') == Some('{');
        drop(firsts);
        let rest = std::mem::replace(&mut self.reader, BufReader::new(Box::new(io::empty())));
        self.reader = BufReader::new(Box::new(io::Cursor::new(start).chain(rest)));
        Ok(has_records)
    }

    /// A saved game, or the game of that `number` in a match's records, with its record.
    pub fn game(mut self, number: Option<u64>, settings: &Settings) -> Result<(GameState, Option<Record>)> {
        if !self.has_records()? {
            ensure!(number.is_none(), "--game chooses among the records of a match, and it holds none");
            return Ok((self.saved_game()?.fitting(&settings.variants, &settings.variant)?.0, None));
        }
        let (mut chosen, mut count) = (None, 0);
        let choose = |record: Record| {
            if number.is_none_or(|number| number == record.game) {
                chosen.get_or_insert(record);
                count += 1;
            }
            Ok(())
        };
        read_records(self.reader, Path::new(&self.name), choose, |error| {
            complain(&error.to_string());
            Ok(())
        })?;
        match (chosen, number) {
            (None, Some(number)) => bail!("it has no game {number}"),
            (None, None) => bail!("it has no whole record"),
            (Some(_), None) if count > 1 => bail!("it has {count} games; choose one with --game N"),
            (Some(record), _) => {
                if count > 1 {
                    complain(&format!("{count} records are game {}, and this is the first", record.game));
                }
                let game = Replayer::new(settings.variants.clone()).check(&record);
                Ok((game.with_context(|| format!("game {}", record.game))?, Some(record)))
            }
        }
    }
}
