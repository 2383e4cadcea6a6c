//! A game in the terminal.

mod completion;
mod drawing;
mod input;
mod link;
mod request;
mod saved_game;
mod screen;
mod seating;
mod table;
mod words;

use std::process::ExitCode;

use anyhow::Result;
use nebuta::protocol::Settings;

use crate::exit;
use input::{Input, Typed};
use link::Link;
use screen::Screen;
pub use seating::{Humans, Seating};
use table::{Flow, Table};

fn converse(table: &mut Table, screen: &Screen) -> Result<ExitCode> {
    let mut input = Input::open();
    loop {
        table.play_engine_turns()?;
        match input.read(screen, &table.prompt()?, table.legal_actions())? {
            Typed::Line(line) if table.obey(&line)? == Flow::Continue => {}
            Typed::Line(_) | Typed::End => return Ok(ExitCode::SUCCESS),
            Typed::Interrupt => return Ok(ExitCode::from(exit::INTERRUPTED)),
        }
    }
}

/// However it ends, its last line is the game so far.
pub fn play(settings: Settings, seating: Seating) -> Result<ExitCode> {
    let link = Link::new(settings);
    let screen = Screen::open(link.saved_game()?)?;
    let ending = Table::new(link, seating, &screen).and_then(|mut table| converse(&mut table, &screen));
    screen.leave()?;
    ending
}
