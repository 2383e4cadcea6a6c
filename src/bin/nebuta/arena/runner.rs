//! Runs a match: several referees at once, each with processes of its own.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, anyhow, bail};
use nebuta::formats::Replayer;
use nebuta::rules::{Variant, Variants};

use super::engines::Launcher;
use super::games::{MatchSettings, Record, RecordFile, Referee, Schedule};
use super::progress::RunningScore;
use super::results::{Scoresheet, is_same_variant};
use crate::locks::lock;

/// So many rounds in a row that bring no evidence are no chance.
const FEWEST_STALE_ROUNDS: u64 = 20;

pub struct Match {
    pub variant: Variant,
    pub settings: MatchSettings,
    pub concurrency: usize,
    pub launcher: Arc<Launcher>,
    /// Whether to end when the games bring no more evidence.
    pub may_give_up: bool,
}

pub enum Ending {
    Finished,
    OnlyRepeats,
    OnlyForfeits,
    Interrupted,
}

/// What the referees share.
struct Shared<'a> {
    schedule: &'a mut Schedule,
    sheet: Scoresheet,
    file: Option<RecordFile>,
    progress: RunningScore,
}

fn count(record: &Record, schedule: &mut Schedule, sheet: &mut Scoresheet) -> Result<()> {
    schedule.mark_played(record)?;
    sheet.add(record);
    sheet.evidence.advance(|played| schedule.round_after(played));
    Ok(())
}

impl Match {
    /// `out` is a file, and whether to resume it.
    pub fn run(
        &self,
        schedule: &mut Schedule,
        mut sheet: Scoresheet,
        out: Option<(&Path, bool)>,
    ) -> Result<(Scoresheet, Ending)> {
        let new_referee = || Referee::new(&self.settings, &self.launcher);
        let mut first_referee = new_referee();
        match first_referee.handshake_all() {
            Err(_) if self.launcher.is_closed() => return Ok((sheet, Ending::Interrupted)),
            ready => ready?,
        }
        let mut replayer = Replayer::new(Variants::built_in().clone());
        let recall = |line| {
            let record = replayer.replay(line)?;
            self.check_is_ours(&record)?;
            count(&record, schedule, &mut sheet)
        };
        let file = out.map(|(path, resume)| RecordFile::open(path, resume, recall)).transpose()?;
        let progress = RunningScore::new(schedule.len(), sheet.games);
        let shared = Mutex::new(Shared { schedule, sheet, file, progress });

        let ran = std::thread::scope(|scope| {
            let open = |referee| {
                let run = || self.play_games(referee, &shared).inspect_err(|_| self.launcher.close());
                std::thread::Builder::new().spawn_scoped(scope, run).inspect_err(|_| self.launcher.close())
            };
            let referees =
                [first_referee].into_iter().chain(std::iter::repeat_with(new_referee)).take(self.concurrency);
            let threads = referees.map(open).collect::<Result<Vec<_>, _>>()?;
            threads.into_iter().try_for_each(|thread| thread.join().map_err(|_| anyhow!("a game's thread failed"))?)
        });
        let shared = shared.into_inner().unwrap_or_else(PoisonError::into_inner);
        let ending = self.early_ending(&shared).or(self.launcher.is_closed().then_some(Ending::Interrupted));
        ran.map(|()| (shared.sheet, ending.unwrap_or(Ending::Finished)))
    }

    fn check_is_ours(&self, record: &Record) -> Result<()> {
        let (variant, settings) =
            (record.game.state.variant(), record.settings.as_ref().context("it has no settings to resume")?);
        let other_variant = (!is_same_variant(variant, &self.variant)).then_some("the variant");
        match other_variant.or_else(|| settings.difference(&self.settings)) {
            Some(setting) => bail!("the settings differ from those of this game, in {setting}"),
            None => Ok(()),
        }
    }

    fn early_ending(&self, Shared { schedule, sheet, .. }: &Shared<'_>) -> Option<Ending> {
        let is_stale = |period: u64| sheet.evidence.stale_rounds >= period.max(FEWEST_STALE_ROUNDS);
        let only_repeats = schedule.period().is_some_and(is_stale).then_some(Ending::OnlyRepeats);
        let only_forfeits = (sheet.evidence.void_rounds >= FEWEST_STALE_ROUNDS).then_some(Ending::OnlyForfeits);
        sheet.is_decided().then_some(Ending::Finished).or(only_forfeits.or(only_repeats).filter(|_| self.may_give_up))
    }

    fn play_games(&self, mut referee: Referee<'_>, shared: &Mutex<Shared<'_>>) -> Result<()> {
        loop {
            let next = Some(lock(shared))
                .filter(|shared| self.early_ending(shared).is_none() && !self.launcher.is_closed())
                .map(|mut shared| shared.schedule.next());
            let Some(scheduled) = next.transpose()?.flatten() else { break };
            let played = referee.play(scheduled);
            let shared = &mut *lock(shared);
            if self.launcher.is_closed() {
                return Ok(());
            }
            let record = played?;
            shared.file.iter().try_for_each(|file| file.add(&record))?;
            count(&record, shared.schedule, &mut shared.sheet)?;
            shared.progress.show(&record, &shared.sheet);
            if self.early_ending(shared).is_some() {
                self.launcher.close();
            }
        }
        referee.shut_down_all();
        Ok(())
    }
}
