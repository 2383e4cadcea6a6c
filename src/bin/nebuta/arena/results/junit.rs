//! Test results in JUnit's XML, which CI systems show.

use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use itertools::Itertools;
use maud::html;
use nebuta::protocol::escaped;

/// All but a pass have a message.
#[derive(Clone, Copy)]
pub enum Outcome<'a> {
    Passed,
    Failed(&'a str),
    Error(&'a str),
    Skipped(&'a str),
}

pub struct Case<'a> {
    pub name: &'a str,
    pub class: &'a str,
    pub time: Duration,
    pub outcome: Outcome<'a>,
    /// Lines that explain the outcome.
    pub details: &'a str,
}

/// One suite, written case by case.
pub struct Junit {
    file: BufWriter<File>,
    path: PathBuf,
    suite: &'static str,
    /// Passes, failures, errors and skipped cases.
    counts: [u64; 4],
}

/// XML cannot hold control characters, nor these two.
fn storable(line: &str) -> String {
    escaped(line).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

fn unwritable(path: &Path) -> String {
    format!("--junit: {} cannot be written", path.display())
}

impl Junit {
    pub fn create(path: &Path, suite: &'static str) -> Result<Self> {
        let file = BufWriter::new(File::create(path).with_context(|| unwritable(path))?);
        let mut junit = Self { file, path: path.into(), suite, counts: [0; 4] };
        junit.write_head().with_context(|| unwritable(path))?;
        Ok(junit)
    }

    /// It always has the same length, so that the final counts can take the place of the first.
    fn write_head(&mut self) -> io::Result<()> {
        let (suite, tests, [_, failures, errors, skipped]) = (self.suite, self.counts.iter().sum::<u64>(), self.counts);
        let counts = format!(r#"tests="{tests}" failures="{failures}" errors="{errors}" skipped="{skipped}""#);
        self.file.rewind()?;
        writeln!(self.file, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        writeln!(self.file, "<testsuites>\n<testsuite name=\"{suite}\" {counts:90}>")?;
        self.file.flush()
    }

    pub fn add(&mut self, case: &Case<'_>) -> Result<()> {
        let details = case.details.lines().map(storable).join("\n");
        let (kind, outcome) = match case.outcome {
            Outcome::Passed => (0, html! { @if !details.is_empty() { system-out { (details) } } }),
            Outcome::Failed(message) => (1, html! { failure message=(storable(message)) { (details) } }),
            Outcome::Error(message) => (2, html! { error message=(storable(message)) { (details) } }),
            Outcome::Skipped(message) => (3, html! { skipped message=(storable(message)) { (details) } }),
        };
        self.counts[kind] += 1;
        let time = format!("{:.3}", case.time.as_secs_f64());
        let case =
            html! { testcase name=(storable(case.name)) classname=(storable(case.class)) time=(time) { (outcome) } };
        writeln!(self.file, "{}", case.0).with_context(|| unwritable(&self.path))
    }

    pub fn finish(mut self) -> Result<()> {
        let ended = writeln!(self.file, "</testsuite>\n</testsuites>");
        ended.and_then(|()| self.write_head()).with_context(|| unwritable(&self.path))
    }
}
