//! The nodes inside a turn.
//!
//! The likely relocations are tried first. Each unlikely one costs depth, so the deeper a turn is
//! searched the more of its pieces may go anywhere, until every ending is in view.

use super::alpha_beta::{AlphaBeta, Node};
use super::margins;
use super::moves::Sweep;
use crate::rules::{Move, Position};
use crate::search::budget::Stopped;
use crate::search::picker::Picker;
use crate::search::tactics::{Breadth, Tactics};
use crate::search::value::{Depth, Value, Window};

impl<G: Tactics> AlphaBeta<'_, '_, G> {
    pub(super) fn try_relocations(
        &mut self,
        position: &Position<G>,
        node: Node,
        window: Window,
        hint: Move,
    ) -> Result<(Value, Move), Stopped> {
        let (game, prunes, mut sweep) = (self.context.game(), self.context.prunes(), Sweep::new(window));
        let mut picker = self.picker(hint, Breadth::Likely, node);
        while let Some(legal) = picker.next(game, position, self.context.ordering()) {
            if prunes && sweep.tried >= margins::likely_relocations(node.depth) && !sweep.best.0.is_loss() {
                return Ok(sweep.best);
            }
            if self.try_move(position, legal, node, 0, &mut sweep)? {
                return Ok(sweep.best);
            }
        }

        let most = sweep.tried + margins::unlikely_relocations(node.depth);
        // Rather than lose, it looks at as many relocations as the depth can pay for.
        let is_affordable = game.count_moves(position) as Depth <= margins::desperate_relocations(node.depth);
        if prunes && most == sweep.tried && !(sweep.best.0.is_loss() && is_affordable) {
            return Ok((sweep.best.0.doubted_if(sweep.best.0.is_loss()), sweep.best.1));
        }
        let mut picker = Picker::of_all(hint, Breadth::Unlikely);
        let reduction = if prunes { margins::unlikely_reduction(node.depth) } else { 0 };
        while let Some(legal) = picker.next(game, position, self.context.ordering()) {
            if prunes && sweep.tried >= most && !sweep.best.0.is_loss() {
                break;
            }
            if self.try_move(position, legal, node, reduction, &mut sweep)? {
                break;
            }
        }
        Ok(sweep.best)
    }
}
