//! Runs a match: several referees at once, each with processes of its own.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, anyhow, bail, ensure};
use itertools::Itertools;
use nebuta::formats::Replayer;
use nebuta::protocol::escaped;
use nebuta::rules::{Variant, Variants};

use super::engines::{Launcher, UciEngine};
use super::games::{
    Length, MatchSettings, Openings, PgnFile, Record, RecordFile, Referee, Schedule, Shard, Tournament, Withdrawal,
};
use super::progress::Progress;
use super::results::{Scoresheet, is_same_variant};
use crate::locks::lock;
use crate::printing::{complain, counted};

/// So many rounds in a row that bring no evidence are no chance.
const MIN_STALE_ROUNDS: u64 = 20;

pub struct Match {
    pub variant: Variant,
    pub settings: MatchSettings,
    pub length: Length,
    pub shard: Option<Shard>,
    pub concurrency: usize,
    pub launcher: Arc<Launcher>,
    pub pgn: Option<PgnFile>,
}

pub enum Ending {
    Finished,
    OnlyRepeats,
    OnlyForfeits,
    Interrupted,
}

/// What the referees share.
struct Shared<'a> {
    schedule: Schedule,
    openings: &'a mut Openings,
    sheet: &'a mut Scoresheet,
    file: Option<RecordFile>,
    progress: Progress,
}

fn count(record: &Record, schedule: &mut Schedule, sheet: &mut Scoresheet) -> Result<()> {
    schedule.mark_played(record)?;
    sheet.add(record);
    sheet.evidence.advance(|played| schedule.round_after(played));
    Ok(())
}

impl Match {
    /// Enters the games in `sheet`, and returns the schedule if it got as far as one. `out` is a file, and whether
    /// to resume it.
    pub fn run(
        mut self,
        openings: &mut Openings,
        sheet: &mut Scoresheet,
        out: Option<(&Path, bool)>,
    ) -> Result<(Ending, Option<Schedule>)> {
        let (ready, failed) = match self.start_engines(sheet) {
            _ if self.launcher.is_closed() => return Ok((Ending::Interrupted, None)),
            started => started?,
        };
        let (mut replayer, mut resumed) = (Replayer::new(Variants::built_in().clone()), None);
        let recall = |line| {
            let record: Record = replayer.replay(line)?;
            let stored = record.settings.as_ref().context("it has no settings to resume")?;
            // The schedule depends on who was withdrawn, so the first run's choice stands.
            let schedule = resumed.get_or_insert_with(|| self.schedule(&stored.withdrawn, stored.even_schedule));
            let other_variant = !is_same_variant(record.game.state.variant(), &self.variant);
            if let Some(setting) = other_variant.then_some("the variant").or(stored.difference(&self.settings)) {
                bail!("the settings differ from those of this game, in {setting}");
            }
            count(&record, schedule, sheet)?;
            self.pgn.iter().try_for_each(|pgn| pgn.add_recalled(&record))
        };
        let file = out.map(|(path, resume)| RecordFile::open(path, resume, recall)).transpose()?;
        let mut schedule = resumed.unwrap_or_else(|| self.schedule(&failed, ready.len() > 2));
        self.note_withdrawals(&failed, &mut schedule, sheet)?;
        schedule.warnings().for_each(|warning| complain(&warning));

        let progress = Progress::start(&self.announcement(&schedule, sheet), schedule.len(), sheet);
        let shared = Mutex::new(Shared { schedule, openings, sheet, file, progress });
        self.play_in_parallel(ready, &shared)?;
        let shared = shared.into_inner().unwrap_or_else(PoisonError::into_inner);
        let ending = self.early_ending(&shared).or(self.launcher.is_closed().then_some(Ending::Interrupted));
        Ok((ending.unwrap_or(Ending::Finished), Some(shared.schedule)))
    }

    /// A process of each engine that gets through its handshake, by its name, and the engines that do not. It is an
    /// error if no match is left without those.
    fn start_engines(&self, sheet: &Scoresheet) -> Result<(HashMap<String, UciEngine>, Vec<Withdrawal>)> {
        let (engines, mut ready, mut failed) = (&self.settings.engines, HashMap::new(), Vec::<Withdrawal>::new());
        let is_about_first = sheet.evidence.sprt.is_some() || self.settings.tournament == Tournament::Gauntlet;
        for (index, config) in engines.iter().enumerate() {
            match self.launcher.start_ready(config) {
                Ok(engine) => _ = ready.insert(config.name.clone(), engine),
                Err(error) if engines.len() == 2 || index == 0 && is_about_first || self.launcher.is_closed() => {
                    return Err(error);
                }
                Err(error) => failed.push(Withdrawal { name: config.name.clone(), detail: format!("{error:#}") }),
            }
        }
        let details = failed.iter().map(|withdrawal| &withdrawal.detail).format("; ");
        ensure!(ready.len() >= 2, "fewer than two engines can play: {details}");
        Ok((ready, failed))
    }

    /// Also completes the settings.
    fn schedule(&mut self, withdrawn: &[Withdrawal], is_even: bool) -> Schedule {
        let settings = &mut self.settings;
        let others = settings.engines.iter().filter(|config| withdrawn.iter().all(|out| out.name != config.name));
        // Only the records of another match can leave so few, and their settings will be found to differ.
        if others.clone().count() >= 2 {
            settings.engines = others.cloned().collect();
        }
        (settings.withdrawn, settings.even_schedule) = (withdrawn.to_vec(), is_even);
        let schedule = Schedule::new(settings, self.variant.sides(), self.length, self.shard);
        settings.round_length = schedule.round_length;
        schedule
    }

    /// An engine that fails only in a resumed match keeps its place in the schedule, for a later run.
    fn note_withdrawals(&self, failed: &[Withdrawal], schedule: &mut Schedule, sheet: &mut Scoresheet) -> Result<()> {
        for Withdrawal { name, detail } in failed.iter().chain(&self.settings.withdrawn).unique_by(|out| &out.name) {
            let index = self.settings.engines.iter().position(|config| config.name == *name);
            // The SPRT counts only whole rounds.
            ensure!(index.is_none() || sheet.evidence.sprt.is_none(), "{detail}");
            let extent = if index.is_some() { "until a --resume in which it starts" } else { "from the whole match" };
            complain(&format!("{name} is withdrawn {extent}: {detail}"));
            schedule.absent.extend(index);
            sheet.withdrawn.insert(name.clone(), detail.clone());
        }
        Ok(())
    }

    fn announcement(&self, schedule: &Schedule, sheet: &Scoresheet) -> String {
        let (variant, engines) = (escaped(self.variant.name()), self.settings.engines.len());
        let (games, bound) =
            (counted(schedule.len(), "game"), if sheet.evidence.sprt.is_some() { "up to " } else { "" });
        let part = if self.shard.is_some() { " in this shard" } else { "" };
        let played = if sheet.games > 0 { format!(" ({} played already)", sheet.games) } else { String::new() };
        format!("playing {bound}{games} of {variant} among {engines} engines{part}{played}")
    }

    fn early_ending(&self, Shared { schedule, sheet, .. }: &Shared<'_>) -> Option<Ending> {
        let is_stale = |period: u64| sheet.evidence.stale_rounds >= period.max(MIN_STALE_ROUNDS);
        let only_repeats = schedule.period().is_some_and(is_stale).then_some(Ending::OnlyRepeats);
        let only_forfeits = (sheet.evidence.void_rounds >= MIN_STALE_ROUNDS).then_some(Ending::OnlyForfeits);
        let no_evidence = only_forfeits.or(only_repeats).filter(|_| self.length == Length::UntilSprtDecides);
        sheet.is_decided().then_some(Ending::Finished).or(no_evidence)
    }

    /// The first referee gets the processes that are `ready`.
    fn play_in_parallel(&self, mut ready: HashMap<String, UciEngine>, shared: &Mutex<Shared<'_>>) -> Result<()> {
        std::thread::scope(|scope| {
            let spawn = |_| {
                let referee = Referee::new(&self.settings, &self.launcher, std::mem::take(&mut ready));
                let run = || self.play_games(referee, shared).inspect_err(|_| self.launcher.close());
                std::thread::Builder::new().spawn_scoped(scope, run).inspect_err(|_| self.launcher.close())
            };
            let threads = (0..self.concurrency).map(spawn).collect::<Result<Vec<_>, _>>()?;
            threads.into_iter().try_for_each(|thread| thread.join().map_err(|_| anyhow!("a game's thread failed"))?)
        })
    }

    fn play_games(&self, mut referee: Referee<'_>, shared: &Mutex<Shared<'_>>) -> Result<()> {
        loop {
            let next = {
                let shared = &mut *lock(shared);
                let goes_on = self.early_ending(shared).is_none() && !self.launcher.is_closed();
                if goes_on { shared.schedule.next(shared.openings)? } else { None }
            };
            let Some(scheduled) = next else { break };
            let played = referee.play(scheduled);
            let shared = &mut *lock(shared);
            if self.launcher.is_closed() {
                return Ok(());
            }
            let record = played?;
            shared.file.iter().try_for_each(|file| file.add(&record))?;
            self.pgn.iter().try_for_each(|pgn| pgn.add_played(&record))?;
            count(&record, &mut shared.schedule, shared.sheet)?;
            shared.progress.show(&record, shared.sheet);
            if self.early_ending(shared).is_some() {
                self.launcher.close();
            }
        }
        referee.shut_down_all();
        Ok(())
    }
}
