//! The engine as a player of many quick games.

use crate::eval::Model;
use crate::rules::{History, MoveLine, Rules, Side, Variant, mix, random_ending};
use crate::search::{Best, HashBlock, Heuristics, Limits, Memory, Options, SearchRequest, Signals, search};

/// Where a variant has no draw rules, a game ends here without a result.
pub(super) const MAX_TURNS: usize = 1000;

/// Games between careful players, from openings of two random turns each.
#[derive(Clone, Copy, Debug)]
pub struct MatchConfig {
    /// How many.
    pub games: u64,
    /// For each turn.
    pub nodes: u64,
    /// Chooses the openings.
    pub seed: u64,
}

impl MatchConfig {
    /// The numbers of the openings. Each is played once for each side.
    pub(super) fn openings(&self, variant: &Variant) -> std::ops::Range<u64> {
        0..self.games.max(1).div_ceil(variant.sides() as u64)
    }
}

pub(super) struct Player {
    model: Model,
    nodes: u64,
    options: Options,
    memory: Memory,
}

impl Player {
    pub fn new(model: Model, nodes: u64) -> Self {
        let memory = Memory::new(HashBlock::new(1).unwrap_or_else(HashBlock::smallest));
        Self { model, nodes, options: Options::default(), memory }
    }

    /// `seed` chooses its mistakes.
    pub fn at_level(self, skill_level: u8, seed: u64) -> Self {
        Self { options: Options { skill_level, seed, ..self.options }, ..self }
    }

    pub fn model(&self) -> &Model {
        &self.model
    }

    pub fn new_game(&mut self) {
        self.memory.clear();
    }

    pub fn search<G: Heuristics>(&mut self, history: &mut History<G>) -> (MoveLine, Best) {
        let request =
            SearchRequest::new(history, self.model.clone(), Limits::with_nodes(self.nodes), self.options.clone());
        let best = search(&request, &mut self.memory, &Signals::default(), None);
        (history.judge_start_of_turn(&best.turn).expect("the search's turn is legal"), best)
    }
}

/// The random numbers of one game, so that a run can be resumed at any game.
pub(super) fn game_rng(seed: u64, game: u64) -> fastrand::Rng {
    fastrand::Rng::with_seed(mix(mix(seed) ^ game))
}

pub(super) fn random_turn<G: Rules>(history: &History<G>, rng: &mut fastrand::Rng) -> MoveLine {
    random_ending(&history.game, history.position, rng).0
}

pub(super) fn play_turn<G: Rules>(history: &mut History<G>, turn: &MoveLine) {
    turn.iter().for_each(|&legal| history.push(legal));
}

/// Plays up to `most_turns` of `choose`. Returns the winner, if it has one, of a game that has ended.
pub(super) fn play_out<G: Rules>(
    mut history: History<G>,
    max_turns: usize,
    mut choose: impl FnMut(&mut History<G>) -> MoveLine,
) -> Option<Option<Side>> {
    for _ in 0..max_turns {
        if history.outcome().is_some() {
            break;
        }
        let turn = choose(&mut history);
        play_turn(&mut history, &turn);
    }
    history.outcome().map(|outcome| outcome.winner)
}

/// Plays one game of a match, with `choose` for every turn, and returns the side that won.
pub(super) fn play_match_game<G: Rules>(
    game: &G,
    rng: &mut fastrand::Rng,
    choose: impl FnMut(&mut History<G>) -> MoveLine,
) -> Option<Side> {
    play_out(random_opening(game, 2 * usize::from(game.definition().players), rng), MAX_TURNS, choose)?
}

pub(super) fn random_opening<G: Rules>(game: &G, turns: usize, rng: &mut fastrand::Rng) -> History<G> {
    let mut history = History::new(game.clone(), game.start());
    for _ in 0..turns {
        let turn = random_turn(&history, rng);
        play_turn(&mut history, &turn);
    }
    History::new(game.clone(), history.position)
}
