//! The runner's side of the talk with one engine process.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{self, ChildStdin, ChildStdout};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use nebuta::protocol::{Command, Dialect, Failure, MAX_LINE_BYTES, Reply};
use nebuta::rules::Turn;

use super::children::{Children, Process};
use super::entrant::Entrant;
use super::record::Cause;
use crate::printing::printable;

const HANDSHAKE_TIME: Duration = Duration::from_secs(5);
/// More output than this before one answer is a flood.
const MOST_BYTES_AN_ANSWER: usize = 8 << 20;

/// What costs an engine its game.
pub struct Fault {
    pub cause: Cause,
    pub detail: String,
}

impl Cause {
    pub fn because(self, detail: impl ToString) -> Fault {
        Fault { cause: self, detail: printable(&detail.to_string()) }
    }
}

pub struct Contestant {
    process: Process,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    is_greeted: bool,
    /// The first `error` since the last request.
    complaint: Option<Failure>,
}

impl Contestant {
    pub fn start(entrant: &Entrant, children: &Children) -> Result<Self> {
        let program = entrant.cmd.as_ref().map_or_else(std::env::current_exe, |cmd| Ok(cmd.into()))?;
        let (process, input, output) = children
            .spawn(process::Command::new(&program).args(&entrant.args))
            .with_context(|| format!("the engine '{}' cannot be started as '{}'", entrant.name, program.display()))?;
        Ok(Self { process, input, output: BufReader::new(output), is_greeted: false, complaint: None })
    }

    /// Readies it for a game. An option that it refuses is the user's mistake, and so an error
    /// and not a fault.
    pub fn prepare(&mut self, entrant: &Entrant, variants_file: Option<&str>) -> Result<Result<(), Fault>> {
        let mut commands = Vec::new();
        if !self.is_greeted {
            let is_greeting = |reply| matches!(reply, Reply::HandshakeOk(_)).then_some(());
            if let Err(fault) =
                self.ask(&format!("{}\n", Command::Handshake(Dialect::Uci)), HANDSHAKE_TIME, "uciok", is_greeting)
            {
                return Ok(Err(fault));
            }
            let options = variants_file
                .map(|path| ("VariantPath".into(), path.into()))
                .into_iter()
                .chain(entrant.options.clone());
            commands.extend(options.map(|(name, value)| Command::SetOption { name, value: Some(value) }));
        }
        commands.extend([Command::Reset(Dialect::Uci), Command::IsReady]);
        let request: String = commands.iter().map(|command| format!("{command}\n")).collect();
        let ready = self.ask(&request, HANDSHAKE_TIME, "readyok", |reply| (reply == Reply::ReadyOk).then_some(()));
        let has_set_options = !std::mem::replace(&mut self.is_greeted, true);
        match self.complaint.take().filter(|_| has_set_options) {
            Some(failure) => {
                Err(anyhow!("the engine '{}' refused an option: {}", entrant.name, printable(&failure.message)))
            }
            None => Ok(ready),
        }
    }

    /// Sends `request`, which ends in `go`, and waits for the turn for at most `patience`.
    pub fn best_move(&mut self, request: &str, patience: Duration) -> Result<Turn, Fault> {
        let turn = self.ask(request, patience, "bestmove", |reply| match reply {
            Reply::BestMove { turn, .. } => Some(turn),
            _ => None,
        })?;
        turn.ok_or_else(|| match self.complaint.take() {
            Some(failure) => Cause::IllegalMove.because(format!("it gave no move, after: error {failure}")),
            None => Cause::IllegalMove.because("it gave no move"),
        })
    }

    fn ask<T>(
        &mut self,
        request: &str,
        patience: Duration,
        awaited: &str,
        answer: impl Fn(Reply) -> Option<T>,
    ) -> Result<T, Fault> {
        self.complaint = None;
        self.process.allow(patience);
        let answered = match self.input.write_all(request.as_bytes()) {
            Ok(()) => self.listen(awaited, answer),
            Err(_) => Err(Cause::Crash.because(format!("it ended before its {awaited}"))),
        };
        if self.process.release() {
            return Err(Cause::Hang.because(format!("no {awaited} within {} ms", patience.as_millis())));
        }
        answered
    }

    fn listen<T>(&mut self, awaited: &str, answer: impl Fn(Reply) -> Option<T>) -> Result<T, Fault> {
        let (mut line, mut bytes) = (Vec::new(), 0);
        loop {
            line.clear();
            let length = self.output.by_ref().take(MAX_LINE_BYTES as u64).read_until(b'\n', &mut line).unwrap_or(0);
            bytes += length;
            if length == 0 {
                return Err(Cause::Crash.because(format!("it ended before its {awaited}")));
            }
            if length == MAX_LINE_BYTES || bytes > MOST_BYTES_AN_ANSWER {
                return Err(Cause::Flood.because(format!("too much output before its {awaited}")));
            }
            match Reply::parse(&String::from_utf8_lossy(&line)) {
                Ok(Some(Reply::Error(failure))) => drop(self.complaint.get_or_insert(failure)),
                Ok(reply) => {
                    if let Some(answer) = reply.and_then(&answer) {
                        return Ok(answer);
                    }
                }
                Err(failure) => return Err(Cause::IllegalMove.because(failure.message)),
            }
        }
    }

    /// Gives it a moment to leave by itself.
    pub fn dismiss(mut self) {
        let _ = self.ask(&format!("{}\n", Command::Quit), Duration::from_millis(200), "end", |_| None::<()>);
    }
}
