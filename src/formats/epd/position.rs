//! The grammar of a position, and where it ends.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{take_till, take_till1, take_while, take_while1};
use nom::character::complete::{char, digit1, one_of, satisfy};
use nom::combinator::{eof, map_opt, not, opt, peek, recognize, value, verify};
use nom::multi::{many_m_n, many0, many0_count, many1};
use nom::sequence::{preceded, terminated};

use super::operations::{is_annotation, is_perft_opcode, is_standard_opcode};
use super::{DASHES, EpdError, Parsed, QUOTES, SetUp, no_position};
use crate::rules::notation::actions;
use crate::rules::{Cell, NotationError};
use crate::text::quoted;

fn is_space(character: char) -> bool {
    character.is_whitespace() || QUOTES.contains(&character)
}

fn is_any(word: &str, keywords: &[&str]) -> bool {
    keywords.iter().any(|keyword| word.eq_ignore_ascii_case(keyword))
}

/// Whether `word` belongs to a list of turns.
pub(super) fn is_turn(word: &str) -> bool {
    is_any(word, &["move", "moves"]) || actions(word).is_ok_and(|actions| !actions.is_empty())
}

pub(super) fn comment(input: &str) -> Parsed<'_, &str> {
    preceded(char('#'), take_till(|character| character == '\n')).parse(input)
}

/// All that means nothing between two words.
pub(super) fn blank(input: &str) -> Parsed<'_, &str> {
    let end_of_word = peek(eof.or(recognize(satisfy(|character| is_space(character) || character == ';'))));
    let turn_number = recognize((digit1, take_while1(|character| character == '.'), end_of_word));
    recognize(many0_count(alt((take_while1(is_space), comment, turn_number)))).parse(input)
}

/// A list is one word, even if it has spaces around its commas and slashes.
fn word(input: &str) -> Parsed<'_, String> {
    let joint = preceded(blank, terminated(recognize(one_of(",/")), blank));
    let item = take_till1(|character| is_space(character) || matches!(character, ',' | '/' | ';'));
    preceded(blank, many1(item.or(joint))).map(|parts| parts.concat().replace(DASHES, "-")).parse(input)
}

fn keyword<'a>(keywords: &'static [&str]) -> impl Parser<&'a str, Output = (), Error = ()> {
    value((), verify(word, |word: &str| is_any(word, keywords)))
}

/// Any word at all can name a variant, even one that looks like a turn's number.
fn variant_name(input: &str) -> Parsed<'_, String> {
    let name = take_till1(|character: char| character.is_whitespace() || character == ';');
    preceded(many0_count(take_while1(is_space).or(comment)), name)
        .map(|name| name.trim_matches(QUOTES).into())
        .parse(input)
}

/// A `position` command anywhere, as at the end of the output of `nebuta play`, or a line that begins as a position.
pub(super) fn next_record(input: &str) -> Parsed<'_, ()> {
    let command = (keyword(&["position"]), keyword(&["variant", "startpos", "fen"]));
    let is_start = |word: &str| word.contains('/') || is_any(word, &["position", "variant", "startpos", "fen"]);
    let new_line = (verify(blank, |gap: &str| gap.contains('\n')), verify(word, is_start));
    value((), command).or(value((), new_line)).parse(input)
}

/// EPD has no `;` before the first opcode. Some opcodes look like cells, and their operand tells them apart.
fn known_opcode(input: &str) -> Parsed<'_, ()> {
    let number = verify(word, |word: &str| word.parse::<u128>().is_ok());
    alt((
        value((), verify(word, is_standard_opcode)),
        value((), (verify(word, is_annotation), take_while(char::is_whitespace), one_of("\"“"))),
        value((), (verify(word, is_perft_opcode), number)),
    ))
    .parse(input)
}

fn is_name(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_alphabetic())
        && word.chars().all(|character| character.is_ascii_alphanumeric() || character == '_')
}

/// EPD asks for a capital in an opcode of one's own. A mistyped turn must not pass for one, or it would be skipped.
fn is_private_opcode(word: &str) -> bool {
    is_name(word) && word.starts_with(char::is_uppercase) && word.len() > 1 && !word.contains(char::is_numeric)
}

fn position_word(input: &str) -> Parsed<'_, String> {
    // Nearly all words of a long game are turns, which need no looking ahead.
    let turn = verify(word, |word: &str| actions(word).is_ok());
    turn.or(preceded(not(alt((next_record, known_opcode, keyword(&["moves"])))), word)).parse(input)
}

/// The words up to the operations. An unknown word begins those if it `may_be_opcode` and a `;` follows on its line.
fn words<'a>(may_be_opcode: fn(&str) -> bool) -> impl Parser<&'a str, Output = Vec<String>, Error = ()> {
    let candidate = move |input| {
        let name = verify(word, |word: &str| may_be_opcode(word) && !is_turn(word));
        // An action can be two words, as in `c3 e3`.
        let is_no_action = |(name, next): &(String, Option<String>)| {
            actions(&format!("{name} {}", next.as_deref().unwrap_or(""))).is_err()
        };
        verify((name, peek(opt(word))), is_no_action).parse(input)
    };
    let opcode = peek((candidate, take_till(|character| matches!(character, ';' | '\n')), char(';')));
    let others = value(Vec::new(), opcode).or(many0(position_word));
    (many0(preceded(not(candidate), position_word)), others).map(|(first, others)| [first, others].concat())
}

/// What stands between the variant and `moves`.
enum Start {
    /// `startpos`, with the first word that follows it by mistake.
    Initial(Option<String>),
    Fen(Vec<String>),
    /// Perhaps none.
    Turns(Vec<String>),
}

fn start(input: &str) -> Parsed<'_, Start> {
    let pieces = || verify(word, |word: &str| word.contains('/'));
    let first_field = preceded(keyword(&["fen"]), opt(pieces().or(position_word))).or(pieces().map(Some));
    // With its count, the cell of one jumped piece can look like a perft operation: `d2 17`.
    let third_field = verify(word, |word: &str| word.parse::<Cell>().is_ok()).or(position_word);
    // A FEN's counts may be left out, so an unknown opcode can follow its third field.
    let fen = (first_field, opt(position_word), opt(third_field), words(is_name))
        .map(|(first, player, third, counts)| [first, player, third].into_iter().flatten().chain(counts).collect());
    // An opcode cannot stand in place of the position.
    let first_turn = opt(preceded(not(next_record.or(keyword(&["moves"]))), word));
    alt((
        preceded(keyword(&["startpos"]), words(is_name)).map(|extra| Start::Initial(extra.into_iter().next())),
        fen.map(Start::Fen),
        (first_turn, words(is_private_opcode))
            .map(|(first, rest)| Start::Turns(first.into_iter().chain(rest).collect())),
    ))
    .parse(input)
}

/// Text that does not begin as a position does. It reaches as far as something that does.
fn prose(input: &str) -> Parsed<'_, EpdError> {
    const KEYWORDS: [&str; 6] = ["position", "response", "variant", "startpos", "fen", "moves"];
    // One action can be three words, as in `c3 - e3`.
    let mistake = map_opt(many_m_n(1, 3, word), |words| match actions(&words.join(" ")) {
        _ if words[0].contains('/') || is_any(&words[0], &KEYWORDS) => None,
        Err(error @ NotationError::Action { place: 1, .. }) => Some(error),
        _ => None,
    });
    let rest = many0_count(preceded(not(next_record.or(keyword(&["variant"]))), word));
    terminated(peek(mistake), (word, rest))
        .map(|error| EpdError::NoGame(format!("it has no 'position' command or FEN, and {error}")))
        .parse(input)
}

/// All the parts of a position, each of which may be missing.
struct Parts {
    is_command: bool,
    /// `Some(None)` is the keyword without a name.
    variant: Option<Option<String>>,
    start: Start,
    moves: Option<Vec<String>>,
}

impl Parts {
    fn set_up(self) -> Result<SetUp, EpdError> {
        let refuse = |cause: &str| Err(EpdError::Syntax(cause.into()));
        let has_keyword = self.variant.is_some() || self.moves.is_some();
        let (fen, turns) = match self.start {
            _ if self.variant == Some(None) => return refuse("'variant' needs a name"),
            Start::Initial(Some(extra)) => return refuse(&format!("{} is a word too many", quoted(&extra))),
            Start::Fen(fields) if fields.is_empty() => return refuse("'fen' needs a FEN"),
            Start::Turns(turns) if !has_keyword && turns.concat().trim_matches(',').is_empty() => {
                return if self.is_command {
                    refuse("'position' needs 'startpos' or 'fen'")
                } else {
                    Err(no_position())
                };
            }
            Start::Initial(None) => (None, Vec::new()),
            Start::Fen(fields) => (Some(fields.join(" ")), Vec::new()),
            Start::Turns(turns) => (None, turns),
        };
        match actions(&[turns, self.moves.unwrap_or_default()].concat().join(" ")) {
            Ok(actions) => Ok(SetUp { variant: self.variant.flatten(), fen, actions }),
            Err(error) => refuse(&error.to_string()),
        }
    }
}

/// It reads to the end of a position that has a mistake too, so that the operations and later records are found.
pub(super) fn position(input: &str) -> Parsed<'_, Result<SetUp, EpdError>> {
    let variant = preceded(keyword(&["variant"]), opt(variant_name));
    let moves = preceded(keyword(&["moves"]), words(is_private_opcode));
    let parts = (opt(keyword(&["position", "response"])), opt(variant), start, opt(moves))
        .map(|(command, variant, start, moves)| Parts { is_command: command.is_some(), variant, start, moves });
    let introduction = terminated(prose, peek(keyword(&["variant"])));
    preceded(opt(introduction), prose.map(Err).or(parts.map(Parts::set_up))).parse(input)
}
