//! Replies as JSON objects.

use std::fmt::Display;

use serde_json::{Map, Value, json};

use super::{HELP, Message, Reply, Response, reason_word, result_word};
use crate::engine::{Info, Score};
use crate::protocol::{Dialect, Entry, Failure, Notice, Reading};
use crate::rules::{Draft, Piece, PieceKind, Player, Team, Variant};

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
fn pieces(on_board: &[Piece], in_hand: &[Team]) -> Vec<Value> {
    let placed = on_board.iter().map(|piece| (piece.team, piece.kind, Some(piece.cell.to_string())));
    let mut all: Vec<_> = placed.chain(in_hand.iter().map(|&team| (team, PieceKind::Captain, None))).collect();
    all.sort_by_key(|&(team, ..)| team);
    all.iter()
        .map(|(team, kind, cell)| json!({ "team": team.number(), "letter": kind.letter(), "cell": cell }))
        .collect()
}

fn names(reading: &Reading) -> Vec<&str> {
    reading.variants.iter().map(Variant::name).collect()
}

pub(super) fn entry_fields(Entry { number, reading, operations }: &Entry) -> Value {
    let mut fields = match reading {
        Ok(reading) => json!({ "number": number, "variants": names(reading), "game": reading.game }),
        Err(failure) => json!({ "number": number, "error": failure.message }),
    };
    operations.iter().for_each(|operations| fields["operations"] = json!(operations));
    fields
}

pub(super) fn draft_fields(draft: &Draft) -> Value {
    json!({ "pieces": pieces(&draft.pieces, &draft.in_hand), "player": draft.player.number(), "pips": draft.pips })
}

fn typed(kind: &str, mut fields: Value) -> Value {
    if let Value::Object(fields) = &mut fields {
        fields.shift_insert(0, "type".into(), kind.into());
    }
    fields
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
                "pieces": pieces(&status.pieces, &status.in_hand),
                "drops": Map::from_iter(status.drops.iter().map(|(cell, team)| (cell.to_string(), team.number().into()))),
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
            Reply::Reading(reading) => json!({
                "type": "reading",
                "variants": names(reading),
                "fen": reading.fen,
                "turns": format.all(&reading.turns),
                "game": reading.game,
            }),
            Reply::Entry(entry) => typed("entry", entry_fields(entry)),
            Reply::EntryCount(count) => json!({ "type": "entries", "count": count }),
            Reply::Draft(draft) => typed("draft", draft_fields(draft)),
            Reply::Pgn(text) => json!({ "type": "pgn", "text": text }),
        }
    }
}
