//! Runs a match: several referees at once, each with processes of its own.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, anyhow, ensure};
use nebuta::rules::{GameState, Variant, Variants};

use super::engines::Launcher;
use super::games::{Conditions, Record, RecordFile, Referee, Replayer, Schedule, own_definition};
use super::progress::RunningScore;
use super::results::Scoresheet;
use crate::locks::lock;

/// So many rounds in a row that bring no evidence are no chance.
const FEWEST_STALE_ROUNDS: u64 = 20;

pub struct Match {
    pub variant: Variant,
    pub conditions: Conditions,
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
struct Office<'a> {
    schedule: &'a mut Schedule,
    sheet: Scoresheet,
    file: Option<RecordFile>,
    progress: RunningScore,
}

fn count(record: &Record, game: GameState, schedule: &mut Schedule, sheet: &mut Scoresheet) -> Result<()> {
    schedule.mark_played(record)?;
    sheet.add(record, game);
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
        let new_referee = || Referee::new(&self.conditions, &self.launcher);
        let mut first_referee = new_referee();
        match first_referee.greet_all() {
            Err(_) if self.launcher.is_closed() => return Ok((sheet, Ending::Interrupted)),
            greeted => greeted?,
        }
        let mut replayer = Replayer::new(Variants::built_in().clone());
        let recall = |record: Record| {
            let game = replayer.check(&record)?;
            self.check_is_ours(&record, game.variant())?;
            count(&record, game, schedule, &mut sheet)
        };
        let file = out.map(|(path, resume)| RecordFile::open(path, resume, recall)).transpose()?;
        let progress = RunningScore::new(schedule.len(), sheet.games);
        let office = Mutex::new(Office { schedule, sheet, file, progress });

        let ran = std::thread::scope(|scope| {
            let open = |referee| {
                let run = || self.play_games(referee, &office).inspect_err(|_| self.launcher.close());
                std::thread::Builder::new().spawn_scoped(scope, run).inspect_err(|_| self.launcher.close())
            };
            let referees =
                [first_referee].into_iter().chain(std::iter::repeat_with(new_referee)).take(self.concurrency);
            let threads = referees.map(open).collect::<Result<Vec<_>, _>>()?;
            threads.into_iter().try_for_each(|thread| thread.join().map_err(|_| anyhow!("a game's thread failed"))?)
        });
        let office = office.into_inner().unwrap_or_else(PoisonError::into_inner);
        let ending = self.early_ending(&office).or(self.launcher.is_closed().then_some(Ending::Interrupted));
        ran.map(|()| (office.sheet, ending.unwrap_or(Ending::Finished)))
    }

    fn check_is_ours(&self, record: &Record, variant: &Variant) -> Result<()> {
        let (ours, theirs) = (&self.conditions, record.conditions.as_ref().context("it has no settings to resume")?);
        let is_our_variant = record.variant.eq_ignore_ascii_case(self.variant.name());
        let same = [
            ("the variant", is_our_variant && own_definition(variant) == own_definition(&self.variant)),
            ("the engines", theirs.engines == ours.engines),
            ("--seed or the openings", theirs.openings == ours.openings),
            ("--max-turns", theirs.max_turns == ours.max_turns),
            ("--tournament", theirs.tournament == ours.tournament),
            ("--noswap", theirs.noswap == ours.noswap),
            ("--balanced", theirs.balanced == ours.balanced),
            ("--draw or --resign", theirs.adjudication == ours.adjudication),
        ];
        for (setting, is_same) in same {
            ensure!(is_same, "the settings differ from those of this game, in {setting}");
        }
        Ok(())
    }

    fn early_ending(&self, Office { schedule, sheet, .. }: &Office<'_>) -> Option<Ending> {
        let is_stale = |period: u64| sheet.evidence.stale_rounds >= period.max(FEWEST_STALE_ROUNDS);
        let only_repeats = schedule.period().is_some_and(is_stale).then_some(Ending::OnlyRepeats);
        let only_forfeits = (sheet.evidence.spoilt_rounds >= FEWEST_STALE_ROUNDS).then_some(Ending::OnlyForfeits);
        sheet.is_decided().then_some(Ending::Finished).or(only_forfeits.or(only_repeats).filter(|_| self.may_give_up))
    }

    fn play_games(&self, mut referee: Referee<'_>, office: &Mutex<Office<'_>>) -> Result<()> {
        loop {
            let next = Some(lock(office))
                .filter(|office| self.early_ending(office).is_none() && !self.launcher.is_closed())
                .map(|mut office| office.schedule.next());
            let Some(fixture) = next.transpose()?.flatten() else { break };
            let played = referee.play(fixture);
            let office = &mut *lock(office);
            if self.launcher.is_closed() {
                return Ok(());
            }
            let (record, game) = played?;
            office.file.iter().try_for_each(|file| file.add(&record))?;
            count(&record, game, office.schedule, &mut office.sheet)?;
            office.progress.show(&record, &office.sheet);
            if self.early_ending(office).is_some() {
                self.launcher.close();
            }
        }
        referee.shut_down_all();
        Ok(())
    }
}
