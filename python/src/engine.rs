//! The engine, and its work in the background.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use nebuta::engine::{self, ResourceError, ReviewEvent, ReviewScope, Running, Weights};
use nebuta::protocol::{ErrorCode, Notice};
use nebuta::rules::{GameState, Turn};
use pyo3::prelude::*;

use crate::error::{SIGNAL_POLL_INTERVAL, bad_file, refusal, refusal_of, warn};
use crate::event::Event;
use crate::state::State;
use crate::table::Table;

/// Numbers are cut to what fits, as in the protocol.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Limits {
    depth: Option<f64>,
    nodes: Option<f64>,
    movetime: Option<f64>,
    #[pyo3(default)]
    mate: Option<f64>,
    #[pyo3(default)]
    clocks: Vec<Option<f64>>,
    #[pyo3(default)]
    increments: Vec<Option<f64>>,
    #[pyo3(default)]
    movestogo: Option<f64>,
    #[pyo3(default)]
    searchmoves: Vec<String>,
    #[pyo3(default)]
    infinite: bool,
    #[pyo3(default)]
    ponder: bool,
}

impl Limits {
    fn in_game(self, game: &GameState) -> PyResult<engine::Limits> {
        let (time, count) = (|amount: f64| Duration::from_millis(amount as u64), |amount: f64| amount as u32);
        let mut limits = engine::Limits::default();
        limits.depth = self.depth.map(count);
        limits.nodes = self.nodes.map(|amount| amount as u64);
        limits.movetime = self.movetime.map(time);
        limits.mate = self.mate.map(count);
        limits.moves_to_go = self.movestogo.map(count);
        (limits.infinite, limits.ponder) = (self.infinite, self.ponder);
        limits.clocks.iter_mut().zip(self.clocks).for_each(|(clock, left)| *clock = left.map(time));
        limits.increments.iter_mut().zip(self.increments).for_each(|(own, gain)| *own = time(gain.unwrap_or(0.0)));
        for text in self.searchmoves {
            // The engine would only drop an illegal one.
            let turn: Turn = text.parse().map_err(refusal)?;
            game.clone().play_within_turn(&turn).map_err(refusal)?;
            limits.search_moves.extend((!turn.is_empty()).then_some(turn));
        }
        Ok(limits)
    }
}

#[pyclass(module = "nebuta._native")]
pub struct Engine(engine::Engine);

impl Engine {
    /// Lends `game` to the engine. If that kept it, the next action played in it would copy its history.
    fn in_game<T>(&mut self, game: &GameState, work: impl FnOnce(&mut engine::Engine) -> T) -> PyResult<T> {
        *self.0.game_mut() = game.clone();
        let misfits = [("eval_file", self.0.weights_misfit()), ("table_path", self.0.table_misfit())];
        let done = match misfits.into_iter().find_map(|(option, misfit)| Some((option, misfit?))) {
            Some((option, misfit)) => Err(refusal_of(ErrorCode::BadOption, format!("{option}: {misfit}"))),
            None => Ok(work(&mut self.0)),
        };
        *self.0.game_mut() = GameState::new(game.variant());
        done
    }
}

#[pymethods]
impl Engine {
    #[new]
    fn new() -> Self {
        Self(engine::Engine::default())
    }

    /// The package has checked the name and the range.
    fn set_number(&mut self, py: Python<'_>, name: &str, number: u64) -> PyResult<()> {
        let options = self.0.options_mut();
        match name {
            "threads" => options.threads = number as usize,
            "multi_pv" => options.multi_pv = number as usize,
            "distinct_first_actions" => options.distinct_first_actions = number != 0,
            "move_overhead" => options.move_overhead = Duration::from_millis(number),
            "skill_level" => options.skill_level = number as u8,
            "seed" => options.seed = number,
            _ => py.detach(|| self.0.set_hash(number as usize)).map_err(refusal)?,
        }
        Ok(())
    }

    fn set_weights(&mut self, path: Option<PathBuf>) -> PyResult<()> {
        self.0.set_weights(match path {
            None => Weights::default(),
            Some(path) if path.as_os_str() == "none" => Weights::general(),
            Some(path) => Weights::from_file(&path).map_err(|error| bad_file(&path, error))?,
        });
        Ok(())
    }

    fn set_table(&mut self, table: Option<&Table>, uses_built_in: bool) {
        self.0.set_table(table.map(|table| table.table.clone()));
        self.0.use_built_in_table(uses_built_in);
    }

    fn clear(&mut self, py: Python<'_>) {
        py.detach(|| self.0.clear_memory());
    }

    fn evaluate(&mut self, game: &State) -> PyResult<Vec<i32>> {
        self.in_game(&game.0, |engine| engine.evaluate())
    }

    /// `salt` changes the engine's seed for this search alone.
    fn search(&mut self, py: Python<'_>, game: &State, limits: Limits, salt: u64) -> PyResult<SearchHandle> {
        let (limits, side, (sender, events)) = (limits.in_game(&game.0)?, game.0.side(), mpsc::channel());
        warn(py, Notice::of_clocks(&limits, &game.0), 3)?;
        let on_event = move |event| match event {
            engine::Event::Info(info) => _ = sender.send(Event::of_line(&info, side)),
            engine::Event::Finished(Some(best)) => _ = sender.send(Event::of_best(&best)),
            _ => {}
        };
        self.0.options_mut().seed ^= salt;
        let started = self.in_game(&game.0, |engine| engine.start(limits, on_event));
        self.0.options_mut().seed ^= salt;
        SearchHandle::new(started?, events)
    }

    fn review(&mut self, game: &State, limits: Limits) -> PyResult<SearchHandle> {
        let (limits, (sender, events)) = (limits.in_game(&game.0)?, mpsc::channel());
        let on_event = move |event| match event {
            ReviewEvent::Turn(turn) => _ = sender.send(Event::of_turn(&turn)),
            ReviewEvent::Finished(review) => _ = sender.send(Event::Accuracy { accuracy: review.accuracy() }),
            _ => {}
        };
        SearchHandle::new(
            self.in_game(&game.0, |engine| engine.start_review(limits, ReviewScope::default(), on_event))?,
            events,
        )
    }
}

/// A search or a review.
#[pyclass(frozen, module = "nebuta._native")]
pub struct SearchHandle {
    running: Running,
    events: Mutex<Receiver<Event>>,
}

impl SearchHandle {
    fn new(started: Result<Running, ResourceError>, events: Receiver<Event>) -> PyResult<Self> {
        Ok(Self { running: started.map_err(refusal)?, events: Mutex::new(events) })
    }
}

#[pymethods]
impl SearchHandle {
    /// Gives each event to `on_event`. An exception, Ctrl-C included, stops the work, and is raised once
    /// that has ended.
    fn follow(&self, py: Python<'_>, on_event: &Bound<'_, PyAny>) -> PyResult<()> {
        let mut outcome = Ok(());
        loop {
            match py.detach(|| {
                self.events.lock().unwrap_or_else(PoisonError::into_inner).recv_timeout(SIGNAL_POLL_INTERVAL)
            }) {
                Ok(event) => outcome = outcome.and_then(|()| on_event.call1((event,)).map(drop)),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return outcome,
            }
            outcome = outcome.and_then(|()| py.check_signals()).inspect_err(|_| self.stop());
        }
    }

    fn stop(&self) {
        self.running.stop();
    }

    fn ponder_hit(&self) {
        self.running.ponder_hit();
    }
}
