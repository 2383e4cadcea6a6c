//! Tries an engine in all that a match asks of it.

mod games;
mod positions;
mod report;
mod steps;

use std::collections::VecDeque;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::Result;
use nebuta::formats::{Forfeit, ForfeitReason};
use nebuta::protocol::Reply;
use nebuta::rules::{GameState, Variant};

use crate::arena::engines::{
    Clock, EngineConfig, GRACE, Launcher, MOMENT, UciEngine, play_answer, position_command, take_turn,
};
use crate::locks::lock;
use crate::printing::printable;
use positions::Positions;
pub use report::Status;
use report::StepResult;
use steps::{STEPS, Step, Test};

/// How many lines of an exchange are shown.
const SHOWN_LINES: usize = 16;
/// An engine that has hung so often is not waited for again.
const MAX_HANGS: usize = 3;

/// Yields a result for each step, until a signal comes.
pub struct ReadinessCheck<'a> {
    config: &'a EngineConfig,
    variant: &'a Variant,
    positions: Positions<'a>,
    launcher: Arc<Launcher>,
    exchange: Arc<Mutex<VecDeque<String>>>,
    steps: std::slice::Iter<'static, Step>,
    /// Kept from a step that passed.
    engine: Option<UciEngine>,
    hangs: usize,
    has_failed: bool,
    has_given_up: bool,
}

impl<'a> ReadinessCheck<'a> {
    pub fn new(config: &'a EngineConfig, variant: &'a Variant, variants_file: Option<&Path>) -> Result<Self> {
        let exchange = Arc::new(Mutex::new(VecDeque::new()));
        let logged = Arc::clone(&exchange);
        let listener = move |_: &str, direction, text: &str| {
            let mut lines = lock(&logged);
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
            positions: Positions::new(variant),
            launcher,
            exchange,
            steps,
            engine: None,
            hangs: 0,
            has_failed: false,
            has_given_up: false,
        })
    }

    pub fn was_interrupted(&self) -> bool {
        self.launcher.is_closed()
    }

    fn go_infinite(&self, engine: &mut UciEngine) -> GameState {
        let game = GameState::new(self.variant);
        engine.send(&format!("{}\ngo infinite\n", position_command(&game)));
        std::thread::sleep(MOMENT);
        game
    }

    fn run_test(&self, test: &Test, games: Vec<GameState>, engine: &mut UciEngine) -> Result<(), Forfeit> {
        engine.new_game()?;
        match *test {
            Test::Handshake | Test::Games => Ok(()),
            Test::Turns(_, limit) => games.into_iter().try_for_each(|mut game| {
                let config = EngineConfig { limit: limit.unwrap_or(self.config.limit), ..self.config.clone() };
                let mut clocks: Vec<_> = (0..self.variant.sides()).map(|_| Clock::new(config.limit)).collect();
                let position = position_command(&game);
                take_turn((&config, engine), &mut clocks, &mut game, &position).map(drop)
            }),
            Test::Stop => {
                let mut game = self.go_infinite(engine);
                play_answer(&mut game, &engine.best_move("stop\n", Duration::ZERO, |_| {})?)
            }
            Test::Infinite => {
                self.go_infinite(engine);
                let is_ready = |reply| matches!(reply, Reply::ReadyOk | Reply::BestMove { .. }).then_some(reply);
                let is_searching = engine.ask("isready\n", GRACE, "readyok", is_ready, |_| {})? == Reply::ReadyOk;
                is_searching
                    .then_some(())
                    .ok_or_else(|| ForfeitReason::IllegalMove.because("it answered with no 'stop'"))
            }
            Test::Quit => engine.quit(GRACE),
        }
    }

    fn forfeit_in(&mut self, test: &Test, games: Vec<GameState>) -> Result<Option<Forfeit>> {
        let mut engine = self.engine.take().map_or_else(|| self.launcher.start(self.config), Ok)?;
        if let Err(forfeit) = self.run_test(test, games, &mut engine) {
            return Ok(Some(engine.kill_after(forfeit)));
        }
        self.engine = Some(engine).filter(|_| !matches!(test, Test::Quit | Test::Infinite));
        Ok(None)
    }

    fn run(&mut self, step: &'static Step) -> Result<StepResult> {
        let started = Instant::now();
        let result = |status, detail, exchange| {
            Ok(StepResult {
                name: step.name,
                status,
                expected: step.expected,
                detail,
                exchange,
                time: started.elapsed(),
            })
        };
        if self.has_given_up || self.has_failed && matches!(step.test, Test::Games) {
            return result(Status::Skip, Some("mend the failures above first".into()), Vec::new());
        }
        let games = if let Test::Turns(games, _) = step.test { Some(games(&self.positions)) } else { None };
        if games.as_ref().is_some_and(Vec::is_empty) {
            return result(
                Status::Skip,
                Some(format!("no such position was found in {}", self.variant.name())),
                Vec::new(),
            );
        }
        lock(&self.exchange).clear();
        let forfeit = match step.test {
            Test::Games => games::first_forfeit(self.config, self.variant, &self.launcher)?,
            _ => self.forfeit_in(&step.test, games.unwrap_or_default())?,
        };
        let Some(Forfeit { reason, detail }) = forfeit else { return result(Status::Pass, None, Vec::new()) };
        self.hangs += usize::from(step.is_required && reason == ForfeitReason::Hang);
        self.has_failed |= step.is_required;
        self.has_given_up = self.hangs == MAX_HANGS || matches!(step.test, Test::Handshake);
        let status = if step.is_required { Status::Fail } else { Status::Warn };
        result(status, Some(detail), lock(&self.exchange).drain(..).collect())
    }
}

impl Iterator for ReadinessCheck<'_> {
    type Item = Result<StepResult>;

    fn next(&mut self) -> Option<Self::Item> {
        let step = self.steps.next()?;
        Some(self.run(step)).filter(|_| !self.was_interrupted())
    }
}
