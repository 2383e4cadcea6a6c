//! One line of a suite: a position, and after it operations as in EPD.

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use nebuta::protocol::{SetUp, Settings};
use nebuta::rules::{GameState, Turn};

use crate::printing::printable;

pub struct Problem {
    pub game: GameState,
    pub id: Option<String>,
    best: Vec<Turn>,
    avoided: Vec<Turn>,
}

/// A spreadsheet puts quotes around a line, and doubles those within.
fn unquoted(line: &str) -> Option<String> {
    let inner = line.trim().strip_prefix('"')?.strip_suffix('"')?;
    (!inner.replace("\"\"", "").contains('"')).then(|| inner.replace("\"\"", "\""))
}

/// The parts between semicolons, as far as a comment. Neither counts within an operation's quotes.
fn parts(line: &str) -> Result<Vec<&str>> {
    let (mut parts, mut start, mut end, mut is_quoted) = (Vec::new(), 0, line.len(), false);
    for (place, sign) in line.match_indices(['"', ';', '#']) {
        match sign {
            "\"" if !parts.is_empty() => is_quoted = !is_quoted,
            ";" if !is_quoted => parts.push(&line[std::mem::replace(&mut start, place + 1)..place]),
            "#" if !is_quoted && line[start..place].chars().next_back().is_none_or(char::is_whitespace) => {
                end = place;
                break;
            }
            _ => {}
        }
    }
    ensure!(!is_quoted, "a quote is not closed");
    parts.push(&line[start..end]);
    Ok(parts)
}

/// One word, or more in quotes. Anything behind that would be an operation that is lost.
fn text(operands: &str) -> Result<&str> {
    let (text, rest) = match operands.trim().strip_prefix(['"', '“']) {
        Some(quoted) => quoted.split_once(['"', '”']).unwrap_or((quoted, "")),
        None => operands.trim().split_once(char::is_whitespace).unwrap_or((operands.trim(), "")),
    };
    ensure!(rest.is_empty(), "'{}' needs a ';' before it, or to be within the quotes", printable(rest.trim()));
    Ok(text)
}

impl Problem {
    /// `None` for a line that is blank or a comment.
    pub fn read(line: &str, settings: &Settings) -> Result<Option<Self>> {
        let unquoted = unquoted(line);
        let parts = parts(unquoted.as_deref().unwrap_or(line))?;
        let mut operations = parts[1..].iter().map(|part| part.trim()).filter(|part| !part.is_empty());
        let Some(set_up) = SetUp::read(parts[0])? else {
            ensure!(operations.next().is_none(), "it has no position before its first ';'");
            return Ok(None);
        };
        let game = set_up.game(&settings.variants, &settings.variant)?;
        ensure!(game.outcome().is_none(), "the game is already over");
        let mut problem = Self { game, id: None, best: Vec::new(), avoided: Vec::new() };
        operations.try_for_each(|operation| problem.apply(operation))?;
        Ok(Some(problem))
    }

    fn apply(&mut self, operation: &str) -> Result<()> {
        let (code, operands) = operation.split_once(char::is_whitespace).unwrap_or((operation, ""));
        match code.to_ascii_lowercase().as_bytes() {
            b"bm" => self.best.extend(self.turns(operands).context("bm")?),
            b"am" => self.avoided.extend(self.turns(operands).context("am")?),
            b"id" => self.id = Some(text(operands)?.into()),
            // EPD's comments.
            [b'c', b'0'..=b'9'] => _ = text(operands)?,
            _ => bail!("'{}' is no operation; they are bm, am, id and c0 to c9", printable(code)),
        }
        Ok(())
    }

    fn turns(&self, words: &str) -> Result<Vec<Turn>> {
        let read = |word: &str| -> Result<Turn> {
            let turn = word.parse()?;
            self.fen_after(&turn).map(|_| turn)
        };
        ensure!(!words.is_empty(), "it needs a turn");
        words.split_whitespace().map(read).collect()
    }

    /// Fails unless `turn` is exactly the rest of a legal turn.
    pub fn fen_after(&self, turn: &Turn) -> Result<String> {
        let mut game = self.game.clone();
        game.play_turn(turn)?;
        Ok(game.fen())
    }

    /// Whether `turn` is what was expected, if anything was. No turn fails.
    pub fn is_solved_by(&self, turn: Option<&Turn>) -> Option<bool> {
        if self.best.is_empty() && self.avoided.is_empty() {
            return None;
        }
        let Some(Ok(reached)) = turn.map(|turn| self.fen_after(turn)) else { return Some(false) };
        let is_among = |turns: &[Turn]| turns.iter().any(|turn| self.fen_after(turn).is_ok_and(|fen| fen == reached));
        Some((self.best.is_empty() || is_among(&self.best)) && !is_among(&self.avoided))
    }

    /// As its operations say it.
    pub fn expectation(&self) -> String {
        let lists = [("bm", &self.best), ("am", &self.avoided)].into_iter().filter(|(_, turns)| !turns.is_empty());
        lists.map(|(code, turns)| format!("{code} {}", turns.iter().format(" "))).join("; ")
    }
}
