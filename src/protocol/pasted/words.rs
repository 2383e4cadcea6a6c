//! The words of a position, and where they end.

use super::operations::{is_comment_opcode, is_game, is_standard_opcode};
use super::{DASHES, QUOTES};
use crate::rules::Cell;
use crate::rules::notation::actions;

/// A list may have spaces at these.
const JOINTS: [char; 2] = [',', '/'];
/// A FEN's counts may be left out.
const FEWEST_FEN_FIELDS: usize = 3;

/// Without quotes, comments and turn numbers. A list is one word.
#[derive(Default)]
pub(super) struct Words {
    pub list: Vec<String>,
    /// The place of a FEN's first field.
    fen: Option<usize>,
    has_startpos: bool,
    has_turns: bool,
}

fn is_any(word: &str, keywords: &[&str]) -> bool {
    keywords.iter().any(|keyword| word.eq_ignore_ascii_case(keyword))
}

pub(super) fn begins_with(words: &[String], keywords: &[&str]) -> bool {
    words.first().is_some_and(|word| is_any(word, keywords))
}

/// The first word, and what follows it. A `;` is a word of its own.
fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    let end = text.find(|sign: char| sign.is_whitespace() || sign == ';');
    text.split_at(end.map_or(text.len(), |end| end.max(1)))
}

impl Words {
    fn is_joined_by(&self, word: &str) -> bool {
        self.list.last().is_some_and(|last| last.ends_with(JOINTS) || word.starts_with(JOINTS))
    }

    fn awaits_name(&self) -> bool {
        matches!(&self.list[..], [.., last] if is_any(last, &["variant"]))
            && !matches!(&self.list[..], [.., before, _] if is_any(before, &["variant"]))
    }

    /// Whether they are a position already.
    fn suffice(&self) -> bool {
        self.has_startpos || self.has_turns || self.fen.is_some_and(|fen| self.list.len() >= fen + FEWEST_FEN_FIELDS)
    }

    /// Whether `line` begins another position. After operations, any word does.
    pub fn are_over_before(&self, line: &str, had_operations: bool) -> bool {
        let first = line.split_whitespace().map(|word| word.trim_matches(QUOTES)).find(|word| !word.is_empty());
        let Some(first) = first.filter(|word| !word.starts_with(['#', ';'])) else { return false };
        let is_start = first.contains('/') || is_any(first, &["position", "variant", "startpos", "fen"]);
        had_operations || is_start && self.suffice() && !self.is_joined_by(first) && !self.awaits_name()
    }

    /// EPD has no `;` before its first opcode. A mistyped turn must not pass for one, or it would be skipped.
    fn is_opcode(&self, word: &str, next: &str, has_semicolon: bool) -> bool {
        let is_name = word.starts_with(|first: char| first.is_ascii_alphabetic())
            && word.chars().all(|sign| sign.is_ascii_alphanumeric() || sign == '_');
        let is_private = word.starts_with(char::is_uppercase) && word.len() > 1 && !word.contains(char::is_numeric);
        match () {
            () if !is_name || self.awaits_name() || self.is_joined_by(word) => false,
            () if next.starts_with(['"', '“']) && (is_standard_opcode(word) || is_comment_opcode(word)) => true,
            () if is_standard_opcode(word) => self.suffice(),
            () if !has_semicolon || !self.suffice() || self.has_turns && !is_private => false,
            () => !is_game(word) && actions(&format!("{word} {next}")).is_err(),
        }
    }

    fn push(&mut self, word: &str) {
        let is_turn_number = word.ends_with('.') && word.trim_end_matches('.').parse::<u32>().is_ok();
        let (is_name, is_joined) = (self.awaits_name(), self.is_joined_by(word));
        match self.list.last_mut() {
            _ if word.is_empty() || is_turn_number && !is_name => return,
            Some(last) if is_joined => last.push_str(word),
            _ => self.list.push(word.into()),
        }
        if word.contains('/') {
            (self.fen, self.has_turns) = (Some(self.list.len() - 1), false);
        } else if is_name {
            // What came before was no part of this game.
            (self.fen, self.has_startpos, self.has_turns) = (None, false, false);
        } else {
            let is_half_a_move = self.fen.is_none() && word.parse::<Cell>().is_ok();
            self.has_startpos |= is_any(word, &["startpos"]);
            self.has_turns = self.has_turns || is_half_a_move || is_game(word);
        }
    }

    /// Returns the line's operations.
    pub fn add<'a>(&mut self, line: &'a str) -> &'a str {
        let (mut rest, has_semicolon) = (line, line.contains(';'));
        loop {
            let (word, after) = split_word(rest);
            let bare = word.trim_matches(QUOTES);
            if word.is_empty() || bare.starts_with('#') {
                return "";
            }
            if word == ";" || self.is_opcode(word, split_word(after).0, has_semicolon) {
                return rest;
            }
            self.push(&bare.replace(DASHES, "-"));
            rest = after;
        }
    }
}
