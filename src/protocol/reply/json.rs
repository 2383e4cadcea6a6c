//! Replies as JSON objects.

use std::fmt::Display;

use serde_json::{Map, Value, json};

use super::{HELP, Message, Reply, Response, Status, reason_word, result_word};
use crate::engine::{Info, Score};
use crate::protocol::{Dialect, Failure};
use crate::rules::{PieceKind, Variant};

/// Writes actions and turns as strings, compact or not.
#[derive(Clone, Copy)]
struct Spelling {
    compact: bool,
}

impl Spelling {
    fn one(self, item: &impl Display) -> String {
        if self.compact { format!("{item:#}") } else { item.to_string() }
    }

    fn optional(self, item: Option<&impl Display>) -> Option<String> {
        item.map(|item| self.one(item))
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

fn response_value(response: &Response, spell: Spelling) -> Value {
    match response {
        Response::Flag(flag) => json!(flag),
        Response::Number(number) => json!(number),
        Response::Text(text) => json!(text),
        Response::Names(names) => json!(names),
        Response::Game { .. } | Response::Value(_) => json!(spell.one(response)),
        Response::Board(board) => json!(board),
        Response::Definition(variant) => json!(variant.as_ref().map(Variant::to_toml)),
        Response::Values(values) => {
            Value::Object(values.iter().map(|(action, value)| (spell.one(action), value.to_string().into())).collect())
        }
    }
}

fn info_fields(info: &Info, spell: Spelling) -> Value {
    let mut fields = json!({
        "depth": info.depth,
        "seldepth": info.seldepth,
        "multipv": info.multipv,
        "score": info.score,
        "nodes": info.nodes,
        "nps": info.nps(),
        "hashfull": info.hashfull,
        "time": info.time.as_millis() as u64,
        "pv": spell.all(&info.pv),
    });
    info.tbhits.into_iter().for_each(|hits| fields["tbhits"] = hits.into());
    fields
}

fn failure_fields(failure: &Failure, spell: Spelling) -> Value {
    let mut fields = json!({ "code": failure.code.to_string(), "message": failure.message, "detail": failure.detail });
    if let Some(refusal) = failure.refusal {
        fields["action"] = spell.one(&refusal.action()).into();
        fields["place"] = refusal.place().into();
        fields["cause"] = refusal.cause().into();
    }
    fields
}

impl Reply {
    fn type_and_fields(&self, spell: Spelling) -> (&'static str, Value) {
        match self {
            Self::Name(name) => ("id", json!({ "name": name })),
            Self::Author(author) => ("id", json!({ "author": author })),
            Self::Option(declaration) => ("option", json!(declaration)),
            Self::HandshakeOk(Dialect::Uci) => ("uciok", json!({})),
            Self::HandshakeOk(Dialect::Ugi) => ("ugiok", json!({})),
            Self::ReadyOk => ("readyok", json!({})),
            Self::Status(status) => (
                "status",
                json!({
                    "variant": status.variant,
                    "player": status.player.number(),
                    "side": status.side.number(),
                    "phase": status.phase(),
                    "result": result_word(status.outcome),
                    "reason": reason_word(status.outcome),
                    "last": spell.optional(status.last.as_ref()),
                    "fen": status.fen,
                    "legal": spell.all(&status.legal),
                    "pieces": pieces(status),
                    "jumped": spell.all(&status.jumped),
                    "pips": status.pips,
                    "quiet": status.quiet,
                }),
            ),
            Self::Legal(actions) => ("legal", json!({ "legal": spell.all(actions) })),
            Self::Diagram { lines, fen } => ("d", json!({ "lines": lines, "fen": fen })),
            Self::Eval(scores) => ("eval", json!({ "cp": scores })),
            Self::Help => {
                ("help", json!({ "commands": HELP.map(|(form, effect)| json!({ "form": form, "effect": effect })) }))
            }
            Self::Response(response) => ("response", json!({ "value": response_value(response, spell) })),
            Self::Info { line, wdl, chances } => {
                let nothing = || json!({ "depth": 0, "score": Score::Cp(0) });
                let mut fields = line.as_ref().map_or_else(nothing, |info| info_fields(info, spell));
                wdl.iter().for_each(|wdl| fields["wdl"] = json!(wdl));
                chances.iter().for_each(|chances| fields["chances"] = chances.wins().into());
                ("info", fields)
            }
            Self::Remark(remark) => ("info", json!({ "string": remark })),
            Self::BestMove { turn, ponder } => (
                "bestmove",
                json!({ "move": spell.optional(turn.as_ref()), "ponder": spell.optional(ponder.as_ref()) }),
            ),
            Self::Perft { counts, total } => {
                let counts: Map<_, _> =
                    counts.iter().map(|(action, leaves)| (spell.one(action), count(*leaves).into())).collect();
                ("perft", json!({ "counts": counts, "nodes": total.map(count) }))
            }
            Self::Error(failure) => ("error", failure_fields(failure, spell)),
            Self::Turn(turn) => ("turn", json!({ "turn": spell.one(turn) })),
            Self::TurnCount(count) => ("turns", json!({ "count": count })),
            Self::TurnReview(turn) => {
                let fields = json!({
                    "turn": turn.number,
                    "player": turn.player.number(),
                    "played": spell.one(&turn.played),
                    "best": spell.one(&turn.best),
                    "chances": turn.chances.wins(),
                    "loss": turn.loss,
                    "label": turn.label.map(|label| label.to_string()),
                });
                ("review", fields)
            }
            Self::Accuracy(review) => ("review", json!({ "accuracy": review.accuracy() })),
            Self::Reading { variants, fen, turns } => {
                let names: Vec<_> = variants.iter().map(Variant::name).collect();
                ("reading", json!({ "variants": names, "fen": fen, "turns": spell.all(turns) }))
            }
        }
    }
}

impl Message {
    /// The reply as one JSON object, which prints on one line.
    pub fn to_json(&self) -> Value {
        let (kind, fields) = self.reply.type_and_fields(Spelling { compact: self.is_compact });
        let mut object = Map::from_iter([("type".to_owned(), kind.into())]);
        if let Value::Object(fields) = fields {
            object.extend(fields);
        }
        object.into()
    }
}
