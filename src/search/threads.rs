//! What each thread of a search works with, and the starting of helper threads.

use std::slice::IterMut;
use std::sync::Arc;
use std::thread::Scope;
use std::time::Duration;

use super::heuristics::Heuristics;
use super::history::HistoryTables;
use super::limits::{Limits, TimePlan};
use super::request::SearchRequest;
use super::signals::Signals;
use super::time::TimeManager;
use super::turns::TurnGenerator;
use super::value::{Depth, Value};
use crate::eval::Evaluator;
use crate::host::STACK_BYTES;
use crate::rules::{DrawDetector, Position};

const EVAL_CACHE_ENTRIES: usize = 1 << 13;

pub(super) struct ThreadData<'a, G: Heuristics> {
    pub request: &'a SearchRequest<G>,
    pub game: &'a G,
    pub history: &'a HistoryTables,
    pub time: TimeManager<'a>,
    pub draws: DrawDetector,
    pub evaluator: Evaluator<'a, G>,
    /// The transposition table has no static evaluations, and many come again.
    /// An entry has 48 bits of key and 16 of value.
    eval_cache: Vec<u64>,
    /// The turns in the longest line so far.
    pub seldepth: Depth,
}

impl<'a, G: Heuristics> ThreadData<'a, G> {
    pub fn new(request: &'a SearchRequest<G>, history: &'a HistoryTables, time: TimeManager<'a>) -> Self {
        Self {
            request,
            game: &request.game,
            history,
            time,
            draws: request.draws.clone(),
            evaluator: Evaluator::new(&request.game, &request.model).with_noise(request.skill.noise),
            eval_cache: vec![0; EVAL_CACHE_ENTRIES],
            seldepth: 0,
        }
    }

    /// The static evaluation, for the root's side.
    pub fn evaluate(&mut self, position: &Position<G>) -> Value {
        // The evaluation sees the quiet count, and the position's key does not.
        let key = position.key.wrapping_add(u64::from(position.quiet) << 16);
        let entry = &mut self.eval_cache[position.key as usize % EVAL_CACHE_ENTRIES];
        if *entry >> 16 != key >> 16 {
            *entry = key & !0xffff | u64::from(self.evaluator.evaluate(position, self.request.side) as u16);
        }
        Value((*entry as i16).into())
    }

    pub fn turn_generator(&self) -> TurnGenerator<'a, G> {
        TurnGenerator::new(self.game, self.history)
    }
}

/// The helper threads of a scope. Dropping this stops them.
pub(super) struct Helpers<'scope, 'env> {
    scope: &'scope Scope<'scope, 'env>,
    /// The history tables of those that have not been started.
    idle: IterMut<'env, HistoryTables>,
    signals: Arc<Signals>,
}

impl<'scope, 'env> Helpers<'scope, 'env> {
    pub fn new(scope: &'scope Scope<'scope, 'env>, histories: &'env mut [HistoryTables]) -> Self {
        Self { scope, idle: histories.iter_mut(), signals: Arc::default() }
    }

    /// Starts the idle helpers, if the search is long enough for them to pay. Each runs a closure from `work`.
    pub fn start<G: Heuristics, W>(&mut self, main: &ThreadData<'env, G>, work: impl Fn() -> W)
    where
        W: FnOnce(&mut ThreadData<'_, G>) + Send + 'scope,
    {
        let (request, nodes, were_idle) = (main.request, main.time.claimed, self.idle.len());
        while main.time.allows_helpers()
            && let Some(history) = self.idle.next()
        {
            let (signals, work) = (Arc::clone(&self.signals), work());
            let run = move || {
                // Only the main thread, and the limit on nodes, end a helper.
                let &Limits { nodes: node_limit, ponder, infinite, .. } = &request.limits;
                let limits = Limits { nodes: node_limit.filter(|_| !ponder), infinite, ..Limits::default() };
                let time = TimeManager::new(&signals, &limits, TimePlan::default(), request.started, nodes);
                work(&mut ThreadData::new(request, history, time));
            };
            // A helper that cannot be started is only missed.
            let _ = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(self.scope, run);
        }
        if self.idle.len() < were_idle {
            // A new thread may be queued behind this one for milliseconds. On waking, this one gets an idle core.
            std::thread::sleep(Duration::from_micros(50));
        }
    }
}

impl Drop for Helpers<'_, '_> {
    fn drop(&mut self) {
        self.signals.stop();
    }
}
