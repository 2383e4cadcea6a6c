//! One engine's process, with all that it starts.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::pipe::{Pipe, pipes};
use crate::locks::lock;
use crate::printing::printable;

/// Enough for the end of a traceback.
const LAST_LINES: usize = 5;
const MAX_ERROR_LINE_LENGTH: u64 = 4096;
/// What a process gets to end, or to be heard out.
pub const MOMENT: Duration = Duration::from_millis(200);

/// Hears every line: the process's game and name, then `>` for its input, `<` for its output or `!` for its
/// standard error, then the text.
pub type Listener = Arc<dyn Fn(&str, char, &str) + Send + Sync>;

/// The listener, if there is one, with the name of one process and the number of its game, or 0.
#[derive(Clone)]
pub struct Tap(Option<Arc<(Listener, String, AtomicU64)>>);

impl Tap {
    pub fn enter(&self, number: Option<u64>) {
        if let Some((.., game)) = self.0.as_deref() {
            game.store(number.unwrap_or(0), Ordering::Relaxed);
        }
    }

    pub fn note(&self, direction: char, text: &str) {
        if let Some((listener, name, game)) = self.0.as_deref() {
            let speaker = match game.load(Ordering::Relaxed) {
                0 => format!("game - {name}"),
                number => format!("game {number} {name}"),
            };
            text.lines().for_each(|line| listener(&speaker, direction, line));
        }
    }
}

/// The part that the watchdog shares. Dropping it kills the process.
pub struct Watched {
    child: Box<dyn ChildWrapper>,
    is_killed: Arc<AtomicBool>,
    /// If it ended by itself.
    status: Option<ExitStatus>,
    /// By the stopwatch.
    pub deadline: Option<Duration>,
    pub is_late: bool,
}

/// A wrapper such as `timeout` takes the engine out of its process group, but not out of its session.
#[cfg(target_os = "linux")]
fn kill_session(leader: u32) {
    use nix::sys::signal::{SIGKILL, kill};
    use nix::unistd::{Pid, getsid};

    let entries = std::fs::read_dir("/proc").into_iter().flatten().flatten();
    for process in entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).map(Pid::from_raw) {
        if getsid(Some(process)) == Ok(Pid::from_raw(leader as i32)) {
            let _ = kill(process, SIGKILL);
        }
    }
}

impl Watched {
    pub fn kill(&mut self) {
        if !self.is_killed.swap(true, Ordering::Relaxed) {
            self.status = self.child.try_wait().ok().flatten();
            let _ = self.child.start_kill();
            #[cfg(target_os = "linux")]
            kill_session(self.child.id());
        }
    }
}

impl Drop for Watched {
    fn drop(&mut self) {
        self.kill();
        let _ = self.child.wait();
    }
}

/// Out of reach of the terminal's Ctrl-C, which would look like a crash, and easy to kill whole.
fn set_apart(mut command: Command) -> CommandWrap {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessSession);
    #[cfg(windows)]
    {
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        let mut flags = process_wrap::std::CreationFlags(Default::default());
        flags.0.0 = CREATE_NEW_PROCESS_GROUP;
        command.wrap(flags).wrap(process_wrap::std::JobObject);
    }
    command
}

fn drain(errors: ChildStderr, tap: &Tap, last_lines: &Mutex<VecDeque<String>>) {
    let (mut errors, mut bytes) = (BufReader::new(errors), Vec::new());
    while errors.by_ref().take(MAX_ERROR_LINE_LENGTH).read_until(b'\n', &mut bytes).is_ok_and(|length| length > 0) {
        let line = String::from_utf8_lossy(&bytes);
        tap.note('!', &line);
        if line.contains(char::is_alphanumeric) {
            let mut last_lines = lock(last_lines);
            if last_lines.len() == LAST_LINES {
                last_lines.pop_front();
            }
            last_lines.push_back(printable(line.trim()));
        }
        bytes.clear();
    }
}

fn wait_a_moment(is_done: impl Fn() -> bool) {
    let started = Instant::now();
    while !is_done() && started.elapsed() < MOMENT {
        thread::sleep(Duration::from_millis(1));
    }
}

pub struct Process {
    pub watched: Arc<Mutex<Watched>>,
    pub input: Pipe<ChildStdin>,
    pub output: BufReader<Pipe<ChildStdout>>,
    pub tap: Tap,
    last_errors: Arc<Mutex<VecDeque<String>>>,
    /// Ends when its standard error does.
    drainer: JoinHandle<()>,
}

impl Process {
    pub fn spawn(command: Command, name: &str, listener: Option<Listener>) -> io::Result<Self> {
        let mut child = set_apart(command).spawn()?;
        let ends = child.stdin().take().zip(child.stdout().take()).zip(child.stderr().take());
        let tap = Tap(listener.map(|listener| Arc::new((listener, format!("{name}[{}]", child.id()), 0.into()))));
        let watched = Watched { child, is_killed: Arc::default(), status: None, deadline: None, is_late: false };
        let ((input, output), errors) = ends.ok_or(io::ErrorKind::BrokenPipe)?;
        let (input, output) = pipes(input, output, &watched.is_killed)?;

        let last_errors = Arc::default();
        let (errors_tap, last_lines) = (tap.clone(), Arc::clone(&last_errors));
        let drainer = thread::Builder::new().spawn(move || drain(errors, &errors_tap, &last_lines))?;
        let (watched, output) = (Arc::new(Mutex::new(watched)), BufReader::new(output));
        Ok(Self { watched, input, output, tap, last_errors, drainer })
    }

    /// Gives it a moment to end by itself.
    pub fn await_end(&self) {
        wait_a_moment(|| !matches!(lock(&self.watched).child.try_wait(), Ok(None)));
    }

    /// Returns its status if it had ended by itself, and the last lines of its standard error.
    pub fn kill(&self) -> (Option<ExitStatus>, Vec<String>) {
        let status = {
            let mut watched = lock(&self.watched);
            watched.kill();
            watched.status
        };
        wait_a_moment(|| self.drainer.is_finished());
        (status, lock(&self.last_errors).drain(..).collect())
    }
}

/// The listener hears it out.
impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}
