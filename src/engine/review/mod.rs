//! Goes through a game, and finds what each turn cost its side.
//!
//! A loss is the difference between two turns in one search of one position. Comparing the
//! positions before and after would blame a player for noise, and for what a rival gave away.

mod verdict;

use std::sync::{Arc, PoisonError};

use super::{Best, Chances, Engine, Info, Limits, Options, ResourceError, Running, infos_to};
use crate::rules::Turn;
use crate::search::{Memory, Signals};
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

impl Engine {
    /// A review's nodes for each turn, if it is given no limit.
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
        self.reviewer().go_through(limits, &Signals::default(), |_| {})
    }

    /// Starts a [`review`](Self::review) on a thread of its own, which calls `on_event`.
    pub fn start_review(
        &mut self,
        limits: Limits,
        mut on_event: impl FnMut(ReviewEvent) + Send + 'static,
    ) -> Result<Running, ResourceError> {
        let reviewer = self.reviewer();
        let running = Running::spawn(move |signals| {
            let review = reviewer.go_through(&limits, signals, |turn| on_event(ReviewEvent::Turn(turn.clone())));
            on_event(ReviewEvent::Finished(review));
        })?;
        Ok(self.running.insert(running).clone())
    }

    /// An engine with a game and options of its own, which borrows this one's memory. That is
    /// cleared, so that a review does not depend on what came before.
    fn reviewer(&mut self) -> Self {
        self.clear_memory();
        self.remembered = self.game.variant().clone();
        Self {
            game: self.game.clone(),
            options: Options { threads: self.options.threads, ..Options::default() },
            weights: self.weights.clone(),
            exact: self.exact.clone(),
            hash: self.hash,
            memory: Arc::clone(&self.memory),
            remembered: self.remembered.clone(),
            running: None,
        }
    }

    fn go_through(mut self, limits: &Limits, signals: &Signals, mut on_turn: impl FnMut(&TurnReview)) -> Review {
        let &Limits { depth, nodes, movetime, .. } = limits;
        let nodes = nodes.or((depth.is_none() && movetime.is_none()).then_some(Self::REVIEW_NODES));
        let limits = Limits { depth, nodes, movetime, ..Limits::default() };
        let memory = Arc::clone(&self.memory);
        let mut memory = memory.lock().unwrap_or_else(PoisonError::into_inner);

        let turns = self.game.turns();
        let _ = self.game.undo_turns(turns.len());
        let mut review = Review { turns: Vec::new(), players: self.game.variant().players() };
        let mut judge = Judge { engine: self, memory: &mut memory, signals, limits };
        for (number, played) in (1..).zip(turns) {
            let Some(turn) = judge.play(number, played) else { break };
            on_turn(&turn);
            review.turns.push(turn);
        }
        review
    }
}

/// The turn played beside the best one.
#[derive(Clone, Copy)]
struct Comparison {
    loss: u16,
    chances: Chances,
}

/// Its methods give `None` when the review must end.
struct Judge<'a> {
    engine: Engine,
    memory: &'a mut Memory,
    signals: &'a Signals,
    limits: Limits,
}

impl Judge<'_> {
    /// Judges a whole turn, and plays it.
    fn play(&mut self, number: usize, played: Turn) -> Option<TurnReview> {
        let (player, reached) = (self.engine.game.player(), self.fen_after(&played)?);
        let best = self.search(self.limits.clone(), |_| {})?;
        let mut found = Comparison { loss: 0, chances: best.chances };
        if self.fen_after(&best.turn)? != reached {
            // Two turns alone could be searched deeper, and what the engine would have missed itself is no mistake.
            found = self.compare(&played, &best.turn, Some(best.depth))?;
            // But a label must also hold up there: a slower win is still a win.
            if Label::of(found.loss).is_some() && self.limits.depth != Some(best.depth) {
                let deeper = self.compare(&played, &best.turn, self.limits.depth)?;
                found = std::cmp::min_by_key(deeper, found, |found| found.loss);
            }
        }
        self.engine.game.play_turn(&played).ok()?;
        let Comparison { loss, chances } = found;
        let chances = if self.engine.game.outcome().is_some() { self.engine.chances() } else { chances };
        let best = if loss == 0 { played.clone() } else { best.turn };
        Some(TurnReview { number, player, played, best, chances, loss, label: Label::of(loss) })
    }

    fn fen_after(&mut self, turn: &Turn) -> Option<String> {
        self.engine.game.play_turn(turn).ok()?;
        let fen = self.engine.game.fen();
        self.engine.game.undo_turns(1).then_some(fen)
    }

    fn search(&mut self, limits: Limits, on_info: impl FnMut(Info)) -> Option<Best> {
        self.engine.options.multi_pv = limits.search_moves.len().max(1);
        self.engine.job(limits)(self.memory, self.signals, Some(&infos_to(on_info)))
            .filter(|_| !self.signals.is_stopped())
    }

    fn compare(&mut self, played: &Turn, best: &Turn, depth: Option<u32>) -> Option<Comparison> {
        let limits = Limits { depth, search_moves: vec![best.clone(), played.clone()], ..self.limits.clone() };
        let mut lines = Vec::new();
        self.search(limits, |info| lines.push(info))?;
        // A later report of the same depth is of an iteration that was cut short, perhaps between the two.
        let deepest = lines.last()?.depth;
        let chances_of = |turn: &Turn| {
            lines.iter().find(|line| line.depth == deepest && line.pv.first() == Some(turn)).map(|line| line.chances)
        };
        let (chances, side) = (chances_of(played)?, self.engine.game.side());
        let loss = 1000.0 * (chances_of(best)?.share(side) - chances.share(side));
        Some(Comparison { loss: loss.max(0.0).round() as u16, chances })
    }
}
