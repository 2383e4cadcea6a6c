//! Finds the games in a text: PGN, a match's records, a pasted position or a suite.

use std::collections::BTreeMap;
use std::io::Cursor;

use super::failure::bad_game;
use super::{ErrorCode, Failure, Line, Lines, MAX_LINE_BYTES, PortableGame, SetUp};
use crate::formats::{Epd, FinishedGame, GameTree, PgnReader, Points, Record, RecordLine, Replayer, is_pgn};
use crate::rules::{Turn, Variant, Variants};

/// A game that has been read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// All that the game fits, the likeliest first. There is at least one.
    pub variants: Vec<Variant>,
    /// The first position.
    pub fen: String,
    /// The main line, an open turn last.
    pub turns: Vec<Turn>,
    /// The whole game, in the first of the variants.
    pub game: PortableGame,
}

impl Reading {
    fn new(tree: GameTree, finished: Option<&FinishedGame>) -> Self {
        Self {
            variants: vec![tree.start.variant().clone()],
            fen: tree.start.fen(),
            turns: tree.turns.iter().map(|annotated| annotated.turn.clone()).collect(),
            game: PortableGame::new(tree, finished),
        }
    }

    fn of_set_up(set_up: &SetUp, known: &Variants, present: &Variant) -> Result<Self, Failure> {
        let (game, variants) = set_up.fitting(known, present)?;
        let tree = GameTree::from(&game);
        let finished = tree.to_finished()?;
        Ok(Self { variants, ..Self::new(tree, finished.as_ref()) })
    }

    fn of_record(json: &str, replayer: &mut Replayer) -> Result<Self, Failure> {
        let record: Record = RecordLine::parse(json).and_then(|line| replayer.replay(line)).map_err(bad_game)?;
        let mut tree = GameTree::from(&record.game);
        tree.tags.set("Round", &record.number.to_string());
        Ok(Self::new(tree, Some(&record.game)))
    }
}

/// One game of a file, or one line of a suite.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// Its place among the entries, from 1.
    pub number: usize,
    /// A failure's message names the line.
    pub reading: Result<Reading, Failure>,
    /// Only a suite has them: each opcode in lower case, with its operands.
    pub operations: Option<BTreeMap<String, String>>,
}

/// The entries of a text. Each is read when it is asked for, and a mistake spoils only its own.
pub(super) struct Entries(Box<dyn Iterator<Item = Entry> + Send>);

fn numbered_lines(text: String, longest: usize) -> impl Iterator<Item = (usize, Line)> {
    (1..).zip(Lines::new(Cursor::new(text), longest).flatten())
}

fn too_long(limit: usize) -> Failure {
    ErrorCode::Limit.because(format!("it is over {} MiB", limit >> 20))
}

fn no_game() -> Failure {
    ErrorCode::NoGame.because("it is blank, or only comments")
}

fn at_line(line: usize) -> impl Fn(Failure) -> Failure {
    move |failure| Failure { message: format!("line {line}: {}", failure.message), ..failure }
}

fn has_records(text: &str) -> bool {
    let opens_object = |line: &str| line == "{" || line.starts_with('{') && line.contains("\":");
    text.contains("\":") && text.split(['\n', '\r']).any(|line| opens_object(line.trim()))
}

/// Whether a text without tags is meant as PGN. A mistake in a position or in a plain list of turns has a better
/// error of its own, and there a `;` must not hide the turns after it.
fn is_movetext(text: &str) -> bool {
    let is_of_position = |word: &str| {
        let is_keyword = ["position", "variant", "startpos", "fen", "moves"].contains(&&*word.to_ascii_lowercase());
        is_keyword || word.contains('/') && word.starts_with(char::is_alphabetic)
    };
    let before_comments = text.split(['{', ';']).next().unwrap_or_default();
    let ends_in_result = text.split_whitespace().next_back().is_some_and(|last| last.parse::<Points>().is_ok());
    (ends_in_result || text.contains(['{', '(', '!', '?', '$', '*', '.', '+']))
        && !before_comments.split_whitespace().any(is_of_position)
}

fn records(text: String, known: &Variants) -> impl Iterator<Item = Result<Reading, Failure>> + use<> {
    let says_something = |(_, line): &(_, Line)| line.text().trim().chars().next().is_some_and(|first| first != '#');
    let mut lines = numbered_lines(text, usize::MAX).filter(says_something).peekable();
    let mut replayer = Replayer::new(known.clone());
    std::iter::from_fn(move || {
        let (number, first) = lines.next()?;
        let mut json = first.text().trim().to_owned();
        // jq spreads a record over many lines.
        let is_spread = json == "{";
        while let Some((_, line)) = lines.next_if(|(_, line)| is_spread && !line.text().starts_with('{')) {
            json += line.text();
        }
        let reading = match json.len() {
            ..=GameTree::MAX_BYTES => Reading::of_record(&json, &mut replayer),
            _ => Err(too_long(GameTree::MAX_BYTES)),
        };
        Some(reading.map_err(at_line(number)))
    })
}

fn pgn_games(
    text: String,
    known: &Variants,
    present: &Variant,
) -> impl Iterator<Item = Result<Reading, Failure>> + use<> {
    // The present variant is looked up anew, because a file may have changed it.
    let default = known.get(present.name()).unwrap_or(present).clone();
    let mut reader = PgnReader::new(Cursor::new(text), known.clone()).with_default_variant(default);
    std::iter::from_fn(move || {
        let reading = reader.next()?.and_then(|tree| {
            let finished = tree.to_finished().map_err(|error| reader.mistake(error))?;
            Ok(Reading::new(tree, finished.as_ref()))
        });
        Some(reading.map_err(Failure::from))
    })
}

impl Entries {
    fn new(readings: impl Iterator<Item = Result<Reading, Failure>> + Send + 'static) -> Self {
        Self(Box::new((1..).zip(readings).map(|(number, reading)| Entry { number, reading, operations: None })))
    }

    /// Text that is neither PGN nor records is one pasted game, and fails as that.
    pub fn of_games(text: String, known: &Variants, present: &Variant) -> Result<Self, Failure> {
        let has_tags = is_pgn(text.as_bytes());
        let set_up = match text.len() {
            ..=MAX_LINE_BYTES => SetUp::read(&text).and_then(|set_up| set_up.ok_or_else(no_game)),
            _ => Err(too_long(MAX_LINE_BYTES)),
        };
        let failure = match set_up {
            // The last lines of a PGN can look like a list of turns.
            Ok(SetUp { variant: None, fen: None, .. }) if has_tags => no_game(),
            set_up => match set_up.and_then(|set_up| Reading::of_set_up(&set_up, known, present)) {
                Ok(reading) => return Ok(Self::new(std::iter::once(Ok(reading)))),
                Err(failure) => failure,
            },
        };
        if !has_tags && has_records(&text) {
            return Ok(Self::new(records(text, known)));
        }
        if !has_tags && !is_movetext(&text) {
            return Err(failure);
        }
        let mut games = pgn_games(text, known, present).peekable();
        match games.peek() {
            Some(_) => Ok(Self::new(games)),
            None => Err(failure),
        }
    }

    /// One entry for each line that is neither blank nor a comment.
    pub fn of_suite(text: String, known: &Variants, present: &Variant) -> Self {
        let (known, present) = (known.clone(), present.clone());
        let lines = numbered_lines(text, MAX_LINE_BYTES).filter_map(|(number, line)| match line {
            Line::Text(text) => Some((number, Ok(Epd::parse(&text)?))),
            Line::TooLong(_) => Some((number, Err(too_long(MAX_LINE_BYTES)))),
        });
        Self(Box::new((1..).zip(lines).map(move |(number, (line, epd))| {
            let operations = epd.as_ref().ok().map(Epd::operations);
            let reading = epd.and_then(|epd| Reading::of_set_up(&epd.set_up()?, &known, &present));
            Entry { number, reading: reading.map_err(at_line(line)), operations }
        })))
    }

    pub fn first(mut self) -> Result<Reading, Failure> {
        self.next().ok_or_else(no_game)?.reading
    }
}

impl Iterator for Entries {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        self.0.next()
    }
}
