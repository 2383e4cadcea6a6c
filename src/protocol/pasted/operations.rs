//! EPD's operations: each an opcode and its operands, between semicolons.

use super::{DASHES, QUOTES};
use crate::protocol::{ErrorCode, Failure};
use crate::rules::notation::actions;
use crate::text::{joined, quoted};

/// But for those with a digit.
const STANDARD_OPCODES: &str = "acd acn acs am bm ce dm draw_accept draw_claim draw_offer draw_reject eco fmvn \
                                hmvc id nic noop pm pv rc resign sm tcgs tcri tcsi";

pub(super) fn is_standard_opcode(word: &str) -> bool {
    STANDARD_OPCODES.split(' ').any(|opcode| word.eq_ignore_ascii_case(opcode))
}

/// `c0` to `c9`, and the names of variations, `v0` to `v9`.
pub(super) fn is_comment_opcode(word: &str) -> bool {
    matches!(word.as_bytes(), [b'c' | b'C' | b'v' | b'V', b'0'..=b'9'])
}

/// Whether `word` belongs to a list of turns.
pub(super) fn is_game(word: &str) -> bool {
    ["move", "moves"].iter().any(|keyword| word.eq_ignore_ascii_case(keyword))
        || actions(word).is_ok_and(|actions| !actions.is_empty())
}

#[derive(Debug)]
struct Word {
    text: String,
    is_quoted: bool,
}

#[derive(Debug, Default)]
pub(super) struct Operations {
    /// Each begins with its opcode.
    list: Vec<Vec<Word>>,
    has_open_quote: bool,
}

/// The text as far as one of the `closers`, and what follows that. A backslash keeps a quote open.
fn string<'a>(text: &'a str, closers: &[char]) -> (String, Option<&'a str>) {
    let (mut string, mut signs) = (String::new(), text.chars());
    while let Some(sign) = signs.next() {
        match sign {
            '\\' if signs.as_str().starts_with(['"', '\\']) => string.extend(signs.next()),
            _ if closers.contains(&sign) => return (string, Some(signs.as_str())),
            _ => string.push(sign),
        }
    }
    (string, None)
}

impl Operations {
    /// Takes the rest of a line, as far as a comment.
    pub fn add(&mut self, line: &str) {
        let (mut rest, mut words) = (line.trim_start(), Vec::new());
        while let Some(first) = rest.chars().next().filter(|&first| first != '#') {
            let after = &rest[first.len_utf8()..];
            let after = match first {
                ';' => {
                    self.end(std::mem::take(&mut words));
                    after
                }
                '"' | '“' => {
                    let (text, after) = string(after, if first == '"' { &['"'] } else { &['"', '”'] });
                    words.push(Word { text, is_quoted: true });
                    self.has_open_quote |= after.is_none();
                    after.unwrap_or_default()
                }
                _ => {
                    let end = rest.find(|sign: char| sign.is_whitespace() || matches!(sign, ';' | '"'));
                    let (word, after) = rest.split_at(end.unwrap_or(rest.len()));
                    let text = word.trim_matches(QUOTES).replace(DASHES, "-");
                    words.extend((!text.is_empty()).then_some(Word { text, is_quoted: false }));
                    after
                }
            };
            rest = after.trim_start();
        }
        self.end(words);
    }

    fn end(&mut self, operation: Vec<Word>) {
        self.list.extend((!operation.is_empty()).then_some(operation));
    }

    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// Those of all its operations, with spaces between them.
    pub fn operands(&self, opcode: &str) -> Option<String> {
        let mut named = self.list.iter().filter(|words| words[0].text.eq_ignore_ascii_case(opcode)).peekable();
        named.peek()?;
        Some(joined(named.flat_map(|words| &words[1..]).map(|word| &word.text), " "))
    }

    /// Refuses what would be skipped though it was meant to count.
    pub fn check(&self) -> Result<(), Failure> {
        let refuse = |cause: String| Err(ErrorCode::Syntax.because(cause));
        if self.has_open_quote {
            return refuse("a quote is not closed".into());
        }
        for words in &self.list {
            if words[0].is_quoted || is_game(&words[0].text) {
                return refuse(format!("{} is no operation, and must not follow a ';'", quoted(&words[0].text)));
            }
            let counts = |word: &Word| ["bm", "am", "id"].iter().any(|opcode| word.text.eq_ignore_ascii_case(opcode));
            if let Some(lost) = (2..words.len() - 1).find(|&place| !words[place].is_quoted && counts(&words[place])) {
                let lost = joined(words[lost..].iter().map(|word| &word.text), " ");
                return refuse(format!("{} needs a ';' before it, or to be within quotes", quoted(&lost)));
            }
        }
        Ok(())
    }
}
