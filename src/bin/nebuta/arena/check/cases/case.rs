//! A position to ask about, and what holds there.

use itertools::Itertools;
use nebuta::rules::{Action, GameState};

use crate::arena::check::setup::Setup;

#[derive(Clone)]
pub struct Case {
    /// The rule that it is aimed at.
    pub about: &'static str,
    /// The game before the moves.
    pub start: GameState,
    pub moves: Vec<Action>,
    /// The game after them.
    pub end: GameState,
}

/// What holds in a position, in the protocol's words.
pub struct Answers {
    pub fen: String,
    pub legal: Vec<String>,
    pub result: String,
    pub reason: String,
}

impl Case {
    /// The case that ends in the present position of `game`.
    pub fn of(about: &'static str, game: &GameState) -> Self {
        let moves = game.turns().iter().flat_map(|turn| turn.iter().copied()).collect_vec();
        let mut start = game.clone();
        let _ = start.undo_actions(moves.len());
        Self { about, start, moves, end: game.clone() }
    }

    /// Another case for the same rule, if the library takes the position and each move.
    pub fn changed(&self, setup: &Setup, moves: &[Action]) -> Option<Self> {
        let start = setup.game(self.start.variant())?;
        let mut end = start.clone();
        // One by one, because in a list the library would skip a `done` that is not needed.
        moves.iter().try_for_each(|&action| end.play(&[action])).ok()?;
        Some(Self { about: self.about, start, moves: moves.to_vec(), end })
    }

    /// With only the first `count` moves.
    pub fn prefix(&self, count: usize) -> Self {
        let mut prefix = self.clone();
        let _ = prefix.end.undo_actions(self.moves.len() - count);
        prefix.moves.truncate(count);
        prefix
    }

    /// The same game, set up from the FEN after the first `count` moves.
    pub fn suffix(&self, count: usize) -> Option<Self> {
        self.changed(&Setup::of(&self.prefix(count).end), &self.moves[count..])
    }

    pub fn continues(&self, earlier: &Self) -> bool {
        self.moves.starts_with(&earlier.moves) && self.start.fen() == earlier.start.fen()
    }

    pub fn move_names(&self) -> Vec<String> {
        self.moves.iter().map(Action::to_string).collect()
    }

    /// In the plainest form that the protocol has: a FEN, and single actions with spaces between them.
    pub fn command(&self) -> String {
        let moves =
            if self.moves.is_empty() { String::new() } else { format!(" moves {}", self.moves.iter().join(" ")) };
        format!("position variant {} fen {}{moves}", self.start.variant().name(), self.start.fen())
    }

    pub fn answers(&self) -> Answers {
        let outcome = self.end.outcome();
        Answers {
            fen: self.end.fen(),
            legal: self.end.legal_actions().iter().map(Action::to_string).collect(),
            result: outcome.map_or("none".into(), |outcome| outcome.to_string()),
            reason: outcome.map_or("none".into(), |outcome| outcome.reason.to_string()),
        }
    }
}
