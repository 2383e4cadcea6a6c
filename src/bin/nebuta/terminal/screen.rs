//! Standard output, whose last line is always the game, after a signal too.

use std::io::{self, Write};
use std::process;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::Result;

use crate::exit;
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
            let game = on_signal.lock();
            let _ = writeln!(io::stdout(), "\n{game}");
            process::exit(exit::INTERRUPTED.into())
        })?;
        Ok(screen)
    }

    fn lock(&self) -> MutexGuard<'_, String> {
        self.game.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn remember(&self, game: String) {
        *self.lock() = game;
    }

    /// Colours are dropped where the output is no terminal, and under `NO_COLOR`.
    pub fn write(&self, text: &str) -> io::Result<()> {
        let _writing = self.lock();
        let mut output = anstream::stdout().lock();
        output.write_all(text.as_bytes()).and_then(|()| output.flush())
    }

    pub fn say(&self, line: &str) -> io::Result<()> {
        self.write(&format!("{line}\n"))
    }

    pub fn leave(&self) -> io::Result<()> {
        writeln!(io::stdout(), "{}", self.lock())
    }
}
