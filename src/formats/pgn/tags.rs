//! The tag pairs in front of a game.

use nom::branch::alt;
use nom::bytes::complete::{take_till1, take_while1};
use nom::character::complete::{char, one_of, satisfy, space0};
use nom::combinator::{not, recognize};
use nom::multi::many0_count;
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use crate::rules::Side;

/// Word processors make curly quotes of straight ones.
fn is_quote(character: char) -> bool {
    matches!(character, '"' | '“' | '”' | '„')
}

/// Names and values, in their order. A name matches in any letter case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags(Vec<(String, String)>);

impl Tags {
    /// A game has no more than so many.
    pub const MAX_COUNT: usize = 256;

    /// The tag that names whoever plays `side`: `White`, `Black`, and then `Side3` to `Side6`.
    pub fn name_of_side(side: Side) -> &'static str {
        ["White", "Black", "Side3", "Side4", "Side5", "Side6"][side.index()]
    }

    fn index_of(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|(known, _)| known.eq_ignore_ascii_case(name))
    }

    /// The value of a tag.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.index_of(name).map(|index| self.0[index].1.as_str())
    }

    /// Adds a tag, or replaces its value. PGN's ways to say "unknown", such as `?`, remove it.
    pub fn set(&mut self, name: &str, value: &str) {
        match self.index_of(name) {
            _ if matches!(value.trim(), "" | "?" | "????.??.??") => drop(self.remove(name)),
            Some(index) => self.0[index].1 = value.trim().into(),
            None => self.0.push((name.into(), value.trim().into())),
        }
    }

    /// Removes a tag, and returns its value.
    pub fn remove(&mut self, name: &str) -> Option<String> {
        self.index_of(name).map(|index| self.0.remove(index).1)
    }

    /// Each name with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }
}

pub(super) fn is_name_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || "_+#=:-".contains(character)
}

/// A tag as far as its opening quote, by which a line is known to hold one. It gives the name.
pub(super) fn tag_start(input: &str) -> IResult<&str, &str> {
    delimited((char('['), space0), take_while1(is_name_character), (space0, satisfy(is_quote))).parse(input)
}

/// The name, and the value as it is written. A quote ends the value only if the bracket follows, because people
/// forget to escape those inside.
fn raw_tag_pair(input: &str) -> IResult<&str, (&str, &str)> {
    let end = || (satisfy(is_quote), space0, char(']'));
    let escape = recognize((char('\\'), one_of("\"\\")));
    let is_special = |character| is_quote(character) || character == '\\';
    let plain = take_till1(move |character| is_special(character) || character == '\n');
    let piece = alt((plain, escape, preceded(not(end()), recognize(satisfy(is_special)))));
    (tag_start, recognize(many0_count(piece)), end()).map(|(name, value, _)| (name, value)).parse(input)
}

pub(super) fn tag_pair(input: &str) -> IResult<&str, (&str, String)> {
    let unescaped =
        |value: &str| value.split("\\\\").map(|part| part.replace("\\\"", "\"")).collect::<Vec<_>>().join("\\");
    raw_tag_pair
        .map(|(name, value)| (name, if value.contains('\\') { unescaped(value) } else { value.into() }))
        .parse(input)
}

/// What is left of a line after the tags at its start.
pub(super) fn after_tags(line: &str) -> &str {
    many0_count((raw_tag_pair, space0)).parse(line).map_or(line, |(rest, _)| rest)
}

/// The line of a tag. A control character would end it, and so would a curly quote before a bracket.
pub(super) fn tag_line(name: &str, value: &str) -> String {
    let mut line = format!("[{name} \"");
    for (index, character) in value.char_indices() {
        let ends_tag = is_quote(character) && value[index + character.len_utf8()..].trim_start().starts_with(']');
        match character {
            '\\' => line += "\\\\",
            _ if character == '"' || ends_tag => line += "\\\"",
            _ => line.push(if character.is_control() { ' ' } else { character }),
        }
    }
    line + "\"]\n"
}
