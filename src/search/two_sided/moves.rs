//! The moves of a node: which are skipped, which are reduced, and what a cutoff teaches.

use arrayvec::ArrayVec;

use super::alpha_beta::{AlphaBeta, Node};
use super::margins;
use crate::rules::{Move, Position};
use crate::search::budget::Stopped;
use crate::search::picker::{Picker, Wanted};
use crate::search::tactics::{Breadth, Tactics};
use crate::search::value::{Depth, Value, Window};

/// How far a node has come with its moves.
pub(super) struct Sweep {
    window: Window,
    is_open: bool,
    /// The value, and the move if it raised alpha.
    pub best: (Value, Move),
    pub tried: i32,
    failed_quiets: ArrayVec<Move, 32>,
}

impl Sweep {
    pub fn new(window: Window) -> Self {
        Self {
            window,
            is_open: window.is_open(),
            best: (-Value::INFINITE, Move::NONE),
            tried: 0,
            failed_quiets: ArrayVec::new(),
        }
    }
}

impl<G: Tactics> AlphaBeta<'_, '_, G> {
    pub fn picker(&self, hint: Move, breadth: Breadth, node: Node) -> Picker {
        Picker::new(
            hint,
            Wanted::All { breadth, killer: self.context.ordering().killer(node.height), previous: node.previous },
        )
    }

    /// `standing` is the evaluation, where it is a fair guess at the value.
    pub fn try_moves(
        &mut self,
        position: &Position<G>,
        node: Node,
        window: Window,
        hint: Move,
        standing: Option<Value>,
    ) -> Result<(Value, Move), Stopped> {
        let (game, mut sweep, mut picker) =
            (self.context.game(), Sweep::new(window), self.picker(hint, Breadth::Likely, node));
        loop {
            let standing = standing.filter(|_| !sweep.best.0.is_decisive());
            let is_futile = standing.is_some_and(|standing| {
                margins::is_futile(&G::SELECTIVITY, node.depth, sweep.tried, sweep.window.alpha.0 - standing.0)
            });
            if is_futile && G::HAS_CAPTURES {
                picker.skip_quiets();
            }
            let Some(legal) = picker.next(game, position, self.context.ordering()) else { break };
            let is_calm = game.gain(position, legal) == 0 && !game.is_sharp(position, legal);
            if standing.is_some()
                && is_calm
                && (is_futile || node.depth <= margins::EXCHANGE_DEPTH && game.loses_exchange(position, legal))
            {
                continue;
            }
            if self.try_move(position, legal, node, 0, &mut sweep)? {
                break;
            }
        }
        Ok(sweep.best)
    }

    /// Whether the move cuts off. A later one is searched at least `least_reduction` less deep at first.
    #[inline]
    pub fn try_move(
        &mut self,
        position: &Position<G>,
        legal: Move,
        node: Node,
        least_reduction: Depth,
        sweep: &mut Sweep,
    ) -> Result<bool, Stopped> {
        let (game, ours) = (self.context.game(), self.is_ours(position));
        let (next, is_quiet) = (game.play_unchecked(position, legal), game.gain(position, legal) == 0);
        let value = if sweep.tried == 0 {
            self.value_after(ours, legal, &next, node, sweep.window)?
        } else {
            let mut reduction = 0;
            if self.context.prunes() && is_quiet && node.depth > G::SELECTIVITY.least_reduced_depth {
                let history = self.context.ordering().history(game.move_class(position, legal), legal, node.previous);
                reduction = margins::late_move_reduction(&G::SELECTIVITY, node.depth, sweep.tried + 1)
                    - history / margins::HISTORY_A_TURN;
                reduction = (reduction - Depth::from(sweep.is_open || game.is_sharp(position, legal)))
                    .min(node.depth - G::SELECTIVITY.least_reduced_depth);
            }
            self.value_of_later_move(ours, (legal, &next), node, sweep.window, reduction.max(least_reduction))?
        };
        sweep.tried += 1;
        sweep.best.0 = sweep.best.0.max(value);
        if value > sweep.window.alpha {
            (sweep.best.1, sweep.window.alpha) = (legal, value);
            if let Some([line, rest, ..]) = self.lines.get_mut(node.height..).filter(|_| sweep.is_open) {
                line.clear();
                line.push(legal);
                line.extend_from_slice(rest);
            }
        }
        let cuts_off = value >= sweep.window.beta;
        if is_quiet && cuts_off {
            let ordering = self.context.ordering_mut();
            ordering.note_refutation(node.height, node.previous, legal);
            for &quiet in sweep.failed_quiets.iter().chain([&legal]) {
                ordering.note_trial(game.move_class(position, quiet), quiet, node.previous, node.depth, quiet == legal);
            }
        } else if is_quiet && !sweep.failed_quiets.is_full() {
            sweep.failed_quiets.push(legal);
        }
        Ok(cuts_off)
    }
}
