//! Engines with faults.

use std::process::Command;
use std::time::{Duration, Instant};

use crate::folder::Folder;
use crate::process::text;

pub const REAL: &str = "--engine name=real depth=1 option.Hash=1";

impl Folder {
    /// The flag for an engine named `mock`. The script explains the `modes`.
    pub fn mock(&self, modes: &str) -> String {
        self.write("mock.sh", include_str!("../../data/mock_engine.sh"));
        let arguments: Vec<_> = modes.split(' ').map(|word| format!("arg={word}")).collect();
        format!("--engine name=mock cmd=sh arg=mock.sh {}", arguments.join(" "))
    }

    /// The real engine, whose input and output go through these scripts of `sed`.
    pub fn mock_edited(&self, input: &str, output: &str) -> String {
        self.write("input.sed", input);
        self.write("output.sed", output);
        format!("{} option.Hash=1", self.mock("edited"))
    }

    /// It plays soundly, but always tells this score.
    pub fn mock_scoring(&self, cp: i32) -> String {
        self.mock_edited("", &format!("s/ score [a-z]* [-0-9]*/ score cp {cp}/")) + " depth=1"
    }

    pub fn assert_no_mock_is_left(&self) {
        let pids = self.read("pids");
        assert!(!pids.is_empty());
        for pid in pids.lines() {
            wait_until(&format!("process {pid} has ended"), || {
                let state = Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap().stdout;
                // In a container, nothing may reap an orphan.
                text(&state).trim().chars().next().is_none_or(|state| state == 'Z')
            });
        }
    }
}

/// Gives up well before a mock's own sleep ends.
pub fn wait_until(what: &str, is_so: impl Fn() -> bool) {
    let started = Instant::now();
    while !is_so() {
        assert!(started.elapsed() < Duration::from_secs(40), "waited in vain until {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}
