//! No subcommand: the protocol on standard input and output.

use std::io::{self, Write};

use anyhow::{Context, Result};
use nebuta::protocol::{Lines, MAX_LINE_BYTES, Session, Settings};

pub fn run(settings: Settings) -> Result<()> {
    let session = Session::new(settings, |message| {
        let mut output = io::stdout().lock();
        if output.write_all(format!("{message}\n").as_bytes()).and_then(|()| output.flush()).is_err() {
            // Nobody is listening, and the main thread may be waiting for input.
            std::process::exit(0);
        }
    });
    let mut lines = Lines::new(io::stdin().lock(), MAX_LINE_BYTES);
    let ending = lines.find_map(|line| line.map(|line| (!session.send_line(line)).then_some(())).transpose());
    session.finish();
    ending.unwrap_or(Ok(())).context("standard input cannot be read")
}
