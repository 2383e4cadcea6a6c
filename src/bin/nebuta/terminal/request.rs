//! What a person can type.

use std::path::PathBuf;

use nebuta::protocol::{Command, ErrorCode, SetUp};
use nebuta::rules::{Cell, Turn};

use crate::printing::printable;

/// Each with its argument and its effect.
pub const COMMANDS: [(&str, &str, &str); 10] = [
    ("hint", "", "ask the engine, at full strength"),
    ("undo", "", "take back your last turn, and the engine's since"),
    ("review", "", "find the mistakes in the game so far"),
    ("legal", "", "list what you may do"),
    ("board", "", "draw the board again"),
    ("save", "[FILE]", "write the game as PGN"),
    ("load", "[FILE]", "go on from a saved game; or paste a position here"),
    ("new", "[VARIANT]", "start again"),
    ("help", "", "show this"),
    ("quit", "", "leave, and print the game; so do Ctrl-D and Ctrl-C"),
];

pub enum Request {
    Nothing,
    Play(Turn),
    Cell(Cell),
    Hint,
    Undo,
    Review,
    Legal,
    Board,
    Save(Option<PathBuf>),
    Load(Option<PathBuf>),
    SetUp(SetUp),
    Help,
    Quit,
}

/// A name may be quoted or escaped as for a shell, which is what Tab and dragging a file produce.
fn path(text: &str) -> Option<PathBuf> {
    let unquoted = ['"', '\''].iter().find_map(|&quote| text.strip_prefix(quote)?.strip_suffix(quote));
    let name = match unquoted {
        Some(name) => name.into(),
        None => rustyline::completion::unescape(text, cfg!(unix).then_some('\\')),
    };
    let in_home = name.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    in_home.or_else(|| (!name.is_empty()).then(|| name.as_ref().into()))
}

fn misspelt(line: &str, word: &str) -> String {
    let names = COMMANDS.iter().map(|&(name, ..)| name).chain(["done", "pass"]);
    let near = names
        .map(|name| (strsim::osa_distance(word, name), name))
        .min()
        .filter(|&(distance, _)| distance <= word.len() / 3 && word.chars().all(char::is_alphabetic));
    match near {
        Some((0, name)) => format!("'{name}' takes nothing after it."),
        Some((_, name)) => format!("'{}' is no command. Did you mean '{name}'?", printable(word)),
        None => format!("'{}' is no move or command.", printable(line)),
    }
}

fn without_comment(line: &str) -> &str {
    let starts_word = |&(place, _): &(usize, &str)| line[..place].chars().next_back().is_none_or(char::is_whitespace);
    line[..line.match_indices('#').find(starts_word).map_or(line.len(), |(place, _)| place)].trim()
}

fn new_game(line: &str, rest: &str) -> Result<SetUp, String> {
    let command = Command::parse(line).or_else(|_| Command::parse(&format!("newgame {rest}")));
    let mut set_up = SetUp::default();
    if let Some(Command::NewGame(variant)) = command.map_err(|failure| format!("{}.", failure.message))? {
        set_up.variant = variant;
    }
    Ok(set_up)
}

fn pasted_game(line: &str, word: &str) -> Result<SetUp, String> {
    match SetUp::read(line) {
        Ok(Some(set_up)) => Ok(set_up),
        Err(failure) if failure.code != ErrorCode::NoGame => Err(format!("{}.", failure.message)),
        _ => Err(misspelt(without_comment(line), word)),
    }
}

impl Request {
    /// The error is for the person who typed it.
    pub fn parse(typed: &str) -> Result<Self, String> {
        let line = without_comment(typed);
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let (word, rest) = (word.to_lowercase(), rest.trim());
        Ok(match (word.as_str(), rest) {
            ("", _) => Self::Nothing,
            ("hint", "") => Self::Hint,
            ("undo", "") => Self::Undo,
            ("review", "") => Self::Review,
            ("legal" | "moves", "") => Self::Legal,
            ("board" | "d", "") => Self::Board,
            ("help" | "?", _) => Self::Help,
            ("quit" | "exit" | "q", "") => Self::Quit,
            ("save", file) => Self::Save(path(file)),
            ("load", file) => Self::Load(path(file)),
            ("new" | "newgame", _) => Self::SetUp(new_game(line, rest)?),
            _ => {
                let actions = if matches!(&*word, "move" | "turn" | "relocate") { rest } else { line };
                let turn = actions.parse().ok().filter(|turn: &Turn| !turn.is_empty());
                match turn.map(Self::Play).or(actions.parse().ok().map(Self::Cell)) {
                    Some(request) => request,
                    None => Self::SetUp(pasted_game(typed, &word)?),
                }
            }
        })
    }
}
