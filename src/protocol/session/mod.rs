//! One conversation with one engine.

mod backlog;
mod executor;
mod scheduler;

use std::sync::Arc;

use super::{Failure, Line, Message};
use crate::engine::Options;
use crate::rules::{GameState, Variant, Variants};
use crate::tablebase::Table;
use scheduler::{Shared, State};

/// A longer line is refused with `error limit`.
pub const MAX_LINE_BYTES: usize = 1 << 20;

/// How a session starts, and what its client may ask for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// The variants that can be chosen.
    pub variants: Variants,
    /// The variant at the start.
    pub variant: Variant,
    /// Whether the client may act outside its own session: read files with `VariantPath`, and
    /// change the level of the process's log with `debug`.
    pub is_trusted: bool,
    /// The largest `Hash`, in MiB.
    pub max_hash: usize,
    /// The largest `Threads`.
    pub max_threads: usize,
    /// The table of exact values while `TablePath` names none.
    pub table: Option<Table>,
}

impl Default for Settings {
    fn default() -> Self {
        let variants = Variants::built_in().clone();
        Self {
            variant: variants.first().clone(),
            variants,
            is_trusted: true,
            max_hash: 65536,
            max_threads: Options::MAX_THREADS,
            table: None,
        }
    }
}

/// Takes lines and gives replies, with searches running beside it. Dropping it is as `quit`.
///
/// ```
/// use std::sync::mpsc;
/// use nebuta::protocol::{Session, Settings};
///
/// let (sender, replies) = mpsc::channel();
/// let session = Session::new(Settings::default(), move |message| drop(sender.send(message.to_string())));
/// session.send("go depth 3");
/// session.send("query player");
/// session.finish();
/// assert_eq!(replies.try_iter().last().as_deref(), Some("response 1"));
/// ```
pub struct Session(Arc<Shared>);

impl Session {
    /// A session whose replies go to `on_message`, in order, from this thread or a search's.
    /// `on_message` must not call the session.
    pub fn new(settings: Settings, on_message: impl FnMut(Message) + Send + 'static) -> Self {
        Self(Shared::new(settings, Box::new(on_message)))
    }

    /// Takes one line, as [`send_line`](Self::send_line) does.
    pub fn send(&self, line: &str) -> bool {
        self.send_line(if line.len() > MAX_LINE_BYTES { Line::too_long(line) } else { Line::Text(line.into()) })
    }

    /// Takes one line. It returns once the line is answered, is being searched, or is waiting
    /// behind a search; while 16 MiB are waiting it blocks. Returns `false` once `quit` has come.
    pub fn send_line(&self, line: Line) -> bool {
        self.push_line(line) && !self.0.wait_while(|state| state.backlog.is_full()).input_has_ended
    }

    /// As [`send_line`](Self::send_line), but it never blocks. The caller holds lines back while the session
    /// [is full](Self::is_full).
    pub fn push_line(&self, line: Line) -> bool {
        self.0.receive(line)
    }

    /// The game that a `go` would search now, or the `no-position` that it would fail with.
    pub fn game(&self) -> Result<GameState, Failure> {
        self.0.lock().executor.game_for_go().cloned()
    }

    /// Whether 16 MiB are waiting behind a search.
    pub fn is_full(&self) -> bool {
        self.0.lock().backlog.is_full()
    }

    /// As `quit`, but silent, and it also frees a blocked [`send_line`](Self::send_line).
    pub fn close(&self) {
        self.0.lock().close();
        self.0.work_ended.notify_all();
    }

    /// No more lines will come. Those that wait are still answered, and a search without limits is stopped.
    pub fn end_input(&self) {
        let mut state = self.0.lock();
        state.input_has_ended = true;
        self.0.drain_backlog(&mut state);
    }

    /// [Ends the input](Self::end_input), and waits for the last reply.
    pub fn finish(self) {
        self.end_input();
        drop(self.0.wait_while(State::is_busy));
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.close();
    }
}
