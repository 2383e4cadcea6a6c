//! The nodes inside a turn.
//!
//! The likely relocations are tried first. Each unlikely one costs depth, so the deeper a turn is
//! searched the more of its pieces may go anywhere, until every ending is in view.

use super::moves::MoveLoop;
use super::params;
use super::pvs::{Node, Pvs};
use crate::rules::{Move, Position};
use crate::search::heuristics::{Heuristics, Relocations};
use crate::search::movepick::Wanted;
use crate::search::time::Stopped;
use crate::search::value::{Depth, Value, Window};

impl<G: Heuristics> Pvs<'_, '_, G> {
    pub fn search_relocations(
        &mut self,
        position: &Position<G>,
        node: Node,
        window: Window,
        tt_move: Move,
    ) -> Result<(Value, Move), Stopped> {
        let (prunes, mut state) = (self.prunes(), MoveLoop::new(window));
        // While every move so far loses, there is no limit.
        let has_enough = |state: &MoveLoop, limit| prunes && state.move_count >= limit && !state.best_value.is_loss();
        for likely in &mut self.move_picker(position, tt_move, self.likely_moves(node)) {
            if has_enough(&state, params::likely_relocations(node.depth))
                || self.search_move(position, likely, node, 0, &mut state)?
            {
                return Ok(state.result());
            }
        }

        let (unlikely, is_lost) = (params::unlikely_relocations(node.depth), state.best_value.is_loss());
        let can_try_all =
            self.thread.game.count_moves(position) as Depth <= params::relocations_before_loss(node.depth);
        if prunes && unlikely == 0 && !(is_lost && can_try_all) {
            return Ok((state.best_value.doubted_if(is_lost), state.best_move));
        }
        let limit = state.move_count + unlikely;
        let reduction = if prunes { params::unlikely_relocation_reduction(node.depth) } else { 0 };
        for unlikely in &mut self.move_picker(position, tt_move, Wanted::all(Relocations::Unlikely)) {
            if has_enough(&state, limit) || self.search_move(position, unlikely, node, reduction, &mut state)? {
                break;
            }
        }
        Ok(state.result())
    }
}
