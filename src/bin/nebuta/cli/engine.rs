//! No subcommand: the protocol on standard input and output.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process;

use anyhow::{Context, Result};
use clap::Args;
use nebuta::protocol::{Line, Lines, MAX_LINE_BYTES, Message, Reply, Session, Settings};

use crate::exit;
use crate::files::Transcript;

#[derive(Args)]
#[group(skip)]
pub struct Arguments {
    /// Exit with status 1 straight after the first error
    #[arg(long)]
    strict: bool,
    /// Write each reply as one JSON object; commands stay text
    #[arg(long)]
    json: bool,
    /// Append every line in both directions to FILE, with time stamps
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
}

impl Arguments {
    pub fn is_used(&self) -> bool {
        self.strict || self.json || self.log.is_some()
    }

    /// Exits from here, because the main thread may be waiting for input.
    fn write(&self, message: &Message, transcript: &Transcript) {
        let text = if self.json { message.to_json().to_string() } else { message.to_string() } + "\n";
        text.lines().for_each(|line| transcript.note("<", line));
        let mut output = io::stdout().lock();
        let is_fatal = self.strict && matches!(message.reply, Reply::Error(_));
        match output.write_all(text.as_bytes()).and_then(|()| output.flush()) {
            Ok(()) if !is_fatal => {}
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                super::complain(&format!("standard output cannot be written: {error}"));
                process::exit(exit::FAILURE.into());
            }
            _ if is_fatal => process::exit(1),
            // A pass would vouch for commands that were not read.
            _ if self.strict => process::exit(exit::OUTPUT_CLOSED.into()),
            _ => process::exit(transcript.finish().map_or(exit::FAILURE, |()| 0).into()),
        }
    }

    pub fn run(self, settings: Settings) -> Result<()> {
        let transcript = Transcript::open(self.log.as_deref())?;
        if io::stdin().is_terminal() {
            super::complain("this is the engine's text protocol; type 'help' for its commands, or 'quit'");
        }
        let replies = transcript.clone();
        let session = Session::new(settings, move |message| self.write(&message, &replies));
        let mut lines = Lines::new(io::stdin().lock(), MAX_LINE_BYTES);
        let read = lines.try_for_each(|line| {
            let line = line.map_err(Some)?;
            match &line {
                Line::Text(text) => transcript.note(">", text),
                Line::TooLong(start) => {
                    transcript.note(">", &format!("{start} [over the limit; the rest was skipped]"))
                }
            }
            session.send_line(line).then_some(()).ok_or(None::<io::Error>)
        });
        session.finish();
        read.err().flatten().map_or(Ok(()), Err).context("standard input cannot be read")?;
        transcript.finish()
    }
}
