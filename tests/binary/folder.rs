//! Runs the binary in a folder of its own.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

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

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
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

/// For lines of a shell.
#[cfg_attr(not(unix), expect(dead_code))]
impl Folder {
    pub fn contents(&self) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
        let paths = fs::read_dir(&self.0).unwrap().map(|entry| entry.unwrap().path());
        paths.map(|path| (path.clone(), fs::read(path).ok())).collect()
    }

    /// The status, standard output and standard error of a shell's line.
    pub fn shell(&self, line: &str) -> (i32, Vec<u8>, String) {
        let mut shell = Command::new("sh");
        shell.args(["-ec", &format!("nebuta() {{ \"$0\" \"$@\"; }}; {line}"), NEBUTA]).current_dir(&self.0);
        let output = feed(shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()), "isready\n");
        (output.status.code().unwrap(), output.stdout, text(&output.stderr).into())
    }

    pub fn succeed(&self, line: &str) -> Vec<u8> {
        let (status, output, errors) = self.shell(line);
        assert_eq!(status, 0, "{line}: {errors}");
        output
    }

    /// It must say nothing but `cause`, and change nothing.
    pub fn refuse(&self, line: &str, cause: &str) {
        let before = self.contents();
        let (status, output, errors) = self.shell(line);
        assert!(status == 2 && output.is_empty() && errors.lines().count() == 1, "{line}: {status} {errors}");
        assert!(errors.contains(cause) && self.contents() == before, "{line}: {errors}");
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
