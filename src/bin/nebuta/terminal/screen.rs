//! Standard output, whose last line is always the game, after a signal too.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{process, thread};

use anyhow::{Context, Result};

use crate::exit;

/// How long a signal waits for an output that nobody reads.
const PATIENCE: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub struct Screen {
    /// Whoever holds this lock may write.
    game: Arc<Mutex<String>>,
}

impl Screen {
    pub fn open(game: String) -> Result<Self> {
        let screen = Self { game: Arc::new(Mutex::new(game)) };
        let on_signal = screen.clone();
        let leave = move || {
            let exit = || process::exit(exit::INTERRUPTED.into());
            thread::spawn(move || {
                thread::sleep(PATIENCE);
                exit()
            });
            let game = on_signal.lock();
            let _ = writeln!(io::stdout(), "\n{game}");
            exit()
        };
        ctrlc::set_handler(leave).context("signals cannot be caught")?;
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
