//! The tokens of a game's moves.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_while, take_while1};
use nom::character::complete::{char, digit1, satisfy, u8 as number};
use nom::combinator::{not, peek, value};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::points::{Points, points};
use crate::rules::Action;
use crate::rules::notation::action;

#[derive(Clone)]
pub(super) enum Token<'a> {
    Action(Action),
    Nag(u8),
    Comment(&'a str),
    StartVariation,
    EndVariation,
    /// `None` is `*`.
    Result(Option<Points>),
    /// A move number, or a sign of check: neither says anything that the moves do not.
    Ignored,
}

/// Commas part the actions of a turn, and mean no more than blanks.
pub(super) fn skip_blanks(input: &str) -> &str {
    input.trim_start_matches(|character: char| character == ',' || character.is_whitespace())
}

pub(super) fn comment(input: &str) -> IResult<&str, &str> {
    let in_braces = delimited(char('{'), take_till(|character| character == '}'), char('}'));
    alt((in_braces, preceded(char(';'), take_till(|character| character == '\n')))).parse(input)
}

fn nag(input: &str) -> IResult<&str, u8> {
    let mark = |text, nag| value(nag, tag(text));
    let marks = alt((mark("!!", 3), mark("??", 4), mark("!?", 5), mark("?!", 6), mark("!", 1), mark("?", 2)));
    alt((preceded(char('$'), number), marks)).parse(input)
}

fn ignored(input: &str) -> IResult<&str, &str> {
    let is_dot = |character| matches!(character, '.' | '…');
    let bare_number = terminated(digit1, peek(not(satisfy(|next| !next.is_whitespace()))));
    let number = alt((terminated(digit1, take_while1(is_dot)), bare_number));
    alt((number, take_while1(is_dot), take_while1(|character| matches!(character, '+' | '#')))).parse(input)
}

pub(super) fn token(input: &str) -> IResult<&str, Token<'_>> {
    alt((
        comment.map(Token::Comment),
        action.map(Token::Action),
        points.map(|points| Token::Result(Some(points))),
        value(Token::Ignored, ignored),
        nag.map(Token::Nag),
        value(Token::StartVariation, char('(')),
        value(Token::EndVariation, char(')')),
        value(Token::Result(None), char('*')),
    ))
    .parse(input)
}

/// A command inside a comment, such as `[%clk 0:01:00]`: its name and its text.
pub(super) fn command(input: &str) -> IResult<&str, (&str, &str)> {
    let text = take_while(|character| !matches!(character, '[' | ']'));
    delimited(
        tag("[%"),
        (take_while1(|character: char| character.is_ascii_alphanumeric() || character == '_'), text),
        char(']'),
    )
    .parse(input)
}
