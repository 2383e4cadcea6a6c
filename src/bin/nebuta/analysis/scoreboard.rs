//! The counts and the report of a suite, which a signal may finish at any time.

use std::io::{self, Write};
use std::sync::Mutex;
use std::time::Duration;

use anyhow::Result;

use super::entry::SuiteEntry;
use crate::files::junit::{Case, CaseResult, Junit};
use crate::locks::lock;

#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub positions: u64,
    pub passed: u64,
    pub failed: u64,
    pub bad: u64,
}

impl Counts {
    /// On standard error, if there is any verdict.
    pub fn tell(self) {
        let Self { positions, passed, failed, bad } = self;
        if passed + failed + bad > 0 {
            let _ = writeln!(io::stderr(), "positions {positions}, passed {passed}, failed {failed}, bad lines {bad}");
        }
    }
}

pub struct Scoreboard {
    file: String,
    kept: Mutex<(Counts, Option<Junit>)>,
}

impl Scoreboard {
    pub fn new(file: &str, junit: Option<Junit>) -> Self {
        Self { file: file.into(), kept: Mutex::new((Counts::default(), junit)) }
    }

    pub fn has_report(&self) -> bool {
        lock(&self.kept).1.is_some()
    }

    pub fn add(&self, entry: &SuiteEntry) -> Result<Counts> {
        let ((counts, junit), complaint) = (&mut *lock(&self.kept), entry.complaint());
        let (time, result) = match &entry.result {
            Ok(result) => {
                let verdict = match &complaint {
                    Some(failure) => CaseResult::Failed(failure),
                    None if result.passed().is_some() => CaseResult::Passed,
                    None => CaseResult::Skipped("the line expects nothing: it has no bm, am or perft count"),
                };
                counts.positions += 1;
                counts.passed += u64::from(matches!(verdict, CaseResult::Passed));
                counts.failed += u64::from(complaint.is_some());
                (result.time, verdict)
            }
            Err(cause) => {
                counts.bad += 1;
                (Duration::ZERO, CaseResult::Error(cause))
            }
        };
        if let Some(junit) = junit {
            let name = &entry.id.clone().unwrap_or_else(|| format!("line {}", entry.line));
            junit.add(&Case {
                name,
                class: &self.file,
                time,
                result,
                details: &entry.to_text().unwrap_or_default(),
            })?;
        }
        Ok(*counts)
    }

    /// Writes the report, if nobody has yet.
    pub fn finish(&self) -> Result<Counts> {
        let (counts, junit) = &mut *lock(&self.kept);
        junit.take().map_or(Ok(()), Junit::finish).map(|()| *counts)
    }
}
