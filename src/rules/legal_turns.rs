//! Whole turns, one for each position that can result.

use std::collections::HashSet;
use std::fmt;

use super::{MoveLine, Position, Rules, Turn, extended};

/// What [`GameState::legal_turns`](super::GameState::legal_turns) gives. It owns its position, so the
/// game may go on meanwhile.
pub struct LegalTurns(Box<dyn Iterator<Item = Turn> + Send + Sync>);

impl LegalTurns {
    pub(super) fn new<G: Rules>(game: G, root: Position<G>, is_over: bool) -> Self {
        let (stack, opened, ended) = Default::default();
        Self(Box::new(Walk { game, root, length: 0, has_longer: !is_over, stack, opened, ended }))
    }
}

impl Iterator for LegalTurns {
    type Item = Turn;

    fn next(&mut self) -> Option<Turn> {
        self.0.next()
    }
}

impl fmt::Debug for LegalTurns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LegalTurns").finish_non_exhaustive()
    }
}

/// One pass for each length, so that a position gets its shortest turn and only keys are stored.
struct Walk<G: Rules> {
    game: G,
    root: Position<G>,
    /// The actions in a turn of this pass.
    length: usize,
    has_longer: bool,
    stack: Vec<(MoveLine, Position<G>)>,
    /// The open relocations of this pass, each with the number of actions that led to it.
    opened: HashSet<(u64, usize)>,
    ended: HashSet<u64>,
}

impl<G: Rules> Walk<G> {
    fn branch(&mut self, line: &MoveLine, position: &Position<G>) {
        for &legal in self.game.sorted_moves(position).iter().rev() {
            self.stack.push((extended(line, legal), self.game.play_unchecked(position, legal)));
        }
    }
}

impl<G: Rules> Iterator for Walk<G> {
    type Item = Turn;

    fn next(&mut self) -> Option<Turn> {
        loop {
            let Some((line, position)) = self.stack.pop() else {
                if !std::mem::take(&mut self.has_longer) {
                    return None;
                }
                self.length += 1;
                self.opened.clear();
                self.branch(&MoveLine::new(), &{ self.root });
                continue;
            };
            match (self.game.is_mid_turn(&position), line.len() == self.length) {
                (false, true) if self.ended.insert(position.key) => {
                    return Some(line.iter().map(|&legal| self.game.action(legal)).collect());
                }
                (true, true) => self.has_longer = true,
                (true, false) if self.opened.insert((position.key, line.len())) => self.branch(&line, &position),
                _ => {}
            }
        }
    }
}
