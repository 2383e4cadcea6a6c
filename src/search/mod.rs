//! Finds the best turn: by [`alphabeta`] with two sides, and by [`mcts`] with more.
//!
//! The two share the limits, the root moves with their proofs and reports, and move generation. Only
//! [`heuristics`] knows a game by name.

mod alphabeta;
mod hash;
mod heuristics;
mod history;
mod info;
mod limits;
mod mcts;
mod movepick;
mod prover;
mod request;
mod root;
mod scored_moves;
mod signals;
mod skill;
mod threads;
mod time;
mod turns;
mod value;

#[cfg(test)]
mod tests;

use std::sync::atomic::AtomicU64;

use alphabeta::Generations;
pub(crate) use hash::HashBlock;
pub(crate) use heuristics::Heuristics;
pub(crate) use history::HistoryTables;
pub use info::{Best, Info, Score};
pub use limits::{Limits, Options};
pub(crate) use request::SearchRequest;
pub(crate) use signals::Signals;
use threads::ThreadData;
use time::TimeManager;
#[cfg(any(test, feature = "train"))]
pub(crate) use turns::TurnGenerator;

/// What outlives one search.
pub(crate) struct Memory {
    pub hash: HashBlock,
    generations: Generations,
    /// One for each thread that has searched.
    histories: Vec<HistoryTables>,
}

impl Memory {
    pub fn new(hash: HashBlock) -> Self {
        Self { hash, generations: Generations::default(), histories: Vec::new() }
    }

    /// Forgets what earlier searches learned.
    pub fn clear(&mut self) {
        self.generations.clear(&mut self.hash);
        self.histories.truncate(1);
        self.histories.iter().for_each(HistoryTables::clear);
    }
}

/// Searches until a limit or a signal ends it. `on_info` is called at least once.
pub(crate) fn search<G: Heuristics>(
    request: &SearchRequest<G>,
    memory: &mut Memory,
    signals: &Signals,
    on_info: Option<&dyn Fn(Info)>,
) -> Best {
    let Memory { hash, generations, histories } = memory;
    histories.resize_with(request.options.threads.clamp(1, Options::MAX_THREADS), HistoryTables::new);
    let (main_history, helper_histories) = histories.split_at_mut(1);
    let nodes = AtomicU64::new(0);
    let plan = request.limits.time_plan(request.side, request.options.move_overhead);
    let time = TimeManager::new(signals, &request.limits, plan, request.started, &nodes);
    let mut thread = ThreadData::new(request, &main_history[0], time);
    if request.game.sides() == 2 {
        alphabeta::search(&mut thread, helper_histories, generations.next_search(hash), on_info)
    } else {
        mcts::search(&mut thread, helper_histories, hash, on_info)
    }
}
