//! Picks the search that suits the variant.

use nebuta::rules::{Game, GameState, Haneto, Hexachess, Turn, Variant};

use crate::budget::Budget;
use crate::node::Node;
use crate::paranoid;
use crate::turns::{WholeTurn, ordered_turns};
use crate::two_sided::TwoSided;

pub struct Thinker {
    haneto: TwoSided<Haneto>,
    hexachess: TwoSided<Hexachess>,
    variant_in_tables: Option<Variant>,
}

impl Thinker {
    /// Fills the tables of both games now, so that no turn's time is spent on it.
    pub fn new() -> Self {
        Self { haneto: TwoSided::new(), hexachess: TwoSided::new(), variant_in_tables: None }
    }

    /// The rest of the turn and the depth reached, unless the game is over.
    pub fn choose(&mut self, state: &GameState, budget: Budget) -> Option<(Turn, u8)> {
        if state.outcome().is_some() {
            return None;
        }
        if self.variant_in_tables.as_ref().is_some_and(|variant| variant != state.variant()) {
            *self = Self::new();
        }
        self.variant_in_tables = Some(state.variant().clone());
        choose_with(&mut self.haneto, state, budget).or_else(|| choose_with(&mut self.hexachess, state, budget))
    }
}

fn wins_at_once<G: Game>(root: &Node<G>, turn: &WholeTurn) -> bool {
    let mut node = root.clone();
    node.play(turn.moves());
    node.winner() == Some(root.mover())
}

/// `None` if `state` is of the other game.
fn choose_with<G: Game>(two_sided: &mut TwoSided<G>, state: &GameState, budget: Budget) -> Option<(Turn, u8)> {
    let root = Node::<G>::of(state)?;
    let mut turns = Vec::new();
    ordered_turns(&root, root.mover(), &mut turns);
    let (turn, depth) = match turns.iter().find(|turn| wins_at_once(&root, turn)) {
        Some(&win) => (win, 1),
        None if state.variant().sides() == 2 => two_sided.search(&root, budget).unwrap_or((turns[0], 0)),
        None => paranoid::search(&root, turns, budget),
    };
    Some((turn.moves().iter().map(|&legal| root.setting.game.action(legal)).collect(), depth))
}
