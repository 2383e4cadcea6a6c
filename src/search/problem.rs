//! What a search is asked: a position, its past, and the turns that may be chosen.

use super::tactics::Tactics;
use crate::eval::Model;
use crate::rules::DrawDetector;
use crate::rules::{History, Move, MoveLine, Position, Turn};
use crate::tables::Prober;

/// Whether the search may skip what is probably irrelevant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pruning {
    On,
    /// The value is that of plain minimax with a few captures at its leaves.
    #[cfg_attr(not(test), expect(dead_code, reason = "only tests compare the search with minimax"))]
    Off,
}

pub(super) struct Problem<G: Tactics> {
    game: G,
    model: Model,
    oracle: Option<Prober>,
    root: Position<G>,
    path: DrawDetector,
    openers: Vec<MoveLine>,
    pruning: Pruning,
}

impl<G: Tactics> Problem<G> {
    pub fn new(history: &History<G>, model: Model, mut openers: Vec<MoveLine>) -> Self {
        if openers.is_empty() {
            openers.push(MoveLine::new());
        }
        Self {
            game: history.game.clone(),
            model,
            oracle: None,
            root: history.position,
            path: DrawDetector::new(history),
            openers,
            pruning: Pruning::On,
        }
    }

    pub fn game(&self) -> &G {
        &self.game
    }

    pub fn model(&self) -> &Model {
        &self.model
    }

    pub fn oracle(&self) -> Option<&Prober> {
        self.oracle.as_ref()
    }

    pub fn set_oracle(&mut self, oracle: Prober) {
        self.oracle = Some(oracle);
    }

    pub fn root(&self) -> &Position<G> {
        &self.root
    }

    pub fn path(&self) -> &DrawDetector {
        &self.path
    }

    /// Only turns that begin with one of these are searched. An empty one allows all. Each comes with
    /// the position that it leads to.
    pub fn openers(&self) -> impl Iterator<Item = (&MoveLine, Position<G>)> {
        self.openers.iter().map(|opener| (opener, self.game.play_all(&self.root, opener)))
    }

    pub fn pruning(&self) -> Pruning {
        self.pruning
    }

    #[cfg(test)]
    pub fn set_pruning(&mut self, pruning: Pruning) {
        self.pruning = pruning;
    }

    pub fn has_one_legal_turn(&self) -> bool {
        matches!(self.game.legal_moves(&self.root)[..], [only] if !self.game.is_mid_turn(&self.game.play_unchecked(&self.root, only)))
    }

    /// The whole turns among `moves`, which start at the root.
    pub fn turns(&self, moves: impl Iterator<Item = Move>) -> Vec<Turn> {
        let (mut turns, mut actions, mut position) = (Vec::new(), Vec::new(), self.root);
        for legal in moves {
            let Some(next) = self.game.try_play(&position, legal) else { break };
            position = next;
            actions.push(self.game.action(legal));
            if !self.game.is_mid_turn(&position) {
                turns.push(actions.drain(..).collect());
            }
        }
        turns
    }
}
