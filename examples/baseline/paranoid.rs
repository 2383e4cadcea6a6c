//! The search for three sides or more: alpha-beta in which all the others play against the mover.

use std::time::Instant;

use nebuta::rules::{Game, Side};

use crate::budget::Budget;
use crate::node::Node;
use crate::turns::{WholeTurn, ordered_turns};

/// Above any evaluation. The depth left is added, so that wins come soon and losses late.
const WIN: i16 = 30_000;
const NODES_BETWEEN_CLOCK_READINGS: u32 = 256;

struct Paranoid {
    hero: Side,
    deadline: Option<Instant>,
    nodes: u32,
    /// One for each depth, to spare the allocator.
    turn_lists: Vec<Vec<WholeTurn>>,
}

impl Paranoid {
    /// What `turn` is worth to the hero with `depth` turns after it, or `None` once time is up.
    fn value<G: Game>(
        &mut self,
        from: &Node<G>,
        turn: &WholeTurn,
        depth: u8,
        mut alpha: i16,
        mut beta: i16,
    ) -> Option<i16> {
        self.nodes = (self.nodes + 1) % NODES_BETWEEN_CLOCK_READINGS;
        if self.nodes == 0 && self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return None;
        }
        let mut node = from.clone();
        node.play(turn.moves());
        if let Some(winner) = node.winner() {
            let win = WIN + i16::from(depth);
            return Some(if winner == self.hero { win } else { -win });
        }
        if depth == 0 {
            return Some(node.lead(self.hero));
        }
        let is_heros_turn = node.mover() == self.hero;
        let mut turns = std::mem::take(&mut self.turn_lists[usize::from(depth)]);
        ordered_turns(&node, self.hero, &mut turns);
        for next in &turns {
            let value = self.value(&node, next, depth - 1, alpha, beta)?;
            if is_heros_turn {
                alpha = alpha.max(value);
            } else {
                beta = beta.min(value);
            }
            if alpha >= beta {
                break;
            }
        }
        self.turn_lists[usize::from(depth)] = turns;
        Some(if is_heros_turn { alpha } else { beta })
    }
}

/// The best of `turns`, and the depth that was searched in full.
pub fn search<G: Game>(root: &Node<G>, mut turns: Vec<WholeTurn>, budget: Budget) -> (WholeTurn, u8) {
    let turn_lists = vec![Vec::new(); budget.depth.into()];
    let mut search = Paranoid { hero: root.mover(), deadline: budget.deadline, nodes: 0, turn_lists };
    // Equal turns are chosen by lot, as with two sides, or games would soon end by repetition.
    fastrand::shuffle(&mut turns);
    turns.sort_by_key(|turn| -turn.gain);
    for depth in 1..=budget.depth {
        let mut best = -i16::MAX;
        for place in 0..turns.len() {
            let Some(value) = search.value(root, &turns[place], depth - 1, best, i16::MAX) else {
                return (turns[0], depth - 1);
            };
            if value > best {
                best = value;
                turns[..=place].rotate_right(1);
            }
        }
        if best.abs() >= WIN {
            return (turns[0], depth);
        }
    }
    (turns[0], budget.depth)
}
