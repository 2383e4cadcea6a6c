//! Goes through a game, and finds what each turn cost its side.

mod accuracy;
mod judge;
mod verdict;

use std::collections::BTreeSet;
use std::sync::{Arc, PoisonError};

use super::{Engine, Limits, Options, ResourceError, Running};
use crate::search::Signals;
use judge::Judge;
pub use verdict::{Label, Review, TurnReview};

/// What a review in the background says, in this order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReviewEvent {
    /// The next turn has been judged.
    Turn(TurnReview),
    /// The last event, also of a review that was stopped.
    Finished(Review),
}

/// Which turns a review judges, by their numbers from 1. By default it is all of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReviewScope {
    /// Earlier turns are left out.
    pub from: usize,
    /// These turns get their chances, but are charged to nobody, as befits a random opening.
    pub except: BTreeSet<usize>,
}

impl Default for ReviewScope {
    fn default() -> Self {
        Self { from: 1, except: BTreeSet::new() }
    }
}

impl Engine {
    /// A review's nodes for each search, if it is given no limit.
    pub const REVIEW_NODES: u64 = 100_000;

    /// Judges every whole turn of the game on this thread, at full skill. Of `limits`, the depth,
    /// nodes and movetime count, for each search. The game stays as it is.
    ///
    /// ```
    /// use nebuta::engine::{Engine, Label, Limits};
    /// use nebuta::rules::{GameState, Turn, Variants};
    ///
    /// let mut game = GameState::from_fen(Variants::built_in().get("hexachess")?, "Ra1/Pe1,Ri9 1 13,13")?;
    /// game.play(&"a1b2 i9b2".parse::<Turn>()?)?;
    /// let review = Engine::new(game).review(&Limits::with_depth(3));
    /// assert_eq!(review.turns[0].label, Some(Label::Blunder));
    /// assert_eq!(review.accuracy()[1], Some(100.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn review(&mut self, limits: &Limits) -> Review {
        self.reviewer().go_through(limits, &ReviewScope::default(), &Signals::default(), |_| {})
    }

    /// Starts a [`review`](Self::review) of the turns in `scope` on a thread of its own, which
    /// calls `on_event`.
    pub fn start_review(
        &mut self,
        limits: Limits,
        scope: ReviewScope,
        mut on_event: impl FnMut(ReviewEvent) + Send + 'static,
    ) -> Result<Running, ResourceError> {
        let reviewer = self.reviewer();
        let running = Running::spawn(move |signals| {
            let review =
                reviewer.go_through(&limits, &scope, signals, |turn| on_event(ReviewEvent::Turn(turn.clone())));
            on_event(ReviewEvent::Finished(review));
        })?;
        Ok(self.running.insert(running).clone())
    }

    /// An engine with a game and options of its own, which borrows this one's memory.
    fn reviewer(&mut self) -> Self {
        self.clear_memory();
        self.remembered = self.game.variant().clone();
        Self {
            game: self.game.clone(),
            options: Options { threads: self.options.threads, ..Options::default() },
            weights: self.weights.clone(),
            own_table: self.own_table.clone(),
            // A table that cannot be had is not asked for again at every turn.
            uses_built_in_table: self.uses_built_in_table && self.table().is_ok(),
            is_reviewer: true,
            hash: self.hash,
            memory: Arc::clone(&self.memory),
            remembered: self.remembered.clone(),
            running: None,
        }
    }

    fn go_through(
        mut self,
        limits: &Limits,
        scope: &ReviewScope,
        signals: &Signals,
        mut on_turn: impl FnMut(&TurnReview),
    ) -> Review {
        let &Limits { depth, nodes, movetime, .. } = limits;
        let nodes = nodes.or((depth.is_none() && movetime.is_none()).then_some(Self::REVIEW_NODES));
        let limits = Limits { depth, nodes, movetime, ..Limits::default() };
        let memory = Arc::clone(&self.memory);
        let mut memory = memory.lock().unwrap_or_else(PoisonError::into_inner);

        let (turns, skipped) = (self.game.turns(), scope.from.saturating_sub(1));
        let _ = self.game.undo_turns(turns.len().saturating_sub(skipped));
        let mut review = Review { turns: Vec::new(), players: self.game.variant().players() };
        let mut judge = Judge::new(self, &mut memory, signals, limits);
        for (number, played) in (1..).zip(turns).skip(skipped) {
            let Some(turn) = judge.play(number, played, !scope.except.contains(&number)) else { break };
            on_turn(&turn);
            review.turns.push(turn);
        }
        review
    }
}
