//! Test results in JUnit's XML, which CI systems show.

use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use itertools::Itertools;
use maud::html;
use nebuta::output::{AtomicFile, Kind};
use nebuta::protocol::{decoded, escaped};
use tempfile::SpooledTempFile;

const REPORT: Kind = Kind { name: "a JUnit report", recognises: is_report };
/// More cases than fit in so many bytes wait in a temporary file.
const IN_MEMORY: usize = 1 << 20;

/// All but a pass have a message.
#[derive(Clone, Copy)]
pub enum CaseResult<'a> {
    Passed,
    Failed(&'a str),
    Error(&'a str),
    Skipped(&'a str),
}

pub struct Case<'a> {
    pub name: &'a str,
    pub class: &'a str,
    pub time: Duration,
    pub result: CaseResult<'a>,
    /// Lines that explain the result.
    pub details: &'a str,
}

/// One suite. Its file is written at the end.
pub struct Junit {
    output: AtomicFile,
    cases: SpooledTempFile,
    suite: &'static str,
    /// Passes, failures, errors and skipped cases.
    counts: [u64; 4],
}

/// XML cannot hold control characters, nor these two.
fn storable(line: &str) -> String {
    escaped(line).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

/// By its root element.
fn is_report(start: &[u8]) -> bool {
    let text = decoded(start);
    let mut parts = text.split('<');
    let is_prologue = |tag: &str| tag.starts_with(['?', '!']);
    parts.next().is_some_and(|before| before.trim().is_empty())
        && parts.find(|tag| !is_prologue(tag)).is_some_and(|root| root.starts_with("testsuite"))
}

impl Junit {
    pub fn create(path: &Path, suite: &'static str) -> Result<Self> {
        let output = super::sole_output(path, &REPORT, AtomicFile::open)?;
        Ok(Self { output, cases: SpooledTempFile::new(IN_MEMORY), suite, counts: [0; 4] })
    }

    pub fn add(&mut self, case: &Case<'_>) -> Result<()> {
        let details = case.details.lines().map(storable).join("\n");
        let (kind, result) = match case.result {
            CaseResult::Passed => (0, html! { @if !details.is_empty() { system-out { (details) } } }),
            CaseResult::Failed(message) => (1, html! { failure message=(storable(message)) { (details) } }),
            CaseResult::Error(message) => (2, html! { error message=(storable(message)) { (details) } }),
            CaseResult::Skipped(message) => (3, html! { skipped message=(storable(message)) { (details) } }),
        };
        self.counts[kind] += 1;
        let time = format!("{:.3}", case.time.as_secs_f64());
        let case =
            html! { testcase name=(storable(case.name)) classname=(storable(case.class)) time=(time) { (result) } };
        writeln!(self.cases, "{}", case.0).context("--junit: the cases cannot be kept in a temporary file")
    }

    pub fn finish(mut self) -> Result<()> {
        let (suite, tests, [_, failures, errors, skipped]) = (self.suite, self.counts.iter().sum::<u64>(), self.counts);
        let head = format!(
            r#"<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
<testsuite name="{suite}" tests="{tests}" failures="{failures}" errors="{errors}" skipped="{skipped}">
"#
        );
        self.cases.rewind()?;
        let mut report = head.as_bytes().chain(self.cases).chain(&b"</testsuite>\n</testsuites>\n"[..]);
        Ok(self.output.write(|mut file| io::copy(&mut report, &mut file).map(drop))?)
    }
}
