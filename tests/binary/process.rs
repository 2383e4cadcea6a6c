//! Runs the binary.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Output, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

pub const NEBUTA: &str = env!("CARGO_BIN_EXE_nebuta");

/// Only a hang takes this long, even on a busy machine.
const PATIENCE: Duration = Duration::from_secs(60);

pub fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(NEBUTA);
    command.args(arguments).env_remove("RUST_LOG").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// Sends all of `input` in one write, and then ends it.
pub fn run(arguments: &[&str], input: impl AsRef<[u8]>) -> Output {
    let mut child = command(arguments).spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
    std::thread::spawn(move || stdin.write_all(&input));
    child.wait_with_output().unwrap()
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

/// The word after `key`.
pub fn field<'a>(line: &'a str, key: &str) -> &'a str {
    line.split(' ').skip_while(|word| *word != key).nth(1).unwrap_or_else(|| panic!("no {key} in {line}"))
}

/// An engine whose input stays open.
pub struct Engine {
    pub child: Child,
    pub input: ChildStdin,
    pub lines: Receiver<String>,
}

impl Engine {
    pub fn start(arguments: &[&str]) -> Self {
        let mut child = command(arguments).stderr(Stdio::null()).spawn().unwrap();
        let (input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            BufReader::new(output).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { child, input, lines }
    }

    pub fn send(&mut self, commands: &str) {
        self.input.write_all(format!("{commands}\n").as_bytes()).unwrap();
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
