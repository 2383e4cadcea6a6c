//! The grammar of operations: each an opcode and its operands, between semicolons.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{take_till1, take_while};
use nom::character::complete::{char, none_of, one_of};
use nom::combinator::{not, opt};
use nom::multi::{many0, separated_list1};
use nom::sequence::{preceded, terminated};

use super::position::{blank, comment, is_turn, next_record};
use super::{DASHES, EpdError, MAX_PERFT_DEPTH, Parsed, QUOTES};
use crate::text::{joined, quoted};

/// But for those with a digit.
const STANDARD_OPCODES: &str = "acd acn acs am bm ce dm draw_accept draw_claim draw_offer draw_reject eco fmvn \
                                hmvc id nic noop pm pv rc resign sm tcgs tcri tcsi";

pub(super) fn is_standard_opcode(word: &str) -> bool {
    STANDARD_OPCODES.split(' ').any(|opcode| word.eq_ignore_ascii_case(opcode))
}

/// The comments `c0` to `c9`, and the names of variations, `v0` to `v9`.
pub(super) fn is_annotation(word: &str) -> bool {
    matches!(word.as_bytes(), [b'c' | b'C' | b'v' | b'V', b'0'..=b'9'])
}

/// `D1`, `D2` and so on, as perft suites have them.
pub(super) fn is_perft_opcode(word: &str) -> bool {
    matches!(word.as_bytes(), [b'd' | b'D', depth @ ..] if !depth.is_empty() && depth.iter().all(u8::is_ascii_digit))
}

#[derive(Debug, PartialEq)]
enum Kind {
    Symbol,
    String,
    UnclosedString,
}

#[derive(Debug)]
struct Token {
    text: String,
    kind: Kind,
}

/// Its opcode, and then its operands.
#[derive(Debug)]
pub(super) struct Operation(Vec<Token>);

/// A backslash keeps a quote from ending it.
fn string<'a>(opener: char, closers: &'static str) -> impl Parser<&'a str, Output = Token, Error = ()> {
    let character = preceded(char('\\'), one_of("\"\\")).or(preceded(not(one_of(closers)), none_of("\n")));
    preceded(char(opener), (many0(character), opt(one_of(closers)))).map(|(characters, closer)| Token {
        text: characters.into_iter().collect(),
        kind: if closer.is_some() { Kind::String } else { Kind::UnclosedString },
    })
}

fn symbol(input: &str) -> Parsed<'_, Token> {
    preceded(not(comment), take_till1(|character: char| character.is_whitespace() || matches!(character, ';' | '"')))
        .map(|word: &str| Token { text: word.trim_matches(QUOTES).replace(DASHES, "-"), kind: Kind::Symbol })
        .parse(input)
}

fn spaces(input: &str) -> Parsed<'_, &str> {
    take_while(|character: char| character.is_whitespace() && character != '\n').parse(input)
}

fn operation(input: &str) -> Parsed<'_, Option<Operation>> {
    let token = alt((string('"', "\""), string('“', "\"”"), symbol));
    let (rest, mut tokens) = preceded(spaces, many0(terminated(token, spaces))).parse(input)?;
    tokens.retain(|token| token.kind != Kind::Symbol || !token.text.is_empty());
    Ok((rest, (!tokens.is_empty()).then_some(Operation(tokens))))
}

/// All that follow a position: to the end of their line, and on each further line that begins with a `;`.
pub(super) fn operations(input: &str) -> Parsed<'_, Vec<Operation>> {
    let list = preceded((not(next_record), blank), separated_list1((blank, char(';')), operation));
    opt(list).map(|list| list.into_iter().flatten().flatten().collect()).parse(input)
}

impl Operation {
    pub fn opcode(&self) -> &str {
        &self.0[0].text
    }

    /// With spaces between them.
    pub fn operands(&self) -> String {
        joined(self.0[1..].iter().map(|token| &token.text), " ")
    }

    pub fn is_known(&self) -> bool {
        [is_standard_opcode, is_annotation, is_perft_opcode].iter().any(|is_kind| is_kind(self.opcode()))
    }

    /// The depth and the count, if it is a perft operation.
    pub fn perft_count(&self) -> Option<Result<(u8, u128), EpdError>> {
        let (opcode, count) = (Some(self.opcode()).filter(|opcode| is_perft_opcode(opcode))?, self.operands());
        let refuse = |cause: String| Err(EpdError::Syntax(format!("{} {cause}", quoted(opcode))));
        Some(match (opcode[1..].parse(), count.parse()) {
            (Ok(depth @ ..=MAX_PERFT_DEPTH), Ok(count)) => Ok((depth, count)),
            (Ok(..=MAX_PERFT_DEPTH), Err(_)) => refuse(format!("takes one whole number, not {}", quoted(&count))),
            _ => refuse(format!("is too deep: perft goes to depth {MAX_PERFT_DEPTH}")),
        })
    }

    /// Refuses what would be skipped though it was meant to count.
    pub fn check(&self) -> Result<(), EpdError> {
        let (tokens, refuse) = (&self.0, |cause: String| Err(EpdError::Syntax(cause)));
        if tokens.iter().any(|token| token.kind == Kind::UnclosedString) {
            return refuse("a quote is not closed".into());
        }
        if tokens[0].kind != Kind::Symbol || is_turn(self.opcode()) {
            return refuse(format!("{} is no operation, and must not follow a ';'", quoted(self.opcode())));
        }
        let begins_operation = |pair: &[Token]| {
            let is_count = is_perft_opcode(&pair[0].text) && pair[1].text.parse::<u128>().is_ok();
            let counts = ["bm", "am", "id"].iter().any(|opcode| pair[0].text.eq_ignore_ascii_case(opcode));
            pair[0].kind == Kind::Symbol && (counts || is_count)
        };
        let Some(place) = tokens[1..].windows(2).position(begins_operation) else { return Ok(()) };
        let lost = joined(tokens[1 + place..].iter().map(|token| &token.text), " ");
        refuse(format!("{} needs a ';' before it, or to be within quotes", quoted(&lost)))
    }
}
