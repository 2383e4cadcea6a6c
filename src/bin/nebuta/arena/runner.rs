//! Runs a match: several tables at once, each with its own processes.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, anyhow, ensure};
use nebuta::rules::{Side, Variant, Variants};

use super::children::Children;
use super::contestant::{Contestant, Fault};
use super::progress::Progress;
use super::record::{Conditions, Forfeit, Record, Replayer, own_definition};
use super::record_file::RecordFile;
use super::referee::{Seat, referee};
use super::schedule::{Fixture, Schedule};
use super::tally::Tally;

/// For each engine, the processes of one table that are not in a game.
type Bench = HashMap<usize, Vec<Contestant>>;

pub struct Match {
    pub variant: Variant,
    /// Where the engines find the variant, if it is not built in.
    pub variants_file: Option<String>,
    pub conditions: Conditions,
    pub concurrency: usize,
}

/// What the tables share.
struct Office {
    schedule: Schedule,
    tally: Tally,
    file: Option<RecordFile>,
    progress: Progress,
}

fn enter(office: &Mutex<Office>) -> MutexGuard<'_, Office> {
    office.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Match {
    /// Returns the tally, and whether a signal cut the match short. `out` is a file, and whether
    /// to resume it.
    pub fn run(&self, mut schedule: Schedule, mut tally: Tally, out: Option<(&Path, bool)>) -> Result<(Tally, bool)> {
        let children = Children::watched()?;
        let on_signal = Arc::clone(&children);
        ctrlc::set_handler(move || on_signal.close()).context("signals cannot be caught")?;
        // Every command is tried before the first game, and before the file is made.
        let started = self.conditions.engines.iter().map(|entrant| Ok(vec![Contestant::start(entrant, &children)?]));
        let mut first_bench: Bench = started.collect::<Result<Vec<_>>>()?.into_iter().enumerate().collect();

        let mut replayer = Replayer::new(Variants::built_in().clone());
        let recall = |record: Record| {
            self.check_is_ours(&record)
                .and_then(|()| replayer.check(&record))
                .and_then(|()| schedule.skip(record.game))?;
            tally.add(&record);
            tally.advance_sprt(false);
            Ok(())
        };
        let file = out.map(|(path, resume)| RecordFile::open(path, resume, recall)).transpose()?;
        let (games, played) = (schedule.len(), tally.games);
        let office = Mutex::new(Office { schedule, tally, file, progress: Progress::new(games, played) });

        let ran = std::thread::scope(|scope| {
            let mut open_table = || {
                let (bench, office, children) = (std::mem::take(&mut first_bench), &office, &children);
                let run = move || self.run_table(bench, office, children).inspect_err(|_| children.close());
                std::thread::Builder::new().spawn_scoped(scope, run).inspect_err(|_| children.close())
            };
            let tables = (0..self.concurrency).map(|_| open_table()).collect::<Result<Vec<_>, _>>()?;
            tables.into_iter().try_for_each(|table| table.join().map_err(|_| anyhow!("a game's thread failed"))?)
        });
        let Office { tally, file, .. } = office.into_inner().unwrap_or_else(PoisonError::into_inner);
        // An empty file would stand in the way of the next try.
        if let Some((path, false)) = out.filter(|_| ran.is_err() && tally.games == 0) {
            drop(file);
            let _ = std::fs::remove_file(path);
        }
        let was_cut_short = children.is_closed() && !tally.is_decided();
        ran.map(|()| (tally, was_cut_short))
    }

    fn check_is_ours(&self, record: &Record) -> Result<()> {
        let (ours, theirs) = (&self.conditions, record.conditions.as_ref().context("it has no settings to resume")?);
        let same = [
            (
                "the variant",
                record.variant == self.variant.name() && record.definition == own_definition(&self.variant),
            ),
            ("--engine or --each", theirs.engines == ours.engines),
            ("--seed or the openings", theirs.openings == ours.openings),
            ("--max-turns", theirs.max_turns == ours.max_turns),
        ];
        for (setting, is_same) in same {
            ensure!(is_same, "the settings differ from those of this game, in {setting}");
        }
        Ok(())
    }

    fn run_table(&self, mut bench: Bench, office: &Mutex<Office>, children: &Children) -> Result<()> {
        loop {
            let next = Some(enter(office))
                .filter(|office| !office.tally.is_decided())
                .map(|mut office| office.schedule.next());
            let Some(fixture) = next.transpose()?.flatten() else { break };
            let record = self.play(fixture, &mut bench, children);
            let Office { tally, file, progress, .. } = &mut *enter(office);
            if children.is_closed() {
                return Ok(());
            }
            let record = record?;
            file.iter_mut().try_for_each(|file| file.add(&record))?;
            tally.add(&record);
            tally.advance_sprt(false);
            progress.show(&record, tally);
            if tally.is_decided() {
                children.close();
            }
        }
        bench.into_values().flatten().for_each(Contestant::dismiss);
        Ok(())
    }

    fn play(&self, fixture: Fixture, bench: &mut Bench, children: &Children) -> Result<Record> {
        let Fixture { number, opening, mut game, seating } = fixture;
        let entrants = || seating.iter().map(|&engine| &self.conditions.engines[engine]);
        let (mut contestants, mut fault): (_, Option<(usize, Fault)>) = (Vec::new(), None);
        for (side, entrant) in entrants().enumerate() {
            let idle = bench.entry(seating[side]).or_default().pop();
            let mut contestant = idle.map_or_else(|| Contestant::start(entrant, children), Ok)?;
            fault = contestant.prepare(entrant, self.variants_file.as_deref())?.err().map(|fault| (side, fault));
            contestants.push(contestant);
            if fault.is_some() {
                break;
            }
        }
        if fault.is_none() {
            let mut seats: Vec<_> =
                entrants().zip(&mut contestants).map(|(entrant, contestant)| Seat::new(entrant, contestant)).collect();
            fault = referee(&mut game, &mut seats, self.conditions.max_turns)
                .err()
                .map(|(side, fault)| (Side::index(side), fault));
        }
        // The offender is dropped, so its next game starts it afresh.
        let offender = fault.as_ref().map(|&(side, _)| side);
        for (side, contestant) in contestants.into_iter().enumerate().filter(|&(side, _)| Some(side) != offender) {
            bench.entry(seating[side]).or_default().push(contestant);
        }
        let forfeit = fault.map(|(side, fault)| (fault.cause, Forfeit { side: side + 1, detail: fault.detail }));
        let record = Record::of(number, &game, entrants().map(|entrant| entrant.name.clone()).collect(), forfeit);
        Ok(Record { opening: Some(opening), conditions: Some(self.conditions.clone()), ..record })
    }
}
