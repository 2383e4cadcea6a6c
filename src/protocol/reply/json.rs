//! Replies as JSON objects.

use std::fmt::Display;

use serde_json::{Map, Value, json};

use super::{HELP, Message, Reply, Response, Status, reason_word, result_word};
use crate::engine::{Info, Score};
use crate::protocol::{Dialect, Failure, Notice};
use crate::rules::{PieceKind, Player, Team, Variant};

/// Writes actions and turns as strings, compact or not.
#[derive(Clone, Copy)]
struct MoveFormat {
    compact: bool,
}

impl MoveFormat {
    fn one(self, item: &impl Display) -> String {
        if self.compact { format!("{item:#}") } else { item.to_string() }
    }

    fn optional(self, item: &Option<impl Display>) -> Option<String> {
        item.as_ref().map(|item| self.one(item))
    }

    fn all(self, items: &[impl Display]) -> Vec<String> {
        items.iter().map(|item| self.one(item)).collect()
    }
}

/// No perft that a machine can finish is beyond 64 bits.
fn count(leaves: u128) -> u64 {
    leaves.try_into().unwrap_or(u64::MAX)
}

/// Team by team, with a captain in hand last.
fn pieces(status: &Status) -> Vec<Value> {
    let placed = status.pieces.iter().map(|piece| (piece.team, piece.kind, Some(piece.cell.to_string())));
    let mut all: Vec<_> = placed.chain(status.in_hand.iter().map(|&team| (team, PieceKind::Captain, None))).collect();
    all.sort_by_key(|&(team, ..)| team);
    all.iter()
        .map(|(team, kind, cell)| json!({ "team": team.number(), "letter": kind.letter(), "cell": cell }))
        .collect()
}

fn response_value(response: &Response, format: MoveFormat) -> Value {
    match response {
        Response::Scalar(value) => value.clone(),
        Response::Names(names) => json!(names),
        Response::Game { .. } | Response::Value(_) => json!(format.one(response)),
        Response::Board(board) => json!(board),
        Response::Definition(variant) => json!(variant.as_ref().map(Variant::to_toml)),
        Response::Values(values) => {
            Value::Object(values.iter().map(|(action, value)| (format.one(action), value.to_string().into())).collect())
        }
    }
}

fn info(info: &Info, format: MoveFormat) -> Value {
    let mut fields = json!({
        "type": "info",
        "depth": info.depth,
        "seldepth": info.seldepth,
        "multipv": info.multipv,
        "score": info.score,
        "nodes": info.nodes,
        "nps": info.nps(),
        "hashfull": info.hashfull,
        "time": info.time.as_millis() as u64,
        "pv": format.all(&info.pv),
    });
    info.tbhits.into_iter().for_each(|hits| fields["tbhits"] = hits.into());
    fields
}

fn error(failure: &Failure, format: MoveFormat) -> Value {
    let Failure { code, message, detail, refusal, diagnosis } = failure;
    let mut fields = json!({ "type": "error", "code": code.to_string(), "message": message, "detail": detail });
    if let Some(refusal) = refusal {
        fields["action"] = format.one(&refusal.action()).into();
        fields["place"] = refusal.place().into();
    }
    let Some(diagnosis) = diagnosis else { return fields };
    let values = [
        ("cause", json!(diagnosis.cause)),
        ("cell", json!(format.optional(&diagnosis.cell))),
        ("piece", json!(diagnosis.piece.map(PieceKind::letter))),
        ("team", json!(diagnosis.team.map(Team::number))),
        ("player", json!(diagnosis.player.map(Player::number))),
        ("limit", json!(diagnosis.limit)),
        ("word", json!(diagnosis.word)),
    ];
    values.into_iter().filter(|(_, value)| !value.is_null()).for_each(|(key, value)| fields[key] = value);
    fields
}

impl Message {
    /// The reply as one JSON object, which prints on one line.
    pub fn to_json(&self) -> Value {
        let format = MoveFormat { compact: self.is_compact };
        match &self.reply {
            Reply::Name(name) => json!({ "type": "id", "name": name }),
            Reply::Author(author) => json!({ "type": "id", "author": author }),
            Reply::Option(declaration) => json!(declaration),
            Reply::HandshakeOk(Dialect::Uci) => json!({ "type": "uciok" }),
            Reply::HandshakeOk(Dialect::Ugi) => json!({ "type": "ugiok" }),
            Reply::ReadyOk => json!({ "type": "readyok" }),
            Reply::Status(status) => json!({
                "type": "status",
                "variant": status.variant,
                "player": status.player.number(),
                "side": status.side.number(),
                "phase": status.phase(),
                "result": result_word(status.outcome),
                "reason": reason_word(status.outcome),
                "last": format.optional(&status.last),
                "fen": status.fen,
                "legal": format.all(&status.legal),
                "pieces": pieces(status),
                "jumped": format.all(&status.jumped),
                "pips": status.pips,
                "quiet": status.quiet,
                "can_win": status.can_win,
            }),
            Reply::Legal(actions) => json!({ "type": "legal", "legal": format.all(actions) }),
            Reply::Diagram { lines, fen } => json!({ "type": "d", "lines": lines, "fen": fen }),
            Reply::Eval(scores) => json!({ "type": "eval", "cp": scores }),
            Reply::Help => {
                let commands = HELP.map(|(form, effect)| json!({ "form": form, "effect": effect }));
                json!({ "type": "help", "commands": commands })
            }
            Reply::Response(response) => json!({ "type": "response", "value": response_value(response, format) }),
            Reply::Info { line, wdl, chances } => {
                let nothing = || json!({ "type": "info", "depth": 0, "score": Score::Cp(0) });
                let mut fields = line.as_ref().map_or_else(nothing, |line| info(line, format));
                wdl.iter().for_each(|wdl| fields["wdl"] = json!(wdl));
                chances.iter().for_each(|chances| fields["chances"] = chances.wins().into());
                fields
            }
            Reply::Notice(Notice { code, subject, message }) => {
                json!({ "type": "info", "string": message, "code": code.to_string(), "subject": subject })
            }
            Reply::BestMove { turn, ponder } => {
                json!({ "type": "bestmove", "move": format.optional(turn), "ponder": format.optional(ponder) })
            }
            Reply::Perft { counts, total } => {
                let counts: Map<_, _> =
                    counts.iter().map(|(action, leaves)| (format.one(action), count(*leaves).into())).collect();
                json!({ "type": "perft", "counts": counts, "nodes": total.map(count) })
            }
            Reply::Error(failure) => error(failure, format),
            Reply::Turn(turn) => json!({ "type": "turn", "turn": format.one(turn) }),
            Reply::TurnCount(count) => json!({ "type": "turns", "count": count }),
            Reply::TurnReview(turn) => json!({
                "type": "review",
                "turn": turn.number,
                "player": turn.player.number(),
                "played": format.one(&turn.played),
                "best": format.one(&turn.best),
                "chances": turn.chances.wins(),
                "loss": turn.loss,
                "label": turn.label.map(|label| label.to_string()),
            }),
            Reply::Accuracy(review) => json!({ "type": "review", "accuracy": review.accuracy() }),
            Reply::Reading { variants, fen, turns } => {
                let names: Vec<_> = variants.iter().map(Variant::name).collect();
                json!({ "type": "reading", "variants": names, "fen": fen, "turns": format.all(turns) })
            }
        }
    }
}
