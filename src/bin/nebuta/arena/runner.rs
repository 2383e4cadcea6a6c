//! Runs a match: several tables at once, each with its own processes.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, anyhow, ensure};
use nebuta::rules::{Variant, Variants};

use super::engines::Launcher;
use super::games::{Conditions, Record, RecordFile, Replayer, Schedule, Table, own_definition};
use super::lock;
use super::progress::Progress;
use super::results::Tally;

/// So many rounds of repeats are no chance, however short the file of openings is.
const FEWEST_STALE_ROUNDS: u64 = 20;

pub struct Match {
    pub variant: Variant,
    pub conditions: Conditions,
    pub concurrency: usize,
    pub launcher: Arc<Launcher>,
    /// Whether to end when all the openings have brought only repeats.
    pub may_give_up: bool,
}

pub enum Ending {
    Finished,
    OnlyRepeats,
    Interrupted,
}

/// What the tables share.
struct Office {
    schedule: Schedule,
    tally: Tally,
    file: Option<RecordFile>,
    progress: Progress,
}

impl Match {
    /// `out` is a file, and whether to resume it.
    pub fn run(&self, mut schedule: Schedule, mut tally: Tally, out: Option<(&Path, bool)>) -> Result<(Tally, Ending)> {
        let new_table = || Table::new(&self.conditions, &self.launcher);
        let mut first_table = new_table();
        match first_table.greet_all() {
            Err(_) if self.launcher.is_closed() => return Ok((tally, Ending::Interrupted)),
            greeted => greeted?,
        }
        let mut replayer = Replayer::new(Variants::built_in().clone());
        let recall = |record: Record| {
            self.check_is_ours(&record)?;
            replayer.check(&record)?;
            schedule.skip(record.game)?;
            tally.add(&record);
            tally.evidence.advance(|played| schedule.round_after(played));
            Ok(())
        };
        let file = out.map(|(path, resume)| RecordFile::open(path, resume, recall)).transpose()?;
        let progress = Progress::new(schedule.len(), tally.games);
        let office = Mutex::new(Office { schedule, tally, file, progress });

        let ran = std::thread::scope(|scope| {
            let open = |table| {
                let run = || self.run_table(table, &office).inspect_err(|_| self.launcher.close());
                std::thread::Builder::new().spawn_scoped(scope, run).inspect_err(|_| self.launcher.close())
            };
            let tables = [first_table].into_iter().chain(std::iter::repeat_with(new_table)).take(self.concurrency);
            let threads = tables.map(open).collect::<Result<Vec<_>, _>>()?;
            threads.into_iter().try_for_each(|thread| thread.join().map_err(|_| anyhow!("a game's thread failed"))?)
        });
        let office = office.into_inner().unwrap_or_else(PoisonError::into_inner);
        let ending = self.early_ending(&office).or(self.launcher.is_closed().then_some(Ending::Interrupted));
        // An empty file would stand in the way of the next try.
        if let Some((path, false)) = out.filter(|_| ran.is_err() && office.tally.games == 0) {
            drop(office.file);
            let _ = std::fs::remove_file(path);
        }
        ran.map(|()| (office.tally, ending.unwrap_or(Ending::Finished)))
    }

    fn check_is_ours(&self, record: &Record) -> Result<()> {
        let (ours, theirs) = (&self.conditions, record.conditions.as_ref().context("it has no settings to resume")?);
        let is_our_variant = record.variant.eq_ignore_ascii_case(self.variant.name());
        let same = [
            ("the variant", is_our_variant && record.definition == own_definition(&self.variant)),
            ("--engine or --each", theirs.engines == ours.engines),
            ("--seed or the openings", theirs.openings == ours.openings),
            ("--max-turns", theirs.max_turns == ours.max_turns),
            ("--tournament", theirs.tournament == ours.tournament),
            ("--noswap", theirs.noswap == ours.noswap),
        ];
        for (setting, is_same) in same {
            ensure!(is_same, "the settings differ from those of this game, in {setting}");
        }
        Ok(())
    }

    fn early_ending(&self, Office { schedule, tally, .. }: &Office) -> Option<Ending> {
        let is_stale = |period: u64| self.may_give_up && tally.evidence.stale_rounds >= period.max(FEWEST_STALE_ROUNDS);
        let only_repeats = schedule.period().is_some_and(is_stale).then_some(Ending::OnlyRepeats);
        tally.is_decided().then_some(Ending::Finished).or(only_repeats)
    }

    fn run_table(&self, mut table: Table<'_>, office: &Mutex<Office>) -> Result<()> {
        loop {
            let next = Some(lock(office))
                .filter(|office| self.early_ending(office).is_none())
                .map(|mut office| office.schedule.next());
            let Some(fixture) = next.transpose()?.flatten() else { break };
            let record = table.play(fixture);
            let office = &mut *lock(office);
            if self.launcher.is_closed() {
                return Ok(());
            }
            let record = record?;
            office.file.iter_mut().try_for_each(|file| file.add(&record))?;
            office.tally.add(&record);
            office.tally.evidence.advance(|played| office.schedule.round_after(played));
            office.progress.show(&record, &office.tally);
            if self.early_ending(office).is_some() {
                self.launcher.close();
            }
        }
        table.clear();
        Ok(())
    }
}
