//! Runs a file of positions, and keeps the score.

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use indicatif::{ProgressBar, ProgressStyle};
use nebuta::engine::Limits;
use nebuta::protocol::{Line, Settings};

use super::analyst::Analyst;
use super::finding::Finding;
use super::in_order::in_order;
use super::problem::Problem;
use super::source::Source;
use crate::arena::results::junit::{Case, Junit, Outcome};
use crate::exit;
use crate::printing::complain;

pub struct Suite {
    pub settings: Settings,
    pub limits: Limits,
    pub is_json: bool,
    pub has_many_lines: bool,
    pub junit: Option<Junit>,
}

enum Entry {
    Blank,
    Bad { line: u64, cause: String },
    Found(Box<Finding>),
}

#[derive(Default)]
struct Counts {
    positions: u64,
    passed: u64,
    failed: u64,
    bad: u64,
}

fn entry(number: u64, line: Line, analyst: &mut Analyst, (settings, limits): &(Settings, Limits)) -> Entry {
    let read =
        if let Line::Text(text) = line { Problem::read(&text, settings) } else { Err(anyhow!("it is over 1 MiB")) };
    match read {
        Ok(Some(problem)) => Entry::Found(Finding::new(number, problem, analyst, limits).into()),
        Ok(None) => Entry::Blank,
        Err(error) => Entry::Bad { line: number, cause: super::source::cause(&error) },
    }
}

/// It shows only on a terminal, and has a length only for a file.
fn progress_bar(source: &Source) -> Result<ProgressBar> {
    let bar = ProgressBar::no_length();
    let length = if bar.is_hidden() { None } else { source.count_lines() };
    length.into_iter().for_each(|length| bar.set_length(length));
    let template =
        if length.is_some() { "{bar:24} {pos}/{len} {elapsed} {msg}" } else { "{spinner} {pos} {elapsed} {msg}" };
    Ok(bar.with_style(ProgressStyle::with_template(template)?).with_finish(indicatif::ProgressFinish::AndClear))
}

impl Suite {
    /// What `is_interrupted` cuts short does not count.
    pub fn run(
        mut self,
        source: Source,
        analysts: Vec<Analyst>,
        is_interrupted: impl Fn() -> bool,
    ) -> Result<ExitCode> {
        let (name, bar, mut counts) = (source.name.clone(), progress_bar(&source)?, Counts::default());
        let task = Arc::new((self.settings.clone(), self.limits.clone()));
        let worker = |mut analyst| {
            let task = Arc::clone(&task);
            move |(number, line): (u64, io::Result<Line>)| line.map(|line| entry(number, line, &mut analyst, &task))
        };
        let entries = in_order((1..).zip(source.lines()), analysts.into_iter().map(worker).collect())?;
        let recorded = entries.take_while(|_| !is_interrupted()).try_for_each(|entry| {
            let entry = entry?.with_context(|| format!("{name} cannot be read"))?;
            bar.suspend(|| self.record(entry, &name, &mut counts))?;
            if counts.passed + counts.failed > 0 {
                bar.set_message(format!("{} passed, {} failed", counts.passed, counts.failed));
            }
            bar.inc(1);
            anyhow::Ok(())
        });
        drop(bar);
        self.junit.map_or(Ok(()), Junit::finish).and(recorded)?;
        let Counts { positions, passed, failed, bad } = counts;
        if passed + failed + bad > 0 {
            let _ = writeln!(io::stderr(), "positions {positions}, passed {passed}, failed {failed}, bad lines {bad}");
        } else if positions == 0 && !is_interrupted() {
            complain(&format!("{name} has no position"));
        }
        Ok(ExitCode::from(match () {
            () if is_interrupted() => exit::INTERRUPTED,
            () if bad > 0 => exit::FAILURE,
            () => u8::from(failed > 0),
        }))
    }

    fn record(&mut self, entry: Entry, file: &str, counts: &mut Counts) -> Result<()> {
        let warn = |line, cause: &str| complain(&format!("{file}, line {line}: {cause}"));
        match entry {
            Entry::Blank => Ok(()),
            Entry::Bad { line, cause } => {
                counts.bad += 1;
                warn(line, &cause);
                let (name, outcome) = (&format!("line {line}"), Outcome::Error(&cause));
                self.add_case(&Case { name, class: file, time: Duration::ZERO, outcome, details: "" })
            }
            Entry::Found(finding) => {
                let (failure, text) = (finding.failure(), finding.to_string());
                counts.positions += 1;
                counts.passed += u64::from(finding.passed == Some(true));
                counts.failed += u64::from(failure.is_some());
                let shown = if self.is_json { &finding.to_json(self.has_many_lines).to_string() } else { &text };
                writeln!(io::stdout(), "{shown}")?;
                failure.iter().for_each(|failure| warn(finding.line, failure));
                let name = &finding.problem.id.clone().unwrap_or_else(|| format!("line {}", finding.line));
                let outcome = failure.as_deref().map_or(Outcome::Passed, Outcome::Failed);
                self.add_case(&Case { name, class: file, time: finding.time, outcome, details: &text })
            }
        }
    }

    fn add_case(&mut self, case: &Case<'_>) -> Result<()> {
        self.junit.as_mut().map_or(Ok(()), |junit| junit.add(case))
    }
}
