//! Quiescence search: plays out the captures beyond the horizon. They cannot repeat a position.

use super::params;
use super::pvs::{Node, Pvs};
use crate::rules::{Move, Position};
use crate::search::heuristics::Heuristics;
use crate::search::movepick::Wanted;
use crate::search::time::Stopped;
use crate::search::value::{Depth, Value, Window};

/// Without pruning, so many captures are played out at a leaf.
pub(in crate::search) const UNPRUNED_CAPTURES: Depth = 2;

impl<G: Heuristics> Pvs<'_, '_, G> {
    pub fn quiescence(&mut self, position: &Position<G>, node: Node, window: Window) -> Result<Value, Stopped> {
        if !G::HAS_CAPTURES || !self.prunes() && node.depth <= -UNPRUNED_CAPTURES {
            return Ok(self.static_eval(position));
        }
        // The same captures come in many orders, so the transposition table pays here too.
        let entry = self.tt_probe(position).filter(|_| self.prunes());
        if let Some(value) = entry.and_then(|entry| self.tt_cutoff(position, entry, node.at_horizon(), window)) {
            return Ok(value);
        }
        let stand_pat = self.static_eval(position);
        if stand_pat >= window.beta {
            return Ok(stand_pat);
        }
        let (game, is_ours) = (self.thread.game, self.is_ours(position));
        let (mut best, mut refutation, mut searched) = (stand_pat, Move::NONE, 0);
        let wanted = if self.prunes() { Wanted::GoodCaptures } else { Wanted::AllCaptures };
        // There is no delta pruning: a capture can change the evaluation by far more than its pips.
        for capture in &mut self.move_picker(position, Move::NONE, wanted) {
            let is_late = self.prunes() && searched >= params::QUIESCENCE_MOVES && !best.is_decisive();
            if (is_late || node.depth <= -params::RECAPTURE_DEPTH) && capture.to() != node.previous.to() {
                continue;
            }
            let narrowed = Window { alpha: window.alpha.max(best), ..window };
            let value = self.search_child(is_ours, capture, &game.play_unchecked(position, capture), node, narrowed)?;
            (best, searched) = (best.max(value), searched + 1);
            if value >= window.beta {
                refutation = capture;
                break;
            }
        }
        if searched > 0 && self.prunes() && entry.is_none_or(|entry| entry.depth <= 0) {
            self.tt_store(position, node.at_horizon(), window, (best, refutation));
        }
        Ok(best)
    }
}
