//! Runs the binary in a folder of its own.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

use crate::process::{NEBUTA, command, feed, text};

/// Games that take a moment.
pub const QUICK: &str = "match --each nodes=100 option.Hash=1 --max-turns 10";

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, words: &str) -> Command {
        let mut command = command(&words.split_whitespace().collect::<Vec<_>>());
        command.current_dir(self.0.path()).env("NEBUTA", NEBUTA);
        command
    }

    pub fn exits(&self, status: i32, words: &str) -> Output {
        let output = feed(&mut self.command(words), "");
        assert_eq!(output.status.code(), Some(status), "{words}: {output:?}");
        output
    }

    /// It must succeed. Returns its standard output.
    pub fn run(&self, words: &str) -> String {
        text(&self.exits(0, words).stdout).into()
    }

    /// It must fail, and say `complaint`.
    pub fn refuses(&self, words: &str, complaint: &str) -> Output {
        let output = self.exits(2, words);
        assert!(text(&output.stderr).contains(complaint), "{words}: no '{complaint}' in {output:?}");
        output
    }

    /// In the order of their numbers, and without the times, which vary.
    pub fn records(&self, name: &str) -> Vec<Value> {
        let mut records = json_lines(&self.read(name));
        records.sort_by_key(|record| record["game"].as_u64().unwrap());
        let searches = records.iter_mut().filter_map(|record| record.get_mut("searches")?.as_array_mut()).flatten();
        searches.filter_map(Value::as_object_mut).for_each(|search| drop(search.remove("time")));
        records
    }

    pub fn play(&self, words: &str, out: &str) -> Vec<Value> {
        self.run(&format!("{words} --out {out}"));
        self.records(out)
    }
}

/// Without the line that varies from run to run.
pub fn timeless(summary: &str) -> String {
    summary.split_inclusive('\n').filter(|line| !line.starts_with("mean time a turn: ")).collect()
}

pub fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap_or_else(|error| panic!("{error}: {line}"))).collect()
}

pub fn strings(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|item| item.as_str().unwrap()).collect()
}
