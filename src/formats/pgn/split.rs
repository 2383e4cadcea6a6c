//! Cuts a stream into the texts of its games, so that a mistake spoils only its own game.

use std::io::{self, BufRead};

use super::GameTree;
use super::points::points;
use super::tags::{Tags, after_tags, tag_start};
use crate::text::{Line, Lines};

/// Whether a text that begins with `start` has PGN's tags.
pub fn is_pgn(start: &[u8]) -> bool {
    Lines::new(start, usize::MAX).flatten().any(|line| tag_start(line.text().trim_start()).is_ok())
}

#[derive(Default)]
pub(super) struct GameText {
    /// With a line feed after each line.
    pub text: String,
    /// The number of its first line in the input.
    pub first_line: usize,
    /// If so, `text` has only its start.
    pub is_too_long: bool,
    tag_names: Vec<String>,
    has_moves: bool,
    is_in_comment: bool,
    follows_blank_line: bool,
    has_result: bool,
}

impl GameText {
    pub fn has_tags(&self) -> bool {
        !self.tag_names.is_empty()
    }

    /// A tag after the moves begins the next game. After a blank line it does so even inside a comment, which
    /// somebody has then forgotten to close.
    fn is_ended_by(&self, line: &str) -> bool {
        let Ok((_, name)) = tag_start(line) else { return false };
        if self.is_in_comment {
            return self.follows_blank_line;
        }
        self.has_moves || self.follows_blank_line && self.tag_names.iter().any(|known| known == name)
    }

    fn add(&mut self, line: &str) {
        self.follows_blank_line = line.is_empty();
        // The standard keeps a line that begins with `%` for other programs.
        let line = if line.starts_with('%') && !self.is_in_comment { "" } else { line };
        match tag_start(line) {
            Ok((_, name)) if !self.is_in_comment => {
                self.tag_names.extend((self.tag_names.len() <= Tags::MAX_COUNT).then(|| name.into()));
                // A tag with a mistake is still no move.
                self.scan(Some(after_tags(line)).filter(|rest| !rest.starts_with('[')).unwrap_or_default());
            }
            _ => self.scan(line),
        }
        self.is_too_long |= self.text.len() + line.len() >= GameTree::MAX_BYTES;
        if !self.is_too_long {
            self.text.extend([line, "\n"]);
        }
    }

    /// Follows the comments of a line of moves, and notes whether a result is its last word.
    fn scan(&mut self, mut rest: &str) {
        while !rest.is_empty() {
            if self.is_in_comment {
                let end = rest.split_once('}');
                (self.is_in_comment, rest) = (end.is_none(), end.unwrap_or_default().1);
                continue;
            }
            let (moves, comment) = rest.split_at(rest.find(['{', ';']).unwrap_or(rest.len()));
            if let Some(last_word) = moves.split_whitespace().next_back() {
                self.has_moves = true;
                self.has_result = last_word == "*" || matches!(points(last_word), Ok(("", _)));
            }
            let inside = comment.strip_prefix('{');
            (self.is_in_comment, rest) = (inside.is_some(), inside.unwrap_or_default());
        }
    }
}

pub(super) struct GameTexts<R> {
    lines: Lines<R>,
    line_number: usize,
    /// The first line of the next game, if it has been read.
    next_line: Option<Line>,
}

impl<R: BufRead> GameTexts<R> {
    pub fn new(source: R) -> Self {
        Self { lines: Lines::new(source, GameTree::MAX_BYTES), line_number: 0, next_line: None }
    }

    /// `None` at the end of the input.
    pub fn read(&mut self) -> io::Result<Option<GameText>> {
        let mut game = GameText { first_line: self.line_number + 1, ..GameText::default() };
        while !game.has_result || game.is_in_comment {
            let Some(line) = self.next_line.take().map(Ok).or_else(|| self.lines.next()).transpose()? else { break };
            if game.is_ended_by(line.text().trim()) {
                self.next_line = Some(line);
                break;
            }
            self.line_number += 1;
            game.is_too_long |= matches!(line, Line::TooLong(_));
            game.add(line.text().trim());
        }
        Ok((self.line_number >= game.first_line).then_some(game))
    }
}
