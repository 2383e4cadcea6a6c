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
    pub fn quiescence(&mut self, position: &Position<G>, node: Node, mut window: Window) -> Result<Value, Stopped> {
        let (game, prunes, stand_pat) = (self.thread.game, self.prunes(), self.static_eval(position));
        if !G::HAS_CAPTURES || stand_pat >= window.beta || !prunes && node.depth <= -UNPRUNED_CAPTURES {
            return Ok(stand_pat);
        }
        let (is_ours, mut best) = (self.is_ours(position), stand_pat);
        let wanted = if prunes { Wanted::GoodCaptures } else { Wanted::AllCaptures };
        for capture in &mut self.move_picker(position, Move::NONE, wanted) {
            window.alpha = window.alpha.max(best);
            // Delta pruning. The evaluation knows of threats, so far from the horizon only a recapture is news.
            let is_recapture = capture.to() == node.previous.to();
            let is_small = stand_pat + game.captured_value(position, capture) + params::DELTA_MARGIN <= window.alpha;
            if prunes && !is_recapture && (node.depth <= -params::RECAPTURE_DEPTH || is_small) {
                continue;
            }
            best =
                best.max(self.search_child(is_ours, capture, &game.play_unchecked(position, capture), node, window)?);
            if best >= window.beta {
                break;
            }
        }
        Ok(best)
    }
}
