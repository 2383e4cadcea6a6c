//! `nebuta perft`

use std::io::{self, Write};
use std::time::Instant;

use anyhow::{Context, Result};
use clap::{Args, value_parser};
use nebuta::formats::MAX_PERFT_DEPTH;
use nebuta::protocol::{Message, Reply};
use nebuta::rules::{GameState, Turn, Variant};

#[derive(Args)]
pub struct Arguments {
    /// The number of actions in a sequence
    #[arg(value_parser = value_parser!(u8).range(0..=i64::from(MAX_PERFT_DEPTH)))]
    depth: u8,
    /// Start here, not at the variant's start
    #[arg(long, allow_hyphen_values = true)]
    fen: Option<String>,
    /// Play these actions first
    #[arg(long, value_name = "ACTIONS")]
    moves: Option<Turn>,
    /// Print the counts as one JSON object
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self, variant: &Variant) -> Result<()> {
        let mut game = match &self.fen {
            Some(fen) => GameState::from_fen(variant, fen).context("--fen")?,
            None => GameState::new(variant),
        };
        game.play(&self.moves.unwrap_or_default()).context("--moves")?;
        let (started, mut counts) = (Instant::now(), Vec::new());
        let total = game.perft(self.depth, |action, count| counts.push((action, count)));
        let seconds = started.elapsed().as_secs_f64();
        let message = Message { reply: Reply::Perft { counts, total: Some(total) }, is_compact: false };
        writeln!(io::stdout(), "{}", if self.json { message.to_json().to_string() } else { message.to_string() })?;
        writeln!(io::stderr(), "{seconds:.3} s, {:.0} leaves a second", total as f64 / seconds.max(1e-9))?;
        Ok(())
    }
}
