//! A running engine, and our side of the UCI exchange with it.

use std::io::{BufRead, Read, Write};
use std::sync::Arc;
use std::time::Duration;

use nebuta::engine::Limits;
use nebuta::formats::{Forfeit, ForfeitReason};
use nebuta::protocol::{Command, Dialect, MAX_LINE_BYTES, NoticeCode, Reply};
use nebuta::rules::Turn;

use super::process::{MOMENT, Process};
use super::search_info::SearchInfo;
use super::stopwatch::Stopwatch;
use crate::locks::lock;
use crate::printing::printable;

/// An engine has hung when it is this far past its limit.
pub const GRACE: Duration = Duration::from_secs(1);
const HANDSHAKE_TIME: Duration = Duration::from_secs(5);
/// More output than this before one answer is a flood.
const MAX_BYTES_PER_ANSWER: usize = 8 << 20;

/// Options that name a file. Only a search says whether that fits the variant.
const FILE_OPTIONS: [&str; 2] = ["EvalFile", "TablePath"];

/// After a forfeit it must be ended with [`kill_after`](Self::kill_after).
pub struct UciEngine {
    process: Process,
    stopwatch: Arc<Stopwatch>,
    /// Until the handshake, the commands that follow it.
    preparations: Option<Vec<Command>>,
    /// Since the last request: the first `error` or unused option, and the last line but for `info`.
    complaint: Option<String>,
    last_line: String,
}

impl UciEngine {
    pub(super) fn new(process: Process, preparations: Vec<Command>, stopwatch: Arc<Stopwatch>) -> Self {
        Self { process, stopwatch, preparations: Some(preparations), complaint: None, last_line: String::new() }
    }

    /// The handshake and the options, if they are still to come.
    pub fn handshake(&mut self) -> Result<(), Forfeit> {
        let Some(preparations) = self.preparations.take() else { return Ok(()) };
        let is_greeting = |reply| matches!(reply, Reply::HandshakeOk(_)).then_some(());
        self.ask(&format!("{}\n", Command::Handshake(Dialect::Uci)), HANDSHAKE_TIME, "uciok", is_greeting, |_| {})?;
        let is_file = |name: &str| FILE_OPTIONS.iter().any(|option| option.eq_ignore_ascii_case(name));
        let has_file = preparations.iter().any(|line| matches!(line, Command::SetOption { name, .. } if is_file(name)));
        self.synchronise(preparations)?;
        if has_file && self.complaint.is_none() {
            self.best_move("go nodes 1\n", HANDSHAKE_TIME, |_| {})?;
        }
        self.complaint
            .take()
            .map_or(Ok(()), |complaint| Err(ForfeitReason::Crash.because(format!("it refused an option: {complaint}"))))
    }

    /// Tells the log which game its lines belong to from now on.
    pub fn enter(&self, game: Option<u64>) {
        self.process.tap.enter(game);
    }

    pub fn new_game(&mut self) -> Result<(), Forfeit> {
        self.handshake()?;
        self.synchronise([Command::Reset(Dialect::Uci)])
    }

    /// Sends the commands, and waits until the engine is ready.
    fn synchronise(&mut self, commands: impl IntoIterator<Item = Command>) -> Result<(), Forfeit> {
        let request: String = commands.into_iter().chain([Command::IsReady]).map(|line| format!("{line}\n")).collect();
        self.ask(&request, HANDSHAKE_TIME, "readyok", |reply| (reply == Reply::ReadyOk).then_some(()), |_| {})
    }

    /// Returns its turn, which nobody has judged yet, and the time that it took. `position` is a
    /// whole command. `time` is what the limits allow, and `hear` gets each `info` line.
    pub fn search(
        &mut self,
        position: &str,
        limits: Limits,
        time: Duration,
        hear: impl FnMut(SearchInfo<'_>),
    ) -> Result<(Turn, Duration), Forfeit> {
        let request = format!("{position}\n{}\n", Command::go(limits));
        let started = self.stopwatch.now();
        let turn = self.best_move(&request, time, hear)?;
        Ok((turn, self.stopwatch.now() - started))
    }

    pub fn best_move(
        &mut self,
        request: &str,
        time: Duration,
        hear: impl FnMut(SearchInfo<'_>),
    ) -> Result<Turn, Forfeit> {
        let answer = |reply| if let Reply::BestMove { turn, .. } = reply { Some(turn) } else { None };
        let turn = self.ask(request, time.saturating_add(GRACE), "bestmove", answer, hear)?;
        turn.ok_or_else(|| match self.complaint.take() {
            Some(complaint) => ForfeitReason::IllegalMove.because(format!("it gave no move, after: {complaint}")),
            None => ForfeitReason::IllegalMove.because("it gave no move"),
        })
    }

    /// A failure shows when its answer is awaited, together with what it last said.
    pub fn send(&mut self, request: &str) {
        self.process.tap.note('>', request);
        let _ = self.process.input.write_all(request.as_bytes());
    }

    /// Sends `request`, and waits for the reply that `answer` takes. `hear` gets each `info` line.
    pub fn ask<T>(
        &mut self,
        request: &str,
        patience: Duration,
        awaited: &str,
        answer: impl Fn(Reply) -> Option<T>,
        mut hear: impl FnMut(SearchInfo<'_>),
    ) -> Result<T, Forfeit> {
        let mut complaint = None;
        let answered = self.ask_lines(request, patience, awaited, |line| {
            if line.starts_with("info ") && !line.starts_with("info string ") {
                hear(SearchInfo::parse(line));
                return None;
            }
            let objection = match Reply::parse(line) {
                Ok(Some(Reply::Notice(notice))) if notice.code == NoticeCode::UnusedFile => notice.message,
                Ok(Some(Reply::Error(failure))) => format!("error {failure}"),
                Ok(reply) => return reply.and_then(&answer).map(Ok),
                Err(failure) => return Some(Err(ForfeitReason::IllegalMove.because(failure.message))),
            };
            complaint.get_or_insert(objection);
            None
        });
        self.complaint = complaint;
        answered?
    }

    /// Sends `request`, and hands each line of output to `on_line`, trimmed, until that returns the answer.
    pub fn ask_lines<T>(
        &mut self,
        request: &str,
        patience: Duration,
        awaited: &str,
        on_line: impl FnMut(&str) -> Option<T>,
    ) -> Result<T, Forfeit> {
        self.last_line.clear();
        lock(&self.process.watched).deadline = self.stopwatch.now().checked_add(patience);
        self.send(request);
        let answered = self.listen(awaited, on_line);
        let mut watched = lock(&self.process.watched);
        watched.deadline = None;
        if watched.is_late {
            return Err(ForfeitReason::Hang.because(format!("no {awaited} within {} ms", patience.as_millis())));
        }
        answered
    }

    fn listen<T>(&mut self, awaited: &str, mut on_line: impl FnMut(&str) -> Option<T>) -> Result<T, Forfeit> {
        let (mut bytes, mut total) = (Vec::with_capacity(256), 0);
        loop {
            bytes.clear();
            let mut output = self.process.output.by_ref().take(MAX_LINE_BYTES as u64);
            let length = output.read_until(b'\n', &mut bytes).unwrap_or(0);
            total += length;
            if length == 0 {
                return Err(ForfeitReason::Crash.because(format!("it ended before its {awaited}")));
            }
            if length == MAX_LINE_BYTES || total > MAX_BYTES_PER_ANSWER {
                return Err(ForfeitReason::Flood.because(format!("too much output before its {awaited}")));
            }
            let text = String::from_utf8_lossy(&bytes);
            self.process.tap.note('<', &text);
            let line = text.trim_start_matches('\u{feff}').trim();
            if !line.is_empty() && !line.starts_with("info ") {
                line.clone_into(&mut self.last_line);
            }
            if let Some(answer) = on_line(line) {
                return Ok(answer);
            }
        }
    }

    /// Ends it, and adds to the forfeit its exit status and its last words.
    pub fn kill_after(self, Forfeit { reason, mut detail }: Forfeit) -> Forfeit {
        if reason == ForfeitReason::Crash {
            self.process.await_end();
        }
        let (status, errors) = self.process.kill();
        if matches!(reason, ForfeitReason::Crash | ForfeitReason::Hang) && !self.last_line.is_empty() {
            detail += &format!("; its last output was '{}'", printable(&self.last_line));
        }
        if let Some(status) = status {
            detail += &format!("; {status}").replace(": ", " ");
            // A signal for all our processes may reach an engine first, and is then not its fault.
            if status.code().is_none_or(|code| !(0..128).contains(&code)) {
                std::thread::sleep(MOMENT);
            }
        }
        if !errors.is_empty() {
            detail += &format!("; its standard error ends: {}", errors.join(" | "));
        }
        Forfeit { reason, detail }
    }

    pub fn quit(&mut self, patience: Duration) -> Result<(), Forfeit> {
        match self.ask(&format!("{}\n", Command::Quit), patience, "end", |_| None, |_| {}) {
            Err(Forfeit { reason: ForfeitReason::Crash, .. }) => Ok(()),
            ended => ended,
        }
    }

    /// Gives it a moment to leave by itself.
    pub fn shut_down(mut self) {
        let _ = self.quit(MOMENT);
    }
}
