//! Replies as text. Turns are written with the caller's formatter, so that `{:#}` reaches them.

use std::fmt::{self, Display, Formatter};

use serde_json::{Value, json};

use super::json::{draft_fields, entry_fields};
use super::{HELP, Message, Reply, Response, Status, reason_word, result_word};
use crate::engine::{Chances, Info, TurnReview};
use crate::protocol::{Dialect, NoticeCode};
use crate::rules::Variant;
use crate::text::joined;

/// `head`, then each item after a space.
pub(in crate::protocol) fn list<T: Display>(
    f: &mut Formatter<'_>,
    head: &str,
    items: impl IntoIterator<Item = T>,
) -> fmt::Result {
    f.write_str(head)?;
    items.into_iter().try_for_each(|item| f.write_str(" ").and_then(|()| item.fmt(f)))
}

impl Display for Status {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { variant, player, side, outcome, fen, .. } = self;
        let (phase, result, reason) = (self.phase(), result_word(*outcome), reason_word(*outcome));
        write!(
            f,
            "status variant {variant} player {player} side {side} phase {phase} result {result} reason {reason} last "
        )?;
        match &self.last {
            Some(turn) => turn.fmt(f)?,
            None => f.write_str("-")?,
        }
        write!(f, " fen {fen} ")?;
        list(f, "legal", &self.legal)
    }
}

impl Display for Response {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Scalar(Value::String(text)) => f.write_str(text),
            Self::Scalar(other) => write!(f, "{other}"),
            Self::Names(names) => f.write_str(&names.join(" ")),
            Self::Game { variant, fen, turns } => list(f, &format!("variant {variant} fen {fen} moves"), turns),
            Self::Board(board) => write!(f, "{}", json!(board)),
            Self::Definition(Some(variant)) => write!(f, "{}", json!(variant.to_toml())),
            Self::Definition(None) => f.write_str("none"),
            Self::Value(Some(value)) => value.fmt(f),
            Self::Value(None) => f.write_str("unknown"),
            Self::Values(values) if values.is_empty() => f.write_str("none"),
            Self::Values(values) => values.iter().enumerate().try_for_each(|(place, (action, value))| {
                f.write_str(if place == 0 { "" } else { " " })?;
                action.fmt(f)?;
                write!(f, " {value}")
            }),
        }
    }
}

fn write_info(
    f: &mut Formatter<'_>,
    line: Option<&Info>,
    wdl: Option<[u16; 3]>,
    chances: Option<Chances>,
) -> fmt::Result {
    match line {
        Some(Info { depth, seldepth, multipv, score, .. }) => {
            write!(f, "info depth {depth} seldepth {seldepth} multipv {multipv} score {score}")?;
        }
        None => f.write_str("info depth 0 score cp 0")?,
    }
    wdl.iter().try_for_each(|wdl| list(f, " wdl", wdl))?;
    chances.iter().try_for_each(|chances| list(f, " chances", chances.wins()))?;
    let Some(info) = line else { return Ok(()) };
    write!(f, " nodes {} nps {} hashfull {}", info.nodes, info.nps(), info.hashfull)?;
    info.tbhits.iter().try_for_each(|hits| write!(f, " tbhits {hits}"))?;
    list(f, &format!(" time {} pv", info.time.as_millis()), &info.pv)
}

fn write_review(f: &mut Formatter<'_>, turn: &TurnReview) -> fmt::Result {
    list(f, &format!("review turn {} player {} played", turn.number, turn.player), [&turn.played])?;
    list(f, " best", [&turn.best])?;
    list(f, " chances", turn.chances.wins())?;
    write!(f, " loss {} label {}", turn.loss, turn.label.map_or("none".into(), |label| label.to_string()))
}

impl Display for Message {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.is_compact { write!(f, "{:#}", self.reply) } else { write!(f, "{}", self.reply) }
    }
}

impl Display for Reply {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => write!(f, "id name {name}"),
            Self::Author(author) => write!(f, "id author {author}"),
            Self::Option(declaration) => declaration.fmt(f),
            Self::HandshakeOk(Dialect::Uci) => f.write_str("uciok"),
            Self::HandshakeOk(Dialect::Ugi) => f.write_str("ugiok"),
            Self::ReadyOk => f.write_str("readyok"),
            Self::Status(status) => status.fmt(f),
            Self::Legal(actions) => list(f, "legal", actions),
            Self::Diagram { lines, fen } => write!(f, "{}\n{fen}", lines.join("\n")),
            Self::Eval(scores) => list(f, "eval", scores),
            Self::Help => f.write_str(&joined(HELP.map(|(form, effect)| format!("{form:27} - {effect}")), "\n")),
            Self::Response(response) => list(f, "response", [response]),
            Self::Info { line, wdl, chances } => write_info(f, line.as_ref(), *wdl, *chances),
            Self::Notice(notice) => write!(f, "info string {notice}"),
            Self::BestMove { turn: None, .. } => f.write_str("bestmove (none)"),
            Self::BestMove { turn, ponder } => {
                list(f, "bestmove", turn)?;
                if ponder.is_some() { list(f, " ponder", ponder) } else { Ok(()) }
            }
            Self::Perft { counts, total } => {
                for (action, count) in counts {
                    action.fmt(f)?;
                    writeln!(f, ": {count}")?;
                }
                match total {
                    Some(total) => write!(f, "\nNodes searched: {total}"),
                    None => write!(f, "\n{}", Self::Notice(NoticeCode::Stopped.about("perft", "was stopped"))),
                }
            }
            Self::Error(failure) => write!(f, "error {failure}"),
            Self::Turn(turn) => list(f, "turn", [turn]),
            Self::TurnCount(Some(count)) => write!(f, "turns {count}"),
            Self::TurnCount(None) => f.write_str("turns stopped"),
            Self::TurnReview(turn) => write_review(f, turn),
            Self::Accuracy(review) => {
                let word = |percent: Option<f64>| percent.map_or("-".into(), |percent| format!("{percent:.1}"));
                list(f, "review accuracy", review.accuracy().into_iter().map(word))
            }
            Self::Reading(reading) => {
                let names = joined(reading.variants.iter().map(Variant::name), ",");
                list(f, &format!("reading variants {names} fen {} moves", reading.fen), &reading.turns)
            }
            Self::Entry(entry) => write!(f, "entry {}", entry_fields(entry)),
            Self::EntryCount(Some(count)) => write!(f, "entries {count}"),
            Self::EntryCount(None) => f.write_str("entries stopped"),
            Self::Draft(draft) => write!(f, "draft {}", draft_fields(draft)),
            Self::Pgn(text) => write!(f, "pgn {}", json!(text)),
        }
    }
}
