//! Commands as text, for those who drive an engine.

use std::fmt::{self, Display, Formatter};

use serde_json::json;

use super::{Command, Dialect, Query, SetUp};
use crate::engine::Limits;
use crate::protocol::reply::list;

fn write_position(f: &mut Formatter<'_>, set_up: &SetUp) -> fmt::Result {
    f.write_str("position")?;
    set_up.variant.iter().try_for_each(|variant| write!(f, " variant {variant}"))?;
    match &set_up.fen {
        Some(fen) => write!(f, " fen {fen}")?,
        None => f.write_str(" startpos")?,
    }
    if set_up.actions.is_empty() { Ok(()) } else { list(f, " moves", &set_up.actions) }
}

fn write_limits(f: &mut Formatter<'_>, command: &str, limits: &Limits) -> fmt::Result {
    f.write_str(command)?;
    for (side, (clock, increment)) in (1..).zip(limits.clocks.iter().zip(limits.increments)) {
        clock.iter().try_for_each(|clock| write!(f, " p{side}time {}", clock.as_millis()))?;
        if !increment.is_zero() {
            write!(f, " p{side}inc {}", increment.as_millis())?;
        }
    }
    let amounts = [
        ("movestogo", limits.moves_to_go.map(u128::from)),
        ("depth", limits.depth.map(u128::from)),
        ("nodes", limits.nodes.map(u128::from)),
        ("mate", limits.mate.map(u128::from)),
        ("movetime", limits.movetime.map(|time| time.as_millis())),
    ];
    for (word, amount) in amounts {
        amount.iter().try_for_each(|amount| write!(f, " {word} {amount}"))?;
    }
    for (word, is_set) in [(" infinite", limits.infinite), (" ponder", limits.ponder)] {
        f.write_str(if is_set { word } else { "" })?;
    }
    if limits.search_moves.is_empty() { Ok(()) } else { list(f, " searchmoves", &limits.search_moves) }
}

/// The line that [`Command::parse`] reads as this command, but for a `go`'s notices.
impl Display for Command {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let word = match self {
            Self::Handshake(Dialect::Uci) => "uci",
            Self::Handshake(Dialect::Ugi) => "ugi",
            Self::Reset(Dialect::Uci) => "ucinewgame",
            Self::Reset(Dialect::Ugi) => "uginewgame",
            Self::IsReady => "isready",
            Self::Status => "status",
            Self::Legal => "legal",
            Self::LegalTurns => "legal turns",
            Self::Diagram => "d",
            Self::Eval => "eval",
            Self::Help => "help",
            Self::Debug(true) => "debug on",
            Self::Debug(false) => "debug off",
            Self::Stop => "stop",
            Self::PonderHit => "ponderhit",
            Self::Quit => "quit",
            Self::SetOption { name, value: None } => return write!(f, "setoption name {name}"),
            Self::SetOption { name, value } => return list(f, &format!("setoption name {name} value"), value),
            Self::NewGame(variant) => return list(f, "newgame", variant),
            Self::Position(set_up) => return write_position(f, set_up),
            Self::Read(text) => return write!(f, "read {}", json!(text)),
            Self::ReadGames(text) => return write!(f, "readgames {}", json!(text)),
            Self::ReadSuite(text) => return write!(f, "readsuite {}", json!(text)),
            Self::ReadDraft(text) => return write!(f, "readdraft {}", json!(text)),
            Self::WriteGame(text) => return write!(f, "writegame {}", json!(text)),
            Self::Part(text) => return write!(f, "part {}", json!(text)),
            Self::Define { toml, is_recorded } => {
                return write!(f, "define {}{}", if *is_recorded { "recorded " } else { "" }, json!(toml));
            }
            Self::Act(actions) => return list(f, "act", actions),
            Self::Move(actions) => return list(f, "move", actions),
            Self::Turn(actions) => return list(f, "turn", actions),
            Self::Relocate(actions) => return list(f, "relocate", actions),
            Self::UndoTurns(count) => return write!(f, "undo {count}"),
            Self::UndoActions(count) => return write!(f, "undo action {count}"),
            Self::Query(Query::Turn(side)) => return write!(f, "query p{side}turn"),
            Self::Query(query) => {
                return list(f, "query", Query::WORDS.iter().filter(|(known, _)| known == query).map(|(_, word)| word));
            }
            Self::Go { limits, .. } => return write_limits(f, "go", limits),
            Self::Review { limits, scope } => {
                write_limits(f, &format!("review from {}", scope.from), limits)?;
                return if scope.except.is_empty() { Ok(()) } else { list(f, " except", &scope.except) };
            }
            Self::Perft { depth, .. } => return write!(f, "go perft {depth}"),
        };
        f.write_str(word)
    }
}
