//! `nebuta play`

use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::{Args, value_parser};
use nebuta::engine::Options;
use nebuta::protocol::Settings;

use crate::terminal::{self, Humans, Seating};

#[derive(Args)]
pub struct Arguments {
    /// The players that people play, as in 1,3; or all, none, or side for all of player 1's side
    #[arg(long, value_name = "PLAYERS", default_value = "side")]
    human: Humans,
    /// The engine's skill, from 0 to 20
    #[arg(long, default_value_t = 3, value_parser = value_parser!(u8).range(0..=i64::from(Options::FULL_SKILL)))]
    level: u8,
    /// The engine's time for a turn or a hint
    #[arg(long, value_name = "MS", default_value_t = 500)]
    movetime: u64,
    /// Makes the engine's misjudgements the same in every run [default: random]
    #[arg(long, value_parser = value_parser!(i32).range(0..))]
    seed: Option<i32>,
}

impl Arguments {
    /// `is_chosen` says whether the user has named the variant.
    pub fn run(self, mut settings: Settings, is_chosen: bool) -> Result<ExitCode> {
        settings.variant = super::board_variant(&settings, is_chosen)?;
        let (variant, players) = (settings.variant.name(), settings.variant.players());
        let last = self.human.named().max().unwrap_or(0);
        ensure!(last <= players, "--human: there is no player {last}; {variant} has {players} players");
        let seed = self.seed.unwrap_or_else(|| fastrand::i32(0..));
        terminal::play(settings, Seating { humans: self.human, level: self.level, movetime: self.movetime, seed })
    }
}
