//! The grammar of cells and actions.

use std::str::FromStr;

use nom::branch::alt;
use nom::bytes::complete::{tag_no_case, take_while};
use nom::character::complete::{anychar, char, one_of, satisfy, u8 as number};
use nom::combinator::{all_consuming, map_opt, opt, value};
use nom::sequence::{preceded, separated_pair};
use nom::{IResult, Parser};

use crate::hex::Cell;
use crate::rules::{Action, NotationError, PieceKind, Turn};

fn cell(input: &str) -> IResult<&str, Cell> {
    map_opt((satisfy(|letter| letter.is_ascii_alphabetic()), number), |(letter, rank)| {
        Cell::new(letter.to_ascii_lowercase() as u8 - b'a', rank.checked_sub(1)?)
    })
    .parse(input)
}

fn spaces(input: &str) -> IResult<&str, &str> {
    take_while(char::is_whitespace).parse(input)
}

fn shift(input: &str) -> IResult<&str, Action> {
    // `x` is tried second, because it could be a file.
    let target = preceded(spaces, alt((cell, preceded((one_of("-xX"), spaces), cell))));
    (cell, target).map(|(from, to)| Action::Move { from, to }).parse(input)
}

fn drop(input: &str) -> IResult<&str, Action> {
    let sign = alt((value((), (opt(one_of("cC")), char('@'))), value((), tag_no_case("drop"))));
    separated_pair(sign, spaces, cell).map(|((), cell)| Action::Drop(cell)).parse(input)
}

pub(crate) fn action(input: &str) -> IResult<&str, Action> {
    alt((shift, drop, value(Action::Done, tag_no_case("done")), value(Action::Pass, tag_no_case("pass")))).parse(input)
}

fn is_separator(character: char) -> bool {
    character == ',' || character.is_whitespace()
}

/// The actions of a list, between which a comma, a space and nothing mean the same.
pub(crate) fn actions(text: &str) -> Result<Vec<Action>, NotationError> {
    let mut actions = Vec::new();
    let mut rest = text.trim_start_matches(is_separator);
    while !rest.is_empty() {
        let Ok((after, next)) = action(rest) else {
            let read = text[..text.len() - rest.len()].rsplit(is_separator).next().unwrap_or_default();
            let unread = rest.split(is_separator).next().unwrap_or_default();
            // A short word is named whole; in a long run of actions only the fault is of use.
            let word = if read.len() <= 12 { format!("{read}{unread}") } else { unread.to_owned() };
            return Err(NotationError::Action { word, place: actions.len() + 1 });
        };
        actions.push(next);
        rest = after.trim_start_matches(is_separator);
    }
    Ok(actions)
}

/// A piece with its cell, such as `Mb1`.
pub(crate) fn placed_piece(word: &str) -> Option<(Cell, PieceKind)> {
    let kind =
        map_opt(anychar, |letter| PieceKind::ALL.into_iter().find(|kind| kind.letter().eq_ignore_ascii_case(&letter)));
    all_consuming((kind, cell)).parse(word).ok().map(|(_, (kind, cell))| (cell, kind))
}

impl FromStr for Cell {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        all_consuming(cell).parse(text).map(|(_, cell)| cell).map_err(|_| NotationError::Cell(text.into()))
    }
}

impl FromStr for Action {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let parsed = all_consuming(action).parse(text.trim());
        parsed.map(|(_, action)| action).map_err(|_| NotationError::Action { word: text.into(), place: 1 })
    }
}

/// Reads any list of actions. Whether they make one turn is for a position to say.
impl FromStr for Turn {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        actions(text).map(Self::from_iter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_gives_the_same_actions() {
        for text in [
            "c3e3,@b1,done,k10j9,pass",
            "C3-E3 c@B1 DONE k10xj9 Pass",
            "c3 e3dropb1donek10j9pass",
            " c3 x e3 ,, @b1\tdone k10 - j9,pass,",
        ] {
            assert_eq!(text.parse::<Turn>().unwrap().to_string(), "c3e3,@b1,done,k10j9,pass", "{text}");
        }
    }

    #[test]
    fn a_fault_names_its_word_and_place() {
        for (text, word, place) in
            [("b1b2 c3 done", "c3", 2), ("b1b2q", "b1b2q", 2), ("a0a1", "a0a1", 1), ("a1a300", "a1a300", 1)]
        {
            assert_eq!(actions(text), Err(NotationError::Action { word: word.into(), place }));
        }
    }
}
