//! Standard output, whose last line is always the game, after a signal too.

use std::io::{self, Write};
use std::process;
use std::sync::{Arc, Mutex};

use anyhow::Result;

use crate::exit;
use crate::locks::lock;
use crate::signals::on_interrupt;

#[derive(Clone)]
pub struct Screen {
    /// Whoever holds this lock may write.
    game: Arc<Mutex<String>>,
}

impl Screen {
    pub fn open(game: String) -> Result<Self> {
        let screen = Self { game: Arc::new(Mutex::new(game)) };
        let on_signal = screen.clone();
        on_interrupt(move || {
            let game = lock(&on_signal.game);
            let _ = writeln!(io::stdout(), "\n{game}");
            process::exit(exit::INTERRUPTED.into())
        })?;
        Ok(screen)
    }

    pub fn remember(&self, game: String) {
        *lock(&self.game) = game;
    }

    /// Colours are dropped where the output is no terminal, and under `NO_COLOR`.
    pub fn write(&self, text: &str) -> io::Result<()> {
        let _writing = lock(&self.game);
        let mut output = anstream::stdout().lock();
        output.write_all(text.as_bytes()).and_then(|()| output.flush())
    }

    pub fn say(&self, line: &str) -> io::Result<()> {
        self.write(&format!("{line}\n"))
    }

    pub fn leave(&self) -> io::Result<()> {
        writeln!(io::stdout(), "{}", lock(&self.game))
    }
}
