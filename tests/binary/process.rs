//! Runs the binary.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Command, ExitStatus, Output, Stdio};
use std::sync::Once;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

pub const NEBUTA: &str = env!("CARGO_BIN_EXE_nebuta");
pub const ODD_VARIANTS: &str = "tests/data/odd_variants.toml";

/// In milliseconds, far beyond `PATIENCE`: a search that waits for it fails its test.
pub const AGES: u64 = 1_000_000_000;
pub const NO_MOVE: [&str; 2] = ["info depth 0 score cp 0", "bestmove (none)"];
pub const NO_TABLE: &str = "setoption name TablePath value none";
pub const WIN_IN_ONE: &str = "position variant hexachess fen Ra1/Pe1,Ri9 1 13,0";

/// Only a hang takes this long. `scripts/other_systems.sh` says that an emulator runs the tests.
pub const PATIENCE: Duration = Duration::from_secs(if option_env!("EMULATED").is_some() { 300 } else { 60 });

/// Tests that run as a background job ignore SIGINT. A child inherits that, but not a handler.
pub fn let_children_hear_signals() {
    static DONE: Once = Once::new();
    DONE.call_once(|| ctrlc::set_handler(|| std::process::exit(130)).unwrap());
}

pub fn command(arguments: &[&str]) -> Command {
    let_children_hear_signals();
    let mut command = Command::new(NEBUTA);
    command.args(arguments).env_remove("RUST_LOG").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// Sends all of `input` in one write, and then ends it.
pub fn run(arguments: &[&str], input: impl AsRef<[u8]>) -> Output {
    feed(&mut command(arguments), input)
}

pub fn feed(command: &mut Command, input: impl AsRef<[u8]>) -> Output {
    let mut child = command.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
    thread::spawn(move || stdin.write_all(&input));
    let (stdout, stderr) = (drain(child.stdout.take().unwrap()), drain(child.stderr.take().unwrap()));
    Output { status: exit_status(&mut child), stdout: stdout.join().unwrap(), stderr: stderr.join().unwrap() }
}

pub fn drain(mut pipe: impl Read + Send + 'static) -> JoinHandle<Vec<u8>> {
    thread::spawn(move || {
        let mut bytes = Vec::new();
        pipe.read_to_end(&mut bytes).unwrap();
        bytes
    })
}

/// A child that hangs is killed, so that it does not outlive the tests.
pub fn exit_status(child: &mut Child) -> ExitStatus {
    let started = Instant::now();
    while started.elapsed() < PATIENCE {
        if let Some(status) = child.try_wait().unwrap() {
            return status;
        }
        thread::sleep(Duration::from_millis(2));
    }
    child.kill().unwrap();
    panic!("it did not exit until it was killed: {:?}", child.wait());
}

pub fn text(bytes: &[u8]) -> &str {
    std::str::from_utf8(bytes).unwrap()
}

pub fn output_lines(arguments: &[&str], input: impl AsRef<[u8]>) -> Vec<String> {
    let output = run(arguments, input);
    assert!(output.status.success(), "{output:?}");
    let lines: Vec<String> = text(&output.stdout).lines().map(str::to_owned).collect();
    assert!(lines.iter().all(|line| !line.ends_with(' ')), "{lines:?}");
    lines
}

pub fn replies(input: impl AsRef<[u8]>) -> Vec<String> {
    output_lines(&[], input)
}

/// The replies of an engine that has to search in `haneto` too.
pub fn searched(commands: impl AsRef<str>) -> Vec<String> {
    replies(format!("{NO_TABLE}\n{}", commands.as_ref()))
}

/// The word after `key`.
pub fn field<'a>(line: &'a str, key: &str) -> &'a str {
    line.split(' ').skip_while(|word| *word != key).nth(1).unwrap_or_else(|| panic!("no {key} in {line}"))
}

pub fn number(line: &str, key: &str) -> u64 {
    field(line, key).parse().unwrap()
}

pub fn pv(info: &str) -> &str {
    info.split_once(" pv ").unwrap_or_else(|| panic!("no pv in {info}")).1
}

pub fn scored(lines: &[String]) -> impl DoubleEndedIterator<Item = &str> {
    lines.iter().map(String::as_str).filter(|line| line.starts_with("info depth "))
}

pub fn last_info(lines: &[String]) -> &str {
    scored(lines).next_back().unwrap_or_else(|| panic!("no score in {lines:?}"))
}

/// The first words of all lines but `info`. It also checks that each `bestmove` had a score.
pub fn outline(lines: &[String]) -> String {
    for search in lines.split_inclusive(|line| line.starts_with("bestmove")) {
        let is_answered = search.last().unwrap().starts_with("bestmove");
        assert!(!is_answered || last_info(search).contains(" score "), "{lines:?}");
    }
    let words = lines.iter().filter_map(|line| line.split(' ').next());
    words.filter(|word| *word != "info").collect::<Vec<_>>().join(" ")
}

/// What a search says, without the words that depend on the machine's speed.
pub fn timeless(lines: &[String]) -> Vec<String> {
    let without_time = |line: &String| match line.split_once(" nps ") {
        Some((start, _)) => format!("{start} pv {}", pv(line)),
        None => line.clone(),
    };
    lines.iter().map(without_time).collect()
}

/// An engine whose input stays open.
pub struct Engine {
    pub child: Child,
    pub input: Option<ChildStdin>,
    log: Option<JoinHandle<Vec<u8>>>,
    pub lines: Receiver<String>,
}

impl Engine {
    pub fn start(arguments: &[&str]) -> Self {
        let mut child = command(arguments).spawn().unwrap();
        let (input, output) = (child.stdin.take(), child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            BufReader::new(output).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        let log = child.stderr.take().map(drain);
        Self { child, input, log, lines }
    }

    /// One that has to search in `haneto` too.
    pub fn searching() -> Self {
        let mut engine = Self::start(&[]);
        engine.send(NO_TABLE);
        engine
    }

    pub fn send(&mut self, commands: &str) {
        self.write(format!("{commands}\n").as_bytes());
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.input.as_mut().unwrap().write_all(bytes).unwrap();
    }

    /// Waits for it to exit by itself. Returns its status, its unread lines and its standard error.
    pub fn exit(mut self) -> (Option<i32>, Vec<String>, String) {
        let mut lines = Vec::new();
        loop {
            match self.lines.recv_timeout(PATIENCE) {
                Ok(line) => lines.push(line),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => panic!("no exit after {:?}", lines.last()),
            }
        }
        let log = self.log.take().unwrap().join().unwrap();
        (exit_status(&mut self.child).code(), lines, text(&log).to_owned())
    }

    /// Ends the input, and returns the unread lines.
    pub fn finish(mut self) -> Vec<String> {
        self.input = None;
        let (status, lines, log) = self.exit();
        assert_eq!((status, log.as_str()), (Some(0), ""));
        lines
    }

    /// The most memory that it has held, in MiB, where the system says.
    pub fn peak_memory(&self) -> Option<u64> {
        cfg!(target_os = "linux").then(|| {
            let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
            let mut words = status.split_whitespace().skip_while(|word| *word != "VmHWM:");
            words.nth(1).unwrap().parse::<u64>().unwrap() >> 10
        })
    }

    /// The lines up to and with the first that begins with `start`.
    pub fn until(&mut self, start: &str) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        while !lines.last().is_some_and(|line| line.starts_with(start)) {
            lines.push(self.lines.recv_timeout(PATIENCE).unwrap_or_else(|_| panic!("no '{start}' after {lines:?}")));
        }
        lines
    }

    /// The first line after `commands` that begins with `start`.
    pub fn ask(&mut self, commands: &str, start: &str) -> String {
        self.send(commands);
        self.until(start).pop().unwrap()
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
