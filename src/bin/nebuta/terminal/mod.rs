//! A game in the terminal.

mod completion;
mod drawing;
mod input;
mod link;
mod request;
mod saved_game;
mod screen;
mod seating;
mod sitting;
mod words;

use std::process::ExitCode;

use anyhow::Result;
use nebuta::protocol::Settings;

use crate::exit;
use input::{Input, Typed};
use link::Link;
use screen::Screen;
pub use seating::{Humans, Seating};
use sitting::{Flow, Sitting};

fn converse(sitting: &mut Sitting, screen: &Screen) -> Result<ExitCode> {
    let mut input = Input::open();
    loop {
        sitting.play_engine_turns()?;
        match input.read(screen, &sitting.prompt()?, sitting.legal_actions())? {
            Typed::Line(line) if sitting.obey(&line)? == Flow::Continue => {}
            Typed::Line(_) | Typed::End => return Ok(ExitCode::SUCCESS),
            Typed::Interrupt => return Ok(ExitCode::from(exit::INTERRUPTED)),
        }
    }
}

/// However it ends, its last line is the game so far.
pub fn play(settings: Settings, seating: Seating) -> Result<ExitCode> {
    let link = Link::new(settings);
    let screen = Screen::open(link.saved_game()?)?;
    let ending = Sitting::new(link, seating, &screen).and_then(|mut sitting| converse(&mut sitting, &screen));
    screen.leave()?;
    ending
}
