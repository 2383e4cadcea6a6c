//! The engine as a player of many quick games.

use crate::eval::Model;
use crate::rules::{History, MoveLine, Rules, Side, mix};
use crate::search::{Best, Limits, Memory, Options, Signals, Tactics, Task, Transpositions};

/// Where a variant has no draw rules, a game ends here without a result.
pub(super) const MOST_TURNS: usize = 1000;

/// Games between careful players, from openings of two random turns each.
#[derive(Clone, Copy, Debug)]
pub struct Trial {
    /// How many.
    pub games: u64,
    /// For each turn.
    pub nodes: u64,
    /// Chooses the openings.
    pub seed: u64,
}

pub(super) struct Player {
    model: Model,
    nodes: u64,
    memory: Memory,
}

impl Player {
    pub fn new(model: Model, nodes: u64) -> Self {
        Self { model, nodes, memory: Memory::new(Transpositions::new(1).unwrap_or_else(Transpositions::smallest)) }
    }

    pub fn model(&self) -> &Model {
        &self.model
    }

    pub fn forget(&mut self) {
        self.memory.clear();
    }

    pub fn search<G: Tactics>(&mut self, history: &mut History<G>) -> (MoveLine, Best) {
        let task =
            Task::new(history, self.model.clone(), Vec::new(), Limits::with_nodes(self.nodes), Options::default());
        let best = task.run(&mut self.memory, &Signals::default(), None);
        (history.judge_start_of_turn(&best.turn).expect("the search's turn is legal"), best)
    }
}

/// The dice of one game, so that a run can be taken up at any game.
pub(super) fn dice(seed: u64, game: u64) -> fastrand::Rng {
    fastrand::Rng::with_seed(mix(mix(seed) ^ game))
}

pub(super) fn random_turn<G: Tactics>(history: &History<G>, dice: &mut fastrand::Rng) -> MoveLine {
    let (game, mut position, mut turn) = (&history.game, history.position, MoveLine::new());
    while let Some(legal) = dice.choice(game.legal_moves(&position)) {
        position = game.play_unchecked(&position, legal);
        turn.push(legal);
        if !game.is_mid_turn(&position) {
            break;
        }
    }
    turn
}

pub(super) fn play_turn<G: Rules>(history: &mut History<G>, turn: &MoveLine) {
    turn.iter().for_each(|&legal| history.push(legal));
}

/// Plays up to `most_turns` of `choose`. Returns the winner, if it has one, of a game that has ended.
pub(super) fn play_out<G: Rules>(
    mut history: History<G>,
    most_turns: usize,
    mut choose: impl FnMut(&mut History<G>) -> MoveLine,
) -> Option<Option<Side>> {
    for _ in 0..most_turns {
        if history.outcome().is_some() {
            break;
        }
        let turn = choose(&mut history);
        play_turn(&mut history, &turn);
    }
    history.outcome().map(|outcome| outcome.winner)
}

/// Plays one game of a trial, with `choose` for every turn, and returns the side that won.
pub(super) fn play_trial<G: Tactics>(
    game: &G,
    dice: &mut fastrand::Rng,
    choose: impl FnMut(&mut History<G>) -> MoveLine,
) -> Option<Side> {
    play_out(random_opening(game, 2 * usize::from(game.definition().players), dice), MOST_TURNS, choose)?
}

pub(super) fn random_opening<G: Tactics>(game: &G, turns: usize, dice: &mut fastrand::Rng) -> History<G> {
    let mut history = History::new(game.clone(), game.start());
    for _ in 0..turns {
        let turn = random_turn(&history, dice);
        play_turn(&mut history, &turn);
    }
    History::new(game.clone(), history.position)
}
