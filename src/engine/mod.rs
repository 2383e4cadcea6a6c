//! The engine without text: a game, options, and searches that report through events.

mod review;
mod running;

use std::cell::RefCell;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use thiserror::Error;

pub use crate::eval::{Chances, Weights, WeightsError};
use crate::eval::{Evaluator, Forecast};
use crate::free_memory;
use crate::rules::{ActionError, GameState, History, Misfit, MoveLine, Rules, Turn, Variants, divide, with_history};
pub use crate::search::{Best, Info, Limits, Options, Score};
use crate::search::{HashBlock, Heuristics, Memory, SearchRequest, Signals, search};
use crate::tablebase::{Table, TableError};
pub use review::{Label, Review, ReviewEvent, ReviewScope, TurnReview};
pub use running::Running;

/// What a search in the background says, in this order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// One of [`Limits::search_moves`] is not legal, and was dropped.
    DroppedMove(Turn, ActionError),
    /// The built-in table cannot be had, for this reason, so the search does without it.
    NoTable(String),
    /// A line of play.
    Info(Info),
    /// The last event: the answer, or `None` in a finished game.
    Finished(Option<Best>),
}

/// Something that the machine would not give.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum ResourceError {
    /// There is not this much memory, in MiB.
    #[error("{0} MiB of memory cannot be had")]
    Memory(usize),
    /// No thread could be started.
    #[error("no thread could be started: {0}")]
    Thread(#[from] std::io::Error),
}

type Job = Box<dyn FnOnce(&mut Memory, &Signals, Option<&dyn Fn(Event)>) -> Option<Best> + Send>;

/// Searches the positions of a game. The crate's first page has an example.
///
/// An engine runs one search at a time: whatever needs the search's memory stops a running search
/// and waits for it, and so must not be called from that search's events before the last.
pub struct Engine {
    game: GameState,
    options: Options,
    weights: Weights,
    own_table: Option<Table>,
    uses_built_in_table: bool,
    /// A review needs only the values of turns, and not the best among equal ones.
    is_reviewer: bool,
    /// The size of the hash memory, in MiB.
    hash: usize,
    memory: Arc<Mutex<Memory>>,
    /// The variant whose positions the memory holds.
    remembered: crate::rules::Variant,
    running: Option<Running>,
}

impl Default for Engine {
    /// An engine at the start of `haneto`.
    fn default() -> Self {
        Self::new(GameState::new(Variants::built_in().first()))
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.running.iter().for_each(Running::stop);
    }
}

impl Engine {
    /// The size of the hash memory at first, in MiB.
    pub(crate) const DEFAULT_HASH: usize = 16;

    /// An engine for `game`, with the default options.
    pub fn new(game: GameState) -> Self {
        let hash = HashBlock::new(Self::DEFAULT_HASH).unwrap_or_else(HashBlock::smallest);
        let (remembered, memory) = (game.variant().clone(), Arc::new(Mutex::new(Memory::new(hash))));
        Self {
            game,
            options: Options::default(),
            weights: Weights::default(),
            own_table: None,
            uses_built_in_table: true,
            is_reviewer: false,
            hash: Self::DEFAULT_HASH,
            memory,
            remembered,
            running: None,
        }
    }

    /// The game whose present position is searched.
    pub fn game(&self) -> &GameState {
        &self.game
    }

    /// The game, to play in or to replace. A running search keeps its own position.
    pub fn game_mut(&mut self) -> &mut GameState {
        &mut self.game
    }

    /// The options of later searches.
    pub fn options_mut(&mut self) -> &mut Options {
        &mut self.options
    }

    fn memory(&mut self) -> MutexGuard<'_, Memory> {
        self.running.take().iter().for_each(Running::stop);
        self.memory.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Replaces the hash memory with an empty block, which it takes from the system at once. If
    /// that fails the old size stays.
    pub fn set_hash(&mut self, mebibytes: usize) -> Result<(), ResourceError> {
        let (old, refusal) = (self.hash, ResourceError::Memory(mebibytes));
        let is_free = |mebibytes: usize| free_memory::mebibytes().is_none_or(|free| mebibytes as u64 <= free);
        // The old block counts as used, and is about to be freed.
        let Some(hash) = is_free(mebibytes.saturating_sub(old)).then(|| HashBlock::new(mebibytes)).flatten() else {
            return Err(refusal);
        };
        let mut memory = self.memory();
        memory.hash = hash;
        // Another process may be claiming the same memory at the same time.
        if !memory.hash.claim(|left| mebibytes <= old || is_free(left)) {
            memory.hash = HashBlock::new(old).unwrap_or_else(HashBlock::smallest);
            memory.hash.claim(is_free);
            return Err(refusal);
        }
        drop(memory);
        self.hash = mebibytes;
        Ok(())
    }

    /// Forgets all that earlier searches learned, as for a new game.
    pub fn clear_memory(&mut self) {
        self.memory().clear();
    }

    /// Each side's score with no search, as a search would report it: 100 is about a pip, or a centre cell.
    pub fn evaluate(&self) -> Vec<i32> {
        self.static_estimate().0
    }

    /// How the game is likely to end, with no search; or how it has ended.
    pub(crate) fn chances(&self) -> Chances {
        self.static_estimate().1
    }

    fn static_estimate(&self) -> (Vec<i32>, Chances) {
        let model = self.weights.model_for(self.game.variant());
        with_history!(&self.game.history, history => {
            let (game, mut evaluator) = (&history.game, Evaluator::new(&history.game, &model));
            let (forecast, chances) = match self.game.outcome() {
                Some(outcome) => (Forecast::certain(outcome.winner, game.sides()), Chances::certain(outcome.winner, game.sides())),
                None => {
                    let forecast = evaluator.static_forecast(&history.position);
                    (forecast, Chances::estimated(&forecast))
                }
            };
            (game.all_sides().map(|side| evaluator.cp(&forecast, side)).collect(), chances)
        })
    }

    /// Judges by `weights` from now on. A network serves in the variants that it is for.
    pub fn set_weights(&mut self, weights: Weights) {
        self.weights = weights;
        self.clear_memory();
    }

    /// Why the network of [`set_weights`](Self::set_weights) does not serve in the present variant.
    pub fn weights_misfit(&self) -> Option<Misfit> {
        match self.weights.check(self.game.variant()) {
            Err(WeightsError::OtherRules(misfit)) => Some(misfit),
            _ => None,
        }
    }

    /// Why the table of [`set_table`](Self::set_table) does not serve in the present variant.
    pub fn table_misfit(&self) -> Option<Misfit> {
        Misfit::between(self.own_table.as_ref()?.variant(), self.game.variant())
    }

    /// Plays by `table` from now on, in the variants that it is for and at full skill. `None` closes it.
    pub fn set_table(&mut self, table: Option<Table>) {
        self.own_table = table;
    }

    /// Whether to play by the [built-in table](Table::built_in) in `haneto`, as an engine does at first.
    pub fn use_built_in_table(&mut self, is_used: bool) {
        self.uses_built_in_table = is_used;
    }

    /// The table for the present variant: that of [`set_table`](Self::set_table), or else the built-in one.
    pub fn table(&self) -> Result<Option<Table>, TableError> {
        match &self.own_table {
            Some(table) if self.table_misfit().is_none() => Ok(Some(table.clone())),
            _ if self.uses_built_in_table => Table::built_in_for(self.game.variant()),
            _ => Ok(None),
        }
    }

    /// Searches on this thread and returns the answer, or `None` in a finished game. Nothing could
    /// end `infinite` or `ponder` here, so they are ignored.
    pub fn search(&mut self, limits: &Limits) -> Option<Best> {
        let job = self.job(Limits { infinite: false, ponder: false, ..limits.clone() });
        job(&mut self.memory(), &Signals::default(), None)
    }

    /// As [`search`](Self::search), and `on_info` gets each line of play that it reports.
    pub fn search_with(&mut self, limits: &Limits, on_info: impl FnMut(Info)) -> Option<Best> {
        let job = self.job(Limits { infinite: false, ponder: false, ..limits.clone() });
        job(&mut self.memory(), &Signals::default(), Some(&infos_to(on_info)))
    }

    /// Starts a search on a thread of its own, which calls `on_event`.
    pub fn start(
        &mut self,
        limits: Limits,
        on_event: impl FnMut(Event) + Send + 'static,
    ) -> Result<Running, ResourceError> {
        let (job, memory) = (self.job(limits), Arc::clone(&self.memory));
        let running = Running::spawn(move |signals| {
            let on_event = RefCell::new(on_event);
            let tell = |event| on_event.borrow_mut()(event);
            let best = job(&mut memory.lock().unwrap_or_else(PoisonError::into_inner), signals, Some(&tell));
            tell(Event::Finished(best));
        })?;
        Ok(self.running.insert(running).clone())
    }

    /// Counts on a thread of its own, which ends by calling `on_end` with the count of each first
    /// action that was finished and, unless it was stopped, the total.
    pub(crate) fn start_perft(
        &self,
        depth: u32,
        on_end: impl FnOnce(Vec<(crate::rules::Action, u128)>, Option<u128>) + Send + 'static,
    ) -> Result<Running, ResourceError> {
        with_history!(&self.game.history, history => {
            let (game, position) = (history.game.clone(), history.position);
            Running::spawn(move |signals| {
                let mut counts = Vec::new();
                let total = divide(&game, &position, depth, &signals.stop, |action, count| counts.push((action, count)));
                on_end(counts, total);
            })
        })
    }

    fn job(&mut self, limits: Limits) -> Job {
        self.running.take().iter().for_each(Running::stop);
        if self.remembered != *self.game.variant() {
            self.remembered = self.game.variant().clone();
            self.clear_memory();
        }
        if self.game.outcome().is_some() {
            return Box::new(|_, _, _| None);
        }
        let model = self.weights.model_for(self.game.variant());
        let tablebase = if self.options.skill_level >= Options::FULL_SKILL { self.table() } else { Ok(None) };
        with_history!(&mut self.game.history, history => {
            let (search_moves, mut notices) = judge_search_moves(history, &limits.search_moves);
            let mut request = SearchRequest::new(history, model, limits, self.options.clone());
            request.set_search_moves(search_moves);
            request.sets_traps = !self.is_reviewer;
            match tablebase {
                Ok(Some(table)) => request.set_tablebase(table, history),
                Ok(None) => {}
                Err(error) => notices.push(Event::NoTable(error.to_string())),
            }
            Box::new(move |memory, signals, on_event| {
                let Some(tell) = on_event else { return Some(search(&request, memory, signals, None)) };
                notices.into_iter().for_each(tell);
                Some(search(&request, memory, signals, Some(&|info| tell(Event::Info(info)))))
            })
        })
    }
}

fn infos_to(on_info: impl FnMut(Info)) -> impl Fn(Event) {
    let on_info = RefCell::new(on_info);
    move |event| {
        if let Event::Info(info) = event {
            on_info.borrow_mut()(info);
        }
    }
}

/// The legal ones as moves, each once, and an event for each other.
fn judge_search_moves<G: Heuristics>(history: &mut History<G>, turns: &[Turn]) -> (Vec<MoveLine>, Vec<Event>) {
    let (mut legal, mut dropped, mut seen) = (Vec::new(), Vec::new(), std::collections::HashSet::new());
    for turn in turns {
        match history.judge_start_of_turn(turn) {
            Ok(moves) => legal.extend(seen.insert(moves.clone()).then_some(moves)),
            Err(error) => dropped.push(Event::DroppedMove(turn.clone(), error)),
        }
    }
    (legal, dropped)
}
