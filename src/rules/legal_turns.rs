//! Whole turns, one for each position that can result.

use std::fmt;

use super::{Endings, MoveLine, Position, Rules, Turn};

/// What [`GameState::legal_turns`](super::GameState::legal_turns) gives. It owns its position, so the
/// game may go on meanwhile, and its memory does not grow.
pub struct LegalTurns(Box<dyn Iterator<Item = Option<Turn>> + Send + Sync>);

impl LegalTurns {
    /// One pass for each length, so that the shortest come first. A way to a position that has a better one gives `None`.
    pub(super) fn new<G: Rules>(game: G, root: Position<G>, is_over: bool) -> Self {
        let longest = if is_over { 0 } else { MoveLine::new().capacity() };
        Self(Box::new((1..=longest).flat_map(move |length| {
            let (game, firsts) = (game.clone(), game.legal_moves(&root));
            Endings::sorted(game.clone(), root, length).map(move |(turn, end)| {
                let is_best = turn.len() == length && game.is_chosen_way(&root, &firsts, &turn, &end);
                is_best.then(|| turn.iter().map(|&legal| game.action(legal)).collect())
            })
        })))
    }

    /// Gives `visit` the next turns, and returns whether there are no more. Many ways may be passed over between
    /// two turns, so `may_go_on` is asked before each way.
    pub fn give_while(&mut self, mut may_go_on: impl FnMut() -> bool, mut visit: impl FnMut(Turn)) -> bool {
        while may_go_on() {
            let Some(way) = self.0.next() else { return true };
            way.into_iter().for_each(&mut visit);
        }
        false
    }
}

impl Iterator for LegalTurns {
    type Item = Turn;

    fn next(&mut self) -> Option<Turn> {
        self.0.find_map(|way| way)
    }
}

impl fmt::Debug for LegalTurns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LegalTurns").finish_non_exhaustive()
    }
}
