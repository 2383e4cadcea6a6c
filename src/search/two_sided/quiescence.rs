//! The search beyond the horizon.

use super::alpha_beta::{AlphaBeta, Node};
use super::margins;
use crate::rules::{Move, Position};
use crate::search::budget::Stopped;
use crate::search::picker::{Picker, Wanted};
use crate::search::tactics::Tactics;
use crate::search::value::{Depth, Value, Window};

/// Without pruning, so many captures are played out at a leaf.
pub(in crate::search) const EXACT_CAPTURES: Depth = 2;

impl<G: Tactics> AlphaBeta<'_, '_, G> {
    /// Plays out the captures, which cannot repeat a position.
    pub fn quiesce(&mut self, position: &Position<G>, node: Node, mut window: Window) -> Result<Value, Stopped> {
        let (game, prunes, standing) = (self.context.game(), self.context.prunes(), self.evaluate(position));
        if !G::HAS_CAPTURES || standing >= window.beta || !prunes && node.depth <= -EXACT_CAPTURES {
            return Ok(standing);
        }
        let (ours, mut best) = (self.is_ours(position), standing);
        let mut picker = Picker::new(Move::NONE, Wanted::Captures { losing_too: !prunes });
        while let Some(capture) = picker.next(game, position, self.context.ordering()) {
            window.alpha = window.alpha.max(best);
            // The evaluation knows of threats, so far from the horizon only a recapture is news.
            let is_recapture = capture.to() == node.previous.to();
            let is_small = standing + game.gain(position, capture) + margins::DELTA <= window.alpha;
            if prunes && !is_recapture && (node.depth <= -margins::CAPTURE_DEPTH || is_small) {
                continue;
            }
            best = best.max(self.value_after(ours, capture, &game.play_unchecked(position, capture), node, window)?);
            if best >= window.beta {
                break;
            }
        }
        Ok(best)
    }
}
