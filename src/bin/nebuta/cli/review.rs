//! `nebuta review`

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::mpsc;

use anyhow::{Result, anyhow};
use clap::Args;
use itertools::Itertools;
use nebuta::engine::{Engine, ReviewEvent, ReviewScope, TurnReview};
use nebuta::protocol::{Message, Reply, Settings, escaped};
use nebuta::rules::Variant;
use serde_json::{Value, json};

use super::limits::LimitFlags;
use crate::analysis::game_in;
use crate::arena::games::Record;
use crate::files::Source;
use crate::printing::{cause, merged, printable};
use crate::review_table;

#[derive(Args)]
pub struct Arguments {
    /// A saved game, or the records of a match; - is standard input
    file: PathBuf,
    /// The number of the game in the records
    #[arg(long, value_name = "N")]
    game: Option<u64>,
    #[command(flatten)]
    limits: LimitFlags,
    /// Print one JSON object for each turn, and then one with the accuracy
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self, settings: &Settings) -> Result<()> {
        let source = Source::open(&self.file)?;
        let name = source.name.clone();
        let (game, record) =
            game_in(source, self.game, settings).map_err(|error| anyhow!("{name}: {}", cause(&error)))?;
        let (variant, record) = (game.variant().clone(), record.as_ref());
        if !self.json {
            writeln!(io::stdout(), "{}\n{}", title(&variant, record), review_table::head(variant.sides()))?;
        }
        let (mut engine, (sender, events)) = (Engine::new(game), mpsc::channel());
        engine.start_review(self.limits.limits(), ReviewScope::default(), move |event| drop(sender.send(event)))?;
        let other_author = |turn: &TurnReview| other_author(record?, &variant, turn);
        for event in events {
            let (text, reply, more_keys) = match event {
                ReviewEvent::Turn(mut turn) => match other_author(&turn) {
                    None => (review_table::row(&turn, None), Reply::TurnReview(turn), Value::Null),
                    Some(author) => {
                        (turn.best, turn.loss, turn.label) = (turn.played.clone(), 0, None);
                        (review_table::row(&turn, Some(author)), Reply::TurnReview(turn), json!({ "by": author }))
                    }
                },
                ReviewEvent::Finished(mut review) => {
                    review.turns.retain(|turn| other_author(turn).is_none());
                    let foot = review_table::foot(&review, record.map_or(&[], |record| &record.sides));
                    (foot, Reply::Accuracy(review), record.map_or(Value::Null, summary))
                }
                _ => continue,
            };
            let object = || merged([Message { reply, is_compact: false }.to_json(), more_keys]).to_string();
            writeln!(io::stdout(), "{}", if self.json { object() } else { text })?;
        }
        Ok(())
    }
}

/// Who played a record's turn, if it was not the engine of its side.
fn other_author(record: &Record, variant: &Variant, turn: &TurnReview) -> Option<&'static str> {
    let side = variant.side_of(turn.player).number();
    let is_stand_ins = record.stand_ins.iter().any(|stand_in| stand_in.side == side && stand_in.turn <= turn.number);
    if turn.number <= record.opening_turns() { Some("opening") } else { is_stand_ins.then_some("stand-in") }
}

fn title(variant: &Variant, record: Option<&Record>) -> String {
    let Some(record) = record else { return variant.name().into() };
    let names = record.sides.iter().map(|name| printable(name)).join(" against ");
    let details =
        record.offences().map(|offence| format!("\nside {}: {}", offence.side + 1, printable(offence.detail)));
    let (variant, ending) = (variant.name(), escaped(&record.outcome_text()));
    format!("{variant}, game {}: {names}\n{ending}{}", record.game, details.format(""))
}

fn summary(record: &Record) -> Value {
    let Record { game, sides, result, reason, forfeit, stand_ins, .. } = record;
    json!({ "game": game, "sides": sides, "result": result, "reason": reason, "forfeit": forfeit, "stand_ins": stand_ins })
}
