//! A game in the terminal.

mod client;
mod completion;
mod drawing;
mod game;
mod input;
mod notes;
mod request;
mod saved_game;
mod screen;
mod seating;
mod words;

use std::process::ExitCode;

use anyhow::Result;
use nebuta::protocol::Settings;

use crate::exit;
use client::Client;
use game::{Flow, Game};
use input::{Input, Typed};
use screen::Screen;
pub use seating::{Humans, Seating};

fn run(game: &mut Game, screen: &Screen) -> Result<ExitCode> {
    let mut input = Input::open();
    loop {
        game.play_engine_turns()?;
        match input.read(screen, &game.prompt()?, game.legal_actions())? {
            Typed::Line(line) if game.handle(&line)? == Flow::Continue => {}
            Typed::Line(_) | Typed::End => return Ok(ExitCode::SUCCESS),
            Typed::Interrupt => return Ok(ExitCode::from(exit::INTERRUPTED)),
        }
    }
}

/// However it ends, its last line is the game so far.
pub fn play(settings: Settings, seating: Seating) -> Result<ExitCode> {
    let client = Client::new(settings.clone());
    let screen = Screen::open(client.position()?)?;
    let ending = Game::new(client, settings, seating, &screen).and_then(|mut game| run(&mut game, &screen));
    screen.leave()?;
    ending
}
