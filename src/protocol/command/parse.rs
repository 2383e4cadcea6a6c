//! The grammar of commands.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{map_opt, opt, rest, success, value, verify};
use nom::sequence::preceded;

use super::words::{
    ParseFailure, Parsed, fail, keyword, listed, numbered_side, required, saturated, whole_number, word, words_until,
};
use super::{Command, Dialect, Query, SetUp};
use crate::protocol::options::is_variant_option;
use crate::protocol::{ErrorCode, Failure};
use crate::rules::Action;
use crate::rules::notation::actions;
use crate::text::{joined, quoted};

/// The line as far as its comment. A `#` in an option's value or in a JSON string is part of it.
fn without_comment(line: &str) -> &str {
    let before = words_until(|word| word.starts_with('#')).parse(line).map_or(line, |(_, before)| before);
    let has_value = || before.split_whitespace().any(|word| word.eq_ignore_ascii_case("value"));
    let takes_text = alt((text_command, keyword("part"), keyword("define"))).parse(before).is_ok();
    if takes_text || keyword("setoption").parse(before).is_ok() && has_value() { line } else { before }
}

fn action_list(input: &str) -> Parsed<'_, Vec<Action>> {
    Ok(("", actions(input).map_err(fail)?))
}

fn some_actions<'a>(command: &str, input: &'a str) -> Parsed<'a, Vec<Action>> {
    required(command, "an action such as c3e3", verify(action_list, |list: &[Action]| !list.is_empty())).parse(input)
}

fn option_name(input: &str) -> Parsed<'_, String> {
    let name = verify(words_until(|word| word.eq_ignore_ascii_case("value")), |name: &str| !name.is_empty());
    preceded(required("setoption", "'name'", keyword("name")), required("name", "an option's name", name))
        .map(|name| joined(name.split_whitespace(), " "))
        .parse(input)
}

fn set_option(input: &str) -> Parsed<'_, Command> {
    let value = preceded(keyword("value"), rest).map(|value: &str| value.trim().to_owned());
    (option_name, opt(value)).map(|(name, value)| Command::SetOption { name, value }).parse(input)
}

fn position(input: &str) -> Parsed<'_, Command> {
    let variant = preceded(keyword("variant"), required("variant", "a name", word)).map(str::to_owned);
    let fields = verify(words_until(|word| word.eq_ignore_ascii_case("moves")), |fields: &str| !fields.is_empty());
    let fen = preceded(keyword("fen"), required("fen", "a FEN", fields)).map(|fen| Some(fen.to_owned()));
    let start = required("position", "'startpos' or 'fen'", alt((value(None, keyword("startpos")), fen)));
    (opt(variant), start, opt(preceded(keyword("moves"), action_list)))
        .map(|(variant, fen, actions)| Command::Position(SetUp { variant, fen, actions: actions.unwrap_or_default() }))
        .parse(input)
}

/// One JSON string, or else the rest of the line as it is.
fn text(command: fn(String) -> Command, input: &str) -> Parsed<'_, Command> {
    Ok(("", command(serde_json::from_str(input).unwrap_or_else(|_| input.to_owned()))))
}

fn json_string(input: &str) -> Parsed<'_, String> {
    map_opt(rest, |json| serde_json::from_str(json).ok()).parse(input)
}

/// The name of a command that takes the text of earlier `part`s.
fn text_command(input: &str) -> Parsed<'_, &str> {
    alt((keyword("read"), keyword("readgames"), keyword("readsuite"), keyword("readdraft"), keyword("writegame")))
        .parse(input)
}

fn define(input: &str) -> Parsed<'_, Command> {
    (opt(keyword("recorded")), required("define", "a variant file as one JSON string", json_string))
        .map(|(recorded, toml)| Command::Define { toml, is_recorded: recorded.is_some() })
        .parse(input)
}

fn new_game(input: &str) -> Parsed<'_, Command> {
    opt(word).map(|variant| Command::NewGame(variant.map(str::to_owned))).parse(input)
}

fn undo(input: &str) -> Parsed<'_, Command> {
    let (input, action) = opt(keyword("action").or(keyword("actions"))).parse(input)?;
    let (input, count) =
        if word(input).is_ok() { required("undo", "a whole number", whole_number).parse(input)? } else { (input, 1) };
    let count = saturated(count, usize::MAX);
    Ok((input, if action.is_some() { Command::UndoActions(count) } else { Command::UndoTurns(count) }))
}

fn query(input: &str) -> Parsed<'_, Command> {
    const WHAT: &str = "p1turn to p6turn, gameover, result, reason, player, side, fen, variant(s), game, board, definition, builtin or value(s)";
    let turn = map_opt(word, |word| numbered_side(word, "turn")).map(Query::Turn);
    required("query", WHAT, listed(&Query::WORDS).or(turn)).map(Command::Query).parse(input)
}

fn command(input: &str) -> Parsed<'_, Command> {
    let (input, name) = word(input)?;
    let plain = match name.to_ascii_lowercase().as_str() {
        "uci" => Command::Handshake(Dialect::Uci),
        "ugi" => Command::Handshake(Dialect::Ugi),
        "ucinewgame" => Command::Reset(Dialect::Uci),
        "uginewgame" => Command::Reset(Dialect::Ugi),
        "status" => Command::Status,
        "d" => Command::Diagram,
        "eval" => Command::Eval,
        "help" => Command::Help,
        // UCI has these four act whatever follows them.
        "isready" => return Ok(("", Command::IsReady)),
        "stop" => return Ok(("", Command::Stop)),
        "ponderhit" => return Ok(("", Command::PonderHit)),
        "quit" => return Ok(("", Command::Quit)),
        "legal" => return value(Command::LegalTurns, keyword("turns")).or(success(Command::Legal)).parse(input),
        "read" => return text(Command::Read, input),
        "readgames" => return text(Command::ReadGames, input),
        "readsuite" => return text(Command::ReadSuite, input),
        "readdraft" => return text(Command::ReadDraft, input),
        "writegame" => return text(Command::WriteGame, input),
        "part" => return required("part", "one JSON string", json_string).map(Command::Part).parse(input),
        "define" => return define(input),
        "act" => return some_actions("act", input).map(|(rest, list)| (rest, Command::Act(list))),
        "setoption" => return set_option(input),
        "position" => return position(input),
        "newgame" => return new_game(input),
        "new" => return preceded(required("new", "'game'", keyword("game")), new_game).parse(input),
        "move" => return some_actions("move", input).map(|(rest, list)| (rest, Command::Move(list))),
        "turn" => return some_actions("turn", input).map(|(rest, list)| (rest, Command::Turn(list))),
        "relocate" => return some_actions("relocate", input).map(|(rest, list)| (rest, Command::Relocate(list))),
        "undo" => return undo(input),
        "query" => return query(input),
        "debug" => {
            return required("debug", "'on' or 'off'", listed(&[(true, "on"), (false, "off")]))
                .map(Command::Debug)
                .parse(input);
        }
        "review" => return super::go::review(input),
        "go" => return super::go::go(input),
        _ => {
            return Err(fail(
                ErrorCode::UnknownCommand.because(format!("{} is no command; 'help' lists them", quoted(name))),
            ));
        }
    };
    Ok((input, plain))
}

impl Command {
    /// The command on `line`, or `None` if the line is blank or only a comment.
    ///
    /// ```
    /// use nebuta::protocol::{Command, ErrorCode};
    ///
    /// assert_eq!(Command::parse("UNDO 2 # both turns"), Ok(Some(Command::UndoTurns(2))));
    /// assert_eq!(Command::parse("undo two").unwrap_err().code, ErrorCode::Syntax);
    /// ```
    pub fn parse(line: &str) -> Result<Option<Self>, Failure> {
        match command(without_comment(line)) {
            Ok((rest, command)) => match word(rest) {
                Ok((_, extra)) => Err(ErrorCode::Syntax.because(format!("{} is a word too many", quoted(extra)))),
                Err(_) => Ok(Some(command)),
            },
            Err(nom::Err::Failure(ParseFailure(Some(failure)))) => Err(failure),
            Err(_) => Ok(None),
        }
    }
}

/// Which command a line is, or was meant to be. Some failures have more consequences than their `error`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::protocol) enum CommandKind {
    Position,
    SetVariant,
    Go,
    /// `go perft` and `review`, which run as a search does and have no `bestmove`.
    PerftOrReview,
    Part,
    /// It uses up the parts that came before it.
    TakesParts,
    Other,
}

impl CommandKind {
    /// Judged from the first words, so that it also works for a line that cannot be parsed.
    pub fn of(line: &str) -> Self {
        let line = without_comment(line);
        let new_game = keyword("newgame").or(preceded(keyword("new"), keyword("game")));
        let variant_option = preceded(keyword("setoption"), verify(option_name, |name: &str| is_variant_option(name)));
        let perft = (keyword("go"), words_until(|word| word.eq_ignore_ascii_case("perft")), word);
        alt((
            value(Self::Position, keyword("position")),
            value(Self::SetVariant, (new_game, word)),
            value(Self::SetVariant, variant_option),
            value(Self::PerftOrReview, perft),
            value(Self::PerftOrReview, keyword("review")),
            value(Self::Go, keyword("go")),
            value(Self::Part, keyword("part")),
            value(Self::TakesParts, text_command),
        ))
        .parse(line)
        .map_or(Self::Other, |(_, kind)| kind)
    }
}
