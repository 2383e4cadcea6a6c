//! Parsers for the words of a line.

use nom::bytes::complete::{take_till1, take_while};
use nom::combinator::{all_consuming, map_opt, recognize, verify};
use nom::error::{ErrorKind, ParseError};
use nom::multi::many0_count;
use nom::number::complete::recognize_float;
use nom::sequence::preceded;
use nom::{IResult, Parser};

use crate::protocol::{ErrorCode, Failure};
use crate::rules::Side;
use crate::text::quoted;

/// A parser that merely does not match has no failure; one that is sure of a mistake has.
pub(in crate::protocol) struct ParseFailure(pub Option<Failure>);

impl ParseError<&str> for ParseFailure {
    fn from_error_kind(_: &str, _: ErrorKind) -> Self {
        Self(None)
    }

    fn append(_: &str, _: ErrorKind, other: Self) -> Self {
        other
    }
}

pub(in crate::protocol) type Parsed<'a, T> = IResult<&'a str, T, ParseFailure>;

pub(super) fn fail(failure: impl Into<Failure>) -> nom::Err<ParseFailure> {
    nom::Err::Failure(ParseFailure(Some(failure.into())))
}

pub(in crate::protocol) fn word(input: &str) -> Parsed<'_, &str> {
    preceded(take_while(char::is_whitespace), take_till1(char::is_whitespace)).parse(input)
}

pub(in crate::protocol) fn keyword<'a>(
    name: &'static str,
) -> impl Parser<&'a str, Output = &'a str, Error = ParseFailure> {
    verify(word, move |word: &str| word.eq_ignore_ascii_case(name))
}

/// The value that `table` pairs with the next word.
pub(in crate::protocol) fn listed<'a, T: Copy>(
    table: &'static [(T, &str)],
) -> impl Parser<&'a str, Output = T, Error = ParseFailure> {
    map_opt(word, move |word| table.iter().find(|(_, name)| name.eq_ignore_ascii_case(word)).map(|&(value, _)| value))
}

/// The words before the first for which `is_end` holds; perhaps none.
pub(in crate::protocol) fn words_until<'a>(
    is_end: impl Fn(&str) -> bool,
) -> impl Parser<&'a str, Output = &'a str, Error = ParseFailure> {
    recognize(many0_count(verify(word, move |word: &str| !is_end(word)))).map(str::trim)
}

/// Makes a mismatch of `parser` a syntax error that says what `command` takes there.
pub(super) fn required<'a, T>(
    command: &str,
    what: &str,
    mut parser: impl Parser<&'a str, Output = T, Error = ParseFailure>,
) -> impl Parser<&'a str, Output = T, Error = ParseFailure> {
    move |input: &'a str| match parser.parse(input) {
        Err(nom::Err::Error(_)) => Err(fail(ErrorCode::Syntax.because(match word(input) {
            Ok((_, found)) => format!("'{command}' takes {what}, not {}", quoted(found)),
            Err(_) => format!("'{command}' needs {what}"),
        }))),
        parsed => parsed,
    }
}

/// The side in a word such as `p2time`, whose `suffix` is `time`.
pub(super) fn numbered_side(word: &str, suffix: &str) -> Option<Side> {
    match word.as_bytes() {
        [b'p' | b'P', digit @ b'1'..=b'9', rest @ ..] if rest.eq_ignore_ascii_case(suffix.as_bytes()) => {
            Side::from_index(usize::from(digit - b'1'))
        }
        _ => None,
    }
}

/// Digits alone. A huge number saturates.
pub(super) fn whole_number(input: &str) -> Parsed<'_, u64> {
    verify(word, |word: &str| word.bytes().all(|byte| byte.is_ascii_digit()))
        .map(|digits: &str| digits.parse().unwrap_or(u64::MAX))
        .parse(input)
}

/// Any decimal number: rounded down, at least zero, and saturated.
pub(super) fn amount(input: &str) -> Parsed<'_, u64> {
    let decimal = |word: &str| all_consuming(recognize_float::<_, ()>).parse(word).ok()?.1.parse::<f64>().ok();
    whole_number.or(map_opt(word, decimal).map(|number| number as u64)).parse(input)
}

pub(super) fn saturated<T: TryFrom<u64>>(number: u64, most: T) -> T {
    T::try_from(number).unwrap_or(most)
}
