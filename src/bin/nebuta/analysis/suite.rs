//! Runs a file of positions.

use std::collections::HashSet;
use std::io::{self, Write};
use std::process::{self, ExitCode};
use std::sync::Arc;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use nebuta::engine::Limits;
use nebuta::protocol::{Line, Settings};

use super::entry::SuiteEntry;
use super::in_order::in_order;
use super::scoreboard::{Counts, Scoreboard};
use super::searcher::Searcher;
use crate::exit;
use crate::files::Source;
use crate::files::junit::Junit;
use crate::printing::{complain, even_if_unread, printable};
use crate::signals::{is_interrupted, on_interrupt};

pub struct Suite {
    pub settings: Settings,
    pub limits: Limits,
    pub is_json: bool,
    pub has_many_lines: bool,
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
    /// The report has all that was done, however the run ends.
    pub fn run(self, source: Source, searchers: Vec<Box<dyn Searcher>>, junit: Option<Junit>) -> Result<ExitCode> {
        let (name, bar) = (source.name.clone(), progress_bar(&source)?);
        let scoreboard = Arc::new(Scoreboard::new(&name, junit));
        // The main thread may be waiting for input, for a search or for its reader.
        let (interrupted, shown) = (Arc::clone(&scoreboard), bar.downgrade());
        on_interrupt(move || {
            let counts = interrupted.finish();
            shown.upgrade().inspect(|bar| bar.finish_and_clear());
            counts.map_or_else(|error| complain(&format!("{error:#}")), |counts| counts.tell());
            process::exit(exit::INTERRUPTED.into());
        })?;

        let suite = Arc::new(self);
        let worker = |mut searcher: Box<dyn Searcher>| {
            let task = Arc::clone(&suite);
            move |(number, line): (u64, io::Result<Line>)| {
                line.map(|line| SuiteEntry::run(number, line, &task.settings, &mut *searcher, &task.limits))
            }
        };
        let entries = in_order((1..).zip(source.lines()), searchers.into_iter().map(worker).collect())?;
        let mut opcodes_seen = HashSet::new();
        let recorded = entries.take_while(|_| !is_interrupted()).try_for_each(|entry| {
            if let Some(entry) = entry?.with_context(|| format!("{name} cannot be read"))? {
                let Counts { passed, failed, .. } = scoreboard.add(&entry)?;
                let shown = bar.suspend(|| suite.show(&entry, &name, &mut opcodes_seen));
                // A report is worth finishing even if nobody reads along.
                if scoreboard.has_report() { even_if_unread(shown) } else { shown }?;
                if passed + failed > 0 {
                    bar.set_message(format!("{passed} passed, {failed} failed"));
                }
            }
            bar.inc(1);
            anyhow::Ok(())
        });
        while is_interrupted() {
            std::thread::park();
        }
        drop(bar);
        let counts = scoreboard.finish()?;
        // A failure stands whatever the other lines would have brought.
        if counts.failed + counts.bad > 0 { even_if_unread(recorded) } else { recorded }?;
        counts.tell();
        if counts.positions + counts.bad == 0 {
            complain(&format!("{name} has no position"));
        }
        Ok(if counts.bad > 0 { exit::FAILURE } else { u8::from(counts.failed > 0) }.into())
    }

    fn show(&self, entry: &SuiteEntry, file: &str, opcodes_seen: &mut HashSet<String>) -> Result<()> {
        let text = if self.is_json { Some(entry.to_json(self.has_many_lines).to_string()) } else { entry.to_text() };
        let written = text.map_or(Ok(()), |text| writeln!(io::stdout(), "{text}"));
        let opcodes = entry.unchecked_opcodes.iter().map(|opcode| printable(opcode));
        let warnings = opcodes.filter(|opcode| opcodes_seen.insert(opcode.to_lowercase())).map(|opcode| {
            format!(
                "the operation '{opcode}' is skipped, here and on later lines: only bm, am and D1, D2, ... are checked"
            )
        });
        warnings.chain(entry.complaint()).for_each(|cause| complain(&format!("{file}, line {}: {cause}", entry.line)));
        written.context("standard output cannot be written")
    }
}
