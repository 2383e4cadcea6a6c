//! `nebuta review`

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::mpsc;

use anyhow::{Result, anyhow};
use clap::Args;
use nebuta::engine::{Engine, ReviewEvent};
use nebuta::protocol::{Message, Reply, Settings};

use super::limits::LimitFlags;
use crate::analysis::review_table;
use crate::analysis::source::{Source, cause};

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
        let game = source.game(self.game, settings).map_err(|error| anyhow!("{name}: {}", cause(&error)))?;
        if !self.json {
            writeln!(io::stdout(), "{}\n{}", game.variant().name(), review_table::head(game.variant().sides()))?;
        }
        let (mut engine, (sender, events)) = (Engine::new(game), mpsc::channel());
        engine.start_review(self.limits.limits(), 1, move |event| drop(sender.send(event)))?;
        for event in events {
            let (text, reply) = match event {
                ReviewEvent::Turn(turn) => (review_table::row(&turn), Reply::TurnReview(turn)),
                ReviewEvent::Finished(review) => (review_table::foot(&review), Reply::Accuracy(review)),
                _ => continue,
            };
            writeln!(io::stdout(), "{}", if self.json { Message::from(reply).to_json() } else { text })?;
        }
        Ok(())
    }
}
