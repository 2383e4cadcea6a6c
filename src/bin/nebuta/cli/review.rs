//! `nebuta review`

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::mpsc;

use anyhow::{Result, anyhow};
use clap::Args;
use itertools::Itertools;
use nebuta::engine::{Engine, ReviewEvent, ReviewScope};
use nebuta::formats::{Author, PlayedTurn, Record};
use nebuta::protocol::{Message, Reply, Settings, escaped};
use nebuta::rules::Variant;
use serde_json::{Value, json};

use super::limits::LimitFlags;
use crate::analysis::game_in;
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
        let authors = record.map(other_authors).unwrap_or_default();
        let scope = ReviewScope { except: authors.keys().copied().collect(), ..ReviewScope::default() };
        engine.start_review(self.limits.limits(), scope, move |event| drop(sender.send(event)))?;
        for event in events {
            let (text, reply, more_keys) = match event {
                ReviewEvent::Turn(turn) => {
                    let author = authors.get(&turn.number).copied();
                    let by = author.map_or(Value::Null, |author| json!({ "by": author }));
                    (review_table::row(&turn, author), Reply::TurnReview(turn), by)
                }
                ReviewEvent::Finished(review) => {
                    let foot = review_table::foot(&review, &record.map(names).unwrap_or_default());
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

/// The turns of a record that the engine of their side did not choose, by their numbers, and who did.
fn other_authors(record: &Record) -> BTreeMap<usize, &'static str> {
    let other = |(number, played): (usize, &PlayedTurn)| match played.author {
        Author::Opening => Some((number, "opening")),
        Author::StandIn => Some((number, "stand-in")),
        Author::Participant => None,
    };
    (1..).zip(&record.game.turns).filter_map(other).collect()
}

fn names(record: &Record) -> Vec<String> {
    record.game.participants.iter().map(|participant| participant.name.clone()).collect()
}

fn title(variant: &Variant, record: Option<&Record>) -> String {
    let Some(record) = record else { return variant.name().into() };
    let names = names(record).iter().map(|name| printable(name)).join(" against ");
    let details =
        record.game.forfeits().map(|(side, _, forfeit)| format!("\nside {side}: {}", printable(&forfeit.detail)));
    let (variant, ending) = (variant.name(), escaped(&record.game.to_string()));
    format!("{variant}, game {}: {names}\n{ending}{}", record.number, details.format(""))
}

/// Some keys of the record's line.
fn summary(record: &Record) -> Value {
    let mut line = json!(record);
    line["stand_ins"] = line.get("stand_ins").cloned().unwrap_or(json!([]));
    ["game", "sides", "result", "reason", "forfeit", "stand_ins"]
        .into_iter()
        .map(|key| (key, line[key].take()))
        .collect()
}
