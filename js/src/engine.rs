//! A session in WebAssembly, where commands and searches share one thread.
//!
//! A page with no special headers has no shared memory, so a command can arrive only while no code runs. The whole
//! conversation is therefore one call, [`converse`], which pauses every few milliseconds.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::VecDeque;
use std::io::{BufReader, Read};
use std::time::Duration;

use log::{LevelFilter, Log, Metadata, Record};
use nebuta::host::{self, Host, Work};
use nebuta::protocol::{Lines, MAX_LINE_BYTES, Reply, Session, Settings};
use nebuta::rules::VariantError;

use crate::outside::{self, Commands, File, Output};

/// How long a search runs between two looks at the input.
const POLL_INTERVAL: Duration = Duration::from_millis(5);
/// In MiB. WebAssembly never gives memory back.
const MAX_HASH: usize = 256;

#[derive(Default)]
struct EventLoop {
    session: OnceCell<Session>,
    /// None once they have ended.
    commands: RefCell<Option<Lines<BufReader<Commands>>>>,
    waiting_work: RefCell<VecDeque<Work>>,
    next_pause: Cell<Duration>,
}

thread_local! {
    static EVENT_LOOP: EventLoop = EventLoop::default();
}

impl EventLoop {
    /// Takes those that have come, as far as the session has room.
    fn take_commands(&self) {
        let (Some(session), mut commands) = (self.session.get(), self.commands.borrow_mut()) else { return };
        while let Some(lines) = commands.as_mut().filter(|_| !session.is_full()) {
            let is_open = match lines.next() {
                Some(Ok(line)) => session.push_line(line),
                Some(Err(_)) => return,
                None => false,
            };
            if !is_open {
                *commands = None;
                session.end_input();
            }
        }
    }

    /// Work that starts while other work listens, as a long list does beside `go infinite`, runs to its end first.
    fn poll(&self, timeout: Duration) {
        outside::pause(timeout);
        self.next_pause.set(outside::now() + POLL_INTERVAL);
        loop {
            self.take_commands();
            let Some(work) = self.waiting_work.borrow_mut().pop_front() else { return };
            work();
        }
    }
}

struct JavaScript;

impl Host for JavaScript {
    fn now(&self) -> Duration {
        outside::now()
    }

    fn start(&self, work: Work) {
        EVENT_LOOP.with(|event_loop| event_loop.waiting_work.borrow_mut().push_back(work));
    }

    fn listen(&self, timeout: Duration) {
        EVENT_LOOP.with(|event_loop| {
            if !timeout.is_zero() || outside::now() >= event_loop.next_pause.get() {
                event_loop.poll(timeout);
            }
        });
    }

    fn tablebase(&self) -> Result<Vec<u8>, String> {
        let mut bytes = Vec::new();
        File.read_to_end(&mut bytes).map_err(|error| error.to_string())?;
        Ok(bytes)
    }
}

impl Log for JavaScript {
    fn enabled(&self, _: &Metadata) -> bool {
        true
    }

    fn log(&self, record: &Record) {
        Output::Log.write(&record.args().to_string());
    }

    fn flush(&self) {}
}

fn settings() -> Result<Settings, VariantError> {
    let mut settings = Settings::default();
    (settings.is_trusted, settings.max_hash, settings.max_threads) = (false, MAX_HASH, 1);
    let variant = outside::text(0);
    if !variant.is_empty() {
        settings.variant = settings.variants.get(&variant)?.clone();
    }
    Ok(settings)
}

/// Answers commands until `quit` or their end. Returns `false` if it could not start. The text is the name of the
/// variant to start in, or empty.
// SAFETY: nothing else has this name.
#[unsafe(no_mangle)]
pub extern "C" fn converse(in_json: bool) -> bool {
    std::panic::set_hook(Box::new(|panic| Output::Log.write(&panic.to_string())));
    let _ = log::set_logger(&JavaScript).map(|()| log::set_max_level(LevelFilter::Warn));
    host::install(&JavaScript);
    let Ok(settings) = settings().map_err(|error| log::error!("{error}")) else { return false };
    let session = Session::new(settings, move |message| {
        let output = if matches!(message.reply, Reply::Error(_)) { Output::ErrorReply } else { Output::Reply };
        output.write(&if in_json { message.to_json().to_string() } else { message.to_string() });
    });
    EVENT_LOOP.with(|event_loop| {
        event_loop.session.get_or_init(|| session);
        event_loop.commands.replace(Some(Lines::new(BufReader::new(Commands), MAX_LINE_BYTES)));
        event_loop.poll(Duration::ZERO);
        while event_loop.commands.borrow().is_some() {
            event_loop.poll(Duration::MAX);
        }
    });
    true
}
