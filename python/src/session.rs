//! The protocol in process, which answers for a bot.

use std::sync::mpsc::{self, Receiver};
use std::sync::{Mutex, PoisonError};

use nebuta::protocol::{self, Command, Message, Reply, Settings};
use pyo3::prelude::*;

use crate::error::SIGNAL_POLL_INTERVAL;
use crate::state::State;

#[pyclass(frozen, module = "nebuta._native")]
pub struct Session {
    session: protocol::Session,
    replies: Mutex<Receiver<Message>>,
}

impl Session {
    fn send(&self, py: Python<'_>, line: &str) -> bool {
        py.detach(|| self.session.send(line))
    }
}

#[pymethods]
impl Session {
    #[new]
    fn new() -> Self {
        let (sender, replies) = mpsc::channel();
        let session = protocol::Session::new(Settings::default(), move |message| drop(sender.send(message)));
        Self { session, replies: Mutex::new(replies) }
    }

    /// The game that `go` would search, unless `go` would fail or the game is over.
    fn game(&self) -> Option<State> {
        self.session.game().ok().filter(|game| game.outcome().is_none()).map(State)
    }

    /// Sends a line, and gives each of its replies to `on_reply` as JSON and as text. An exception, Ctrl-C
    /// included, stops a search, and is raised once no reply is left to confuse the next question.
    fn ask(&self, py: Python<'_>, line: &str, on_reply: &Bound<'_, PyAny>) -> PyResult<()> {
        let (is_last, needs_marker): (fn(&Reply) -> bool, _) = match Command::parse(line) {
            Ok(Some(Command::Go { .. })) => (|reply| matches!(reply, Reply::BestMove { .. }), false),
            Ok(Some(Command::Perft { .. })) => (|reply| matches!(reply, Reply::Perft { .. } | Reply::Error(_)), false),
            Ok(Some(Command::Review { .. })) => (|reply| matches!(reply, Reply::Accuracy(_) | Reply::Error(_)), false),
            other => (|reply| matches!(reply, Reply::ReadyOk), !matches!(other, Ok(Some(Command::IsReady)))),
        };
        let mut has_ended = !self.send(py, line) || needs_marker && !self.send(py, "isready");
        let mut outcome = Ok(());
        while !has_ended {
            let next =
                || self.replies.lock().unwrap_or_else(PoisonError::into_inner).recv_timeout(SIGNAL_POLL_INTERVAL).ok();
            let message = py.detach(next);
            has_ended = message.as_ref().is_some_and(|message| is_last(&message.reply));
            outcome = outcome.and_then(|()| py.check_signals()).and_then(|()| match message {
                Some(message) if !(has_ended && needs_marker) => {
                    on_reply.call1((message.to_json().to_string(), message.to_string())).map(drop)
                }
                _ => Ok(()),
            });
            if outcome.is_err() {
                self.send(py, "stop");
            }
        }
        outcome
    }
}
