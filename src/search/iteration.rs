//! One iteration over the root's candidates.

use super::alpha_beta::{Node, Searcher, late_move_reduction};
use super::budget::Stopped;
use super::root::{Candidate, sort_best_first};
use super::tactics::Tactics;
use super::value::{Depth, Value, Window};
use crate::rules::{Move, Position};

impl<G: Tactics> Searcher<'_, G> {
    /// Brings the best `shown` of `candidates` to the front, in order, with their values and lines.
    pub fn iterate(
        &mut self,
        root: &Position<G>,
        candidates: &mut [Candidate<G>],
        shown: usize,
        depth: Depth,
    ) -> Result<(), Stopped> {
        if self.is_many_sided() {
            self.settle_by_shares(root, candidates, shown, depth)?;
        } else {
            (0..shown).try_for_each(|rank| self.settle_rank(&mut candidates[rank..], depth))?;
        }
        sort_best_first(&mut candidates[..shown]);
        Ok(())
    }

    /// Brings the best of `candidates` to the front, with its value. It looks near the last value
    /// first, and further afield only if the value is not there.
    fn settle_rank(&mut self, candidates: &mut [Candidate<G>], depth: Depth) -> Result<(), Stopped> {
        let guess = candidates[0].value;
        if candidates[0].mate.is_some_and(|mate| mate > 0) {
            return Ok(());
        }
        let mut margin = 25;
        let aspires = self.prunes() && depth >= 4 && !guess.is_decisive();
        let mut window = if aspires { Window { alpha: guess - margin, beta: guess + margin } } else { Window::FULL };
        loop {
            let value = self.search_candidates(candidates, depth, window)?;
            margin *= 2;
            if value <= window.alpha {
                window.alpha = (value - margin).max(Window::FULL.alpha);
            } else if value >= window.beta {
                window.beta = (value + margin).min(Window::FULL.beta);
            } else {
                return Ok(());
            }
        }
    }

    fn search_candidates(
        &mut self,
        candidates: &mut [Candidate<G>],
        depth: Depth,
        mut window: Window,
    ) -> Result<Value, Stopped> {
        self.path.reset();
        let (node, mut best) = (Node::root(depth), -Value::INFINITE);
        for place in 0..candidates.len() {
            let candidate = &mut candidates[place];
            let last = candidate.turn.last().copied().unwrap_or(Move::NONE);
            let value = if place == 0 {
                self.value_after(true, last, &candidate.position, node, window)?
            } else {
                let reduction = if self.prunes() { late_move_reduction(depth, place as i32) - 1 } else { 0 };
                self.value_of_later_move(true, (last, &candidate.position), node, window, reduction)?
            };
            best = best.max(value);
            if value > window.alpha {
                window.alpha = value;
                candidate.value = value;
                candidate.sequel.clone_from(&self.lines[1]);
                candidates[..=place].rotate_right(1);
                if value >= window.beta {
                    break;
                }
            }
        }
        Ok(best)
    }
}
