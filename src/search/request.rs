//! What a search is asked. It owns all that it needs, so the game may go on while it runs.

use super::heuristics::Heuristics;
use super::limits::{Limits, Options};
use super::skill::Skill;
use crate::eval::Model;
use crate::host::Moment;
use crate::rules::{DrawDetector, History, Move, MoveLine, Position, Side, Turn};
use crate::tablebase::{Prober, Table};

pub(crate) struct SearchRequest<G: Heuristics> {
    pub(super) game: G,
    /// The game is not over there.
    pub(super) root: Position<G>,
    /// The side to move at the root.
    pub(super) side: Side,
    pub(super) draws: DrawDetector,
    pub(super) model: Model,
    pub(super) tablebase: Option<Prober>,
    /// Whether it is worth time to choose, among turns that careful rivals would hold, by how others may go wrong.
    pub sets_traps: bool,
    pub(super) limits: Limits,
    pub(super) options: Options,
    pub(super) skill: Skill,
    pub(super) started: Moment,
    /// Tests turn pruning off. The value is then that of plain minimax with a few captures at its leaves.
    pub(super) prunes: bool,
    search_moves: Vec<MoveLine>,
}

impl<G: Heuristics> SearchRequest<G> {
    pub fn new(history: &History<G>, model: Model, limits: Limits, options: Options) -> Self {
        Self {
            started: Moment::now(),
            game: history.game.clone(),
            root: history.position,
            side: history.game.side_to_move(&history.position),
            draws: DrawDetector::new(history),
            model,
            tablebase: None,
            sets_traps: true,
            limits,
            skill: Skill::of(&history.game, &options),
            options,
            prunes: true,
            search_moves: vec![MoveLine::new()],
        }
    }

    /// Only turns that begin with one of `search_moves` are searched, if there are any.
    pub fn set_search_moves(&mut self, search_moves: Vec<MoveLine>) {
        if !search_moves.is_empty() {
            self.search_moves = search_moves;
        }
    }

    pub fn set_tablebase(&mut self, table: Table, history: &History<G>) {
        self.tablebase = Some(Prober::new(table, history));
    }

    /// The beginnings of the turns that may be chosen, each with the position that it leads to. An empty one
    /// allows all turns.
    pub(super) fn search_moves(&self) -> impl Iterator<Item = (&MoveLine, Position<G>)> {
        self.search_moves.iter().map(|turn| (turn, self.game.play_all(&self.root, turn)))
    }

    pub(super) fn has_one_legal_turn(&self) -> bool {
        let is_whole_turn = |only| !self.game.is_mid_turn(&self.game.play_unchecked(&self.root, only));
        matches!(self.game.legal_moves(&self.root)[..], [only] if is_whole_turn(only))
    }

    /// The whole turns among `moves`, which start at the root.
    pub(super) fn turns(&self, moves: impl Iterator<Item = Move>) -> Vec<Turn> {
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
