//! Tries an engine in all that a match asks of it.

mod games;
mod positions;
mod steps;

use std::collections::VecDeque;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::Result;
use nebuta::formats::{Forfeit, ForfeitReason};
use nebuta::protocol::Reply;
use nebuta::rules::{GameState, Variant};
use serde::Serialize;

use super::engines::{
    Clock, EngineConfig, GRACE, Launcher, MOMENT, UciEngine, play_answer, position_command, take_turn,
};
use crate::locks::lock;
use crate::printing::printable;
use steps::{Demand, STEPS, Step};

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
pub struct StepResult {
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

/// Yields a result for each step, until a signal comes.
pub struct Check<'a> {
    config: &'a EngineConfig,
    variant: &'a Variant,
    launcher: Arc<Launcher>,
    exchange: Arc<Mutex<VecDeque<String>>>,
    steps: std::slice::Iter<'static, Step>,
    /// Kept from a step that passed.
    engine: Option<UciEngine>,
    hangs: usize,
    has_failed: bool,
    is_hopeless: bool,
}

impl<'a> Check<'a> {
    pub fn new(config: &'a EngineConfig, variant: &'a Variant, variants_file: Option<&Path>) -> Result<Self> {
        let exchange = Arc::new(Mutex::new(VecDeque::new()));
        let heard = Arc::clone(&exchange);
        let listener = move |_: &str, direction, text: &str| {
            let mut lines = lock(&heard);
            if direction == '>' && text.starts_with("position ") {
                lines.clear();
            }
            lines.push_back(format!("{direction} {}", printable(text)));
            // The request is worth more than the start of a long answer.
            if lines.len() > SHOWN_LINES {
                let oldest_reply = lines.iter().position(|line| !line.starts_with('>')).unwrap_or(0);
                lines.remove(oldest_reply);
            }
        };
        let launcher = Launcher::new(variant, variants_file, Some(Arc::new(listener)))?;
        let steps = STEPS.iter();
        Ok(Self {
            config,
            variant,
            launcher,
            exchange,
            steps,
            engine: None,
            hangs: 0,
            has_failed: false,
            is_hopeless: false,
        })
    }

    pub fn was_interrupted(&self) -> bool {
        self.launcher.is_closed()
    }

    fn begin_endless_search(&self, engine: &mut UciEngine) -> GameState {
        let game = GameState::new(self.variant);
        engine.send(&format!("{}\ngo infinite\n", position_command(&game)));
        std::thread::sleep(MOMENT);
        game
    }

    fn perform(&self, demand: &Demand, games: Vec<GameState>, engine: &mut UciEngine) -> Result<(), Forfeit> {
        engine.new_game()?;
        match *demand {
            Demand::Handshake | Demand::Games => Ok(()),
            Demand::Turns(_, limit) => games.into_iter().try_for_each(|mut game| {
                let config = EngineConfig { limit: limit.unwrap_or(self.config.limit), ..self.config.clone() };
                let mut clocks: Vec<_> = (0..self.variant.sides()).map(|_| Clock::new(config.limit)).collect();
                let position = position_command(&game);
                take_turn((&config, engine), &mut clocks, &mut game, &position).map(drop)
            }),
            Demand::Stop => {
                let mut game = self.begin_endless_search(engine);
                play_answer(&mut game, &engine.best_move("stop\n", Duration::ZERO, |_| {})?)
            }
            Demand::Infinite => {
                self.begin_endless_search(engine);
                let is_ready = |reply| matches!(reply, Reply::ReadyOk | Reply::BestMove { .. }).then_some(reply);
                let is_searching = engine.ask("isready\n", GRACE, "readyok", is_ready, |_| {})? == Reply::ReadyOk;
                is_searching
                    .then_some(())
                    .ok_or_else(|| ForfeitReason::IllegalMove.because("it answered with no 'stop'"))
            }
            Demand::Quit => engine.quit(GRACE),
        }
    }

    fn run_step(&mut self, demand: &Demand, games: Vec<GameState>) -> Result<Option<Forfeit>> {
        let mut engine = self.engine.take().map_or_else(|| self.launcher.start(self.config), Ok)?;
        if let Err(forfeit) = self.perform(demand, games, &mut engine) {
            return Ok(Some(engine.kill_after(forfeit)));
        }
        self.engine = Some(engine).filter(|_| !matches!(demand, Demand::Quit | Demand::Infinite));
        Ok(None)
    }

    fn run(&mut self, step: &'static Step) -> Result<StepResult> {
        let started = Instant::now();
        let result = |grade, detail, exchange| {
            Ok(StepResult {
                step: step.name,
                grade,
                expected: step.expected,
                detail,
                exchange,
                time: started.elapsed(),
            })
        };
        if self.is_hopeless || self.has_failed && matches!(step.demand, Demand::Games) {
            return result(Grade::Skip, Some("mend the failures above first".into()), Vec::new());
        }
        let games = if let Demand::Turns(games, _) = step.demand { Some(games(self.variant)) } else { None };
        if games.as_ref().is_some_and(Vec::is_empty) {
            return result(
                Grade::Skip,
                Some(format!("no such position was found in {}", self.variant.name())),
                Vec::new(),
            );
        }
        lock(&self.exchange).clear();
        let forfeit = match step.demand {
            Demand::Games => games::first_forfeit(self.config, self.variant, &self.launcher)?,
            _ => self.run_step(&step.demand, games.unwrap_or_default())?,
        };
        let Some(Forfeit { reason, detail }) = forfeit else { return result(Grade::Pass, None, Vec::new()) };
        self.hangs += usize::from(step.is_needed && reason == ForfeitReason::Hang);
        self.has_failed |= step.is_needed;
        self.is_hopeless = self.hangs == MOST_HANGS || matches!(step.demand, Demand::Handshake);
        let grade = if step.is_needed { Grade::Fail } else { Grade::Warn };
        result(grade, Some(detail), lock(&self.exchange).drain(..).collect())
    }
}

impl Iterator for Check<'_> {
    type Item = Result<StepResult>;

    fn next(&mut self) -> Option<Self::Item> {
        let step = self.steps.next()?;
        Some(self.run(step)).filter(|_| !self.was_interrupted())
    }
}
