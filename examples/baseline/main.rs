//! The engine that a Rust programmer would write in a day over Nebuta's rules, for `nebuta match`.
//!
//! It is frozen as a yardstick: strength is measured against it, so a change to how it plays
//! would void every figure. It plays the built-in variants and knows nothing of draws.

mod budget;
mod node;
mod paranoid;
mod thinker;
mod turns;
mod two_sided;

use std::error::Error;
use std::io;

use nebuta::protocol::{Command, Reply, SetUp};
use nebuta::rules::{GameState, Variants};

use budget::Budget;
use thinker::Thinker;

fn set_up(present: &GameState, wanted: &SetUp) -> Result<GameState, Box<dyn Error>> {
    let variant = Variants::built_in().get(wanted.variant.as_deref().unwrap_or(present.variant().name()))?;
    let mut game = match &wanted.fen {
        Some(fen) => GameState::from_fen(variant, fen)?,
        None => GameState::new(variant),
    };
    game.play(&wanted.actions)?;
    Ok(game)
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut game = GameState::new(Variants::built_in().get("haneto")?);
    let mut thinker = Thinker::new();
    for line in io::stdin().lines() {
        match Command::parse(&line?) {
            Ok(Some(Command::Handshake(dialect))) => {
                println!("{}\n{}", Reply::Name("Baseline".into()), Reply::HandshakeOk(dialect));
            }
            Ok(Some(Command::IsReady)) => println!("{}", Reply::ReadyOk),
            Ok(Some(Command::Reset(_))) => {
                game = GameState::new(game.variant());
                thinker = Thinker::new();
            }
            Ok(Some(Command::Position(wanted))) => game = set_up(&game, &wanted)?,
            Ok(Some(Command::Go { limits, .. })) => {
                let (turn, depth) = thinker.choose(&game, Budget::starting_now(&limits, game.side())).unzip();
                println!("info string depth {}\n{}", depth.unwrap_or(0), Reply::BestMove { turn, ponder: None });
            }
            Ok(Some(Command::Quit)) => break,
            Ok(_) => {}
            Err(failure) => println!("{}", Reply::Error(failure)),
        }
    }
    Ok(())
}
