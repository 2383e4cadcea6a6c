//! Tries an engine in all that a match asks of it.

mod positions;
mod steps;

use std::collections::VecDeque;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::Result;
use nebuta::protocol::Reply;
use nebuta::rules::{GameState, Variant};
use serde::Serialize;

use super::contestant::GRACE;
use super::process::MOMENT;
use super::turn::judge;
use super::{Cause, Contestant, Entrant, Fault, Launcher, position_command, take_turn};
use crate::arena::lock;
use crate::printing::printable;
use steps::{STEPS, Step, Task};

/// How many lines of an exchange are shown.
const SHOWN_LINES: usize = 16;
/// An engine that has hung so often is not waited for again.
const MOST_HANGS: usize = 3;

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Grade {
    Pass,
    Fail,
    /// It failed in what a match does not need.
    Warn,
    Skip,
}

#[derive(Serialize)]
pub struct Finding {
    #[serde(rename = "name")]
    pub step: &'static str,
    #[serde(rename = "result")]
    pub grade: Grade,
    pub expected: &'static str,
    /// What went wrong, or why it was skipped.
    pub detail: Option<String>,
    /// The last lines before it went wrong.
    pub exchange: Vec<String>,
    #[serde(skip)]
    pub time: Duration,
}

/// Yields a finding for each step, until a signal comes.
pub struct Check<'a> {
    entrant: &'a Entrant,
    variant: &'a Variant,
    launcher: Arc<Launcher>,
    exchange: Arc<Mutex<VecDeque<String>>>,
    steps: std::slice::Iter<'static, Step>,
    /// Kept from a step that passed.
    contestant: Option<Contestant>,
    hangs: usize,
    is_hopeless: bool,
}

impl<'a> Check<'a> {
    pub fn new(entrant: &'a Entrant, variant: &'a Variant, variants_file: Option<&Path>) -> Result<Self> {
        let exchange = Arc::new(Mutex::new(VecDeque::new()));
        let heard = Arc::clone(&exchange);
        let listener = move |_: &str, direction, text: &str| {
            let mut lines = lock(&heard);
            lines.push_back(format!("{direction} {}", printable(text)));
            // The request is worth more than the start of a long answer.
            if lines.len() > SHOWN_LINES {
                let oldest_reply = lines.iter().position(|line| !line.starts_with('>')).unwrap_or(0);
                lines.remove(oldest_reply);
            }
        };
        let launcher = Launcher::new(variant, variants_file, Some(Arc::new(listener)))?;
        let steps = STEPS.iter();
        Ok(Self { entrant, variant, launcher, exchange, steps, contestant: None, hangs: 0, is_hopeless: false })
    }

    pub fn was_interrupted(&self) -> bool {
        self.launcher.is_closed()
    }

    fn begin_endless_search(&self, contestant: &mut Contestant) -> GameState {
        let game = GameState::new(self.variant);
        contestant.tell(&format!("{}\ngo infinite\n", position_command(&game)));
        std::thread::sleep(MOMENT);
        game
    }

    fn perform(&self, task: &Task, games: Vec<GameState>, contestant: &mut Contestant) -> Result<(), Fault> {
        contestant.new_game()?;
        match *task {
            Task::Handshake => Ok(()),
            Task::Turns(_, limit) => games.into_iter().try_for_each(|mut game| {
                let entrant = Entrant { limit: limit.unwrap_or(self.entrant.limit), ..self.entrant.clone() };
                let mut clocks: Vec<_> = (0..self.variant.sides()).map(|_| entrant.clock()).collect();
                lock(&self.exchange).clear();
                let position = position_command(&game);
                take_turn((&entrant, contestant), &mut clocks, &mut game, &position).map(drop)
            }),
            Task::Stop => {
                let mut game = self.begin_endless_search(contestant);
                judge(&mut game, &contestant.best_move("stop\n", Duration::ZERO, |_| {})?)
            }
            Task::Infinite => {
                self.begin_endless_search(contestant);
                let is_ready = |reply| matches!(reply, Reply::ReadyOk | Reply::BestMove { .. }).then_some(reply);
                let is_searching = contestant.ask("isready\n", GRACE, "readyok", is_ready, |_| {})? == Reply::ReadyOk;
                is_searching.then_some(()).ok_or_else(|| Cause::IllegalMove.because("it answered with no 'stop'"))
            }
            Task::Quit => contestant.quit(GRACE),
        }
    }

    fn run(&mut self, step: &'static Step) -> Result<Finding> {
        let started = Instant::now();
        let finding = |grade, detail, exchange| {
            Ok(Finding { step: step.name, grade, expected: step.expected, detail, exchange, time: started.elapsed() })
        };
        if self.is_hopeless {
            return finding(Grade::Skip, Some("mend the failures above first".into()), Vec::new());
        }
        let games = if let Task::Turns(games, _) = step.task { Some(games(self.variant)) } else { None };
        if games.as_ref().is_some_and(Vec::is_empty) {
            return finding(
                Grade::Skip,
                Some(format!("no such position was found in {}", self.variant.name())),
                Vec::new(),
            );
        }
        lock(&self.exchange).clear();
        let mut contestant = self.contestant.take().map_or_else(|| self.launcher.start(self.entrant), Ok)?;
        let Err(fault) = self.perform(&step.task, games.unwrap_or_default(), &mut contestant) else {
            self.contestant = Some(contestant).filter(|_| !matches!(step.task, Task::Quit | Task::Infinite));
            return finding(Grade::Pass, None, Vec::new());
        };
        self.hangs += usize::from(step.is_needed && fault.cause == Cause::Hang);
        self.is_hopeless = self.hangs == MOST_HANGS || matches!(step.task, Task::Handshake);
        let detail = contestant.expel(fault).detail;
        let grade = if step.is_needed { Grade::Fail } else { Grade::Warn };
        finding(grade, Some(detail), lock(&self.exchange).drain(..).collect())
    }
}

impl Iterator for Check<'_> {
    type Item = Result<Finding>;

    fn next(&mut self) -> Option<Self::Item> {
        let step = self.steps.next()?;
        Some(self.run(step)).filter(|_| !self.was_interrupted())
    }
}
