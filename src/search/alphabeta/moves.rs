//! The move loop of a node: which moves are pruned, which are reduced, and what a cutoff teaches.

use arrayvec::ArrayVec;

use super::params;
use super::pvs::{Node, Pvs};
use crate::rules::{Move, Position};
use crate::search::heuristics::{Heuristics, Relocations};
use crate::search::history::bonus_at;
use crate::search::movepick::{MovePicker, Wanted};
use crate::search::time::Stopped;
use crate::search::value::{Depth, Value, Window};

/// How far a node has come with its moves.
pub(super) struct MoveLoop {
    window: Window,
    is_pv: bool,
    pub best_value: Value,
    /// The last move that raised alpha.
    pub best_move: Move,
    pub move_count: i32,
    quiets_searched: ArrayVec<Move, 32>,
}

impl MoveLoop {
    pub fn new(window: Window) -> Self {
        Self {
            window,
            is_pv: window.is_pv(),
            best_value: -Value::INFINITE,
            best_move: Move::NONE,
            move_count: 0,
            quiets_searched: ArrayVec::new(),
        }
    }

    pub fn result(&self) -> (Value, Move) {
        (self.best_value, self.best_move)
    }
}

impl<'a, G: Heuristics> Pvs<'_, 'a, G> {
    #[inline]
    pub fn move_picker<'p>(&self, position: &'p Position<G>, tt_move: Move, wanted: Wanted) -> MovePicker<'p, G>
    where
        'a: 'p,
    {
        MovePicker::new(self.thread.game, position, self.thread.history, tt_move, wanted)
    }

    pub fn likely_moves(&self, node: Node) -> Wanted {
        let killer = self.thread.history.killer(node.ply);
        Wanted::All { relocations: Relocations::Likely, killer, previous: node.previous }
    }

    /// Moves are pruned only at a node that has a `static_eval`.
    pub fn search_moves(
        &mut self,
        position: &Position<G>,
        node: Node,
        window: Window,
        tt_move: Move,
        static_eval: Option<Value>,
    ) -> Result<(Value, Move), Stopped> {
        let (game, mut state) = (self.thread.game, MoveLoop::new(window));
        let mut picker = self.move_picker(position, tt_move, self.likely_moves(node));
        loop {
            let static_eval = static_eval.filter(|_| !state.best_value.is_decisive());
            // Late move pruning and futility pruning.
            let skips_quiets = static_eval.is_some_and(|static_eval| {
                state.move_count >= params::lmp_threshold(&G::ALPHA_BETA, node.depth)
                    || params::is_futile(&G::ALPHA_BETA, node.depth, state.window.alpha.0 - static_eval.0)
            });
            if skips_quiets && !G::HAS_FORCING_QUIETS {
                picker.skip_quiets();
            }
            let Some(legal) = picker.next() else { break };
            let may_prune =
                static_eval.is_some() && game.is_quiet(position, legal) && !game.is_forcing(position, legal);
            // SEE pruning.
            if may_prune && (skips_quiets || node.depth <= params::SEE_PRUNING_MAX_DEPTH && !game.see(position, legal))
            {
                continue;
            }
            if self.search_move(position, legal, node, 0, &mut state)? {
                break;
            }
        }
        Ok(state.result())
    }

    /// Late move reductions (LMR), of a quiet move.
    #[inline]
    fn reduction(&self, position: &Position<G>, quiet: Move, node: Node, state: &MoveLoop) -> Depth {
        if !self.prunes() || node.depth <= 1 {
            return 0;
        }
        let game = self.thread.game;
        let history = self.thread.history.score(game.history_class(position, quiet), quiet, node.previous);
        params::late_move_reduction(&G::ALPHA_BETA, node.depth, state.move_count + 1, history)
            - Depth::from(state.is_pv || game.is_forcing(position, quiet))
    }

    /// Whether the move causes a beta cutoff. Unless it is the first, it is reduced by `min_reduction` at least.
    #[inline]
    pub fn search_move(
        &mut self,
        position: &Position<G>,
        legal: Move,
        node: Node,
        min_reduction: Depth,
        state: &mut MoveLoop,
    ) -> Result<bool, Stopped> {
        let (game, history, is_ours) = (self.thread.game, self.thread.history, self.is_ours(position));
        let (next, is_quiet) = (game.play_unchecked(position, legal), game.is_quiet(position, legal));
        let value = if state.move_count == 0 {
            self.search_child(is_ours, legal, &next, node, state.window)?
        } else {
            let reduction = if is_quiet { self.reduction(position, legal, node, state) } else { 0 };
            self.search_late_child(is_ours, legal, &next, node, state.window, reduction.max(min_reduction))?
        };
        state.move_count += 1;
        state.best_value = state.best_value.max(value);
        if value > state.window.alpha {
            (state.best_move, state.window.alpha) = (legal, value);
            if let Some([pv, child_pv, ..]) = self.pv_table.get_mut(node.ply..).filter(|_| state.is_pv) {
                pv.clear();
                pv.push(legal);
                pv.extend_from_slice(child_pv);
            }
        }
        let is_cutoff = value >= state.window.beta;
        if is_quiet && is_cutoff {
            history.set_killer(node.ply, legal);
            let update =
                |quiet, bonus| history.update(game.history_class(position, quiet), quiet, node.previous, bonus);
            let bonus = bonus_at(node.depth);
            state.quiets_searched.iter().for_each(|&quiet| update(quiet, -bonus * G::ALPHA_BETA.malus_percent / 100));
            update(legal, bonus);
        } else if is_quiet && !state.quiets_searched.is_full() {
            state.quiets_searched.push(legal);
        }
        Ok(is_cutoff)
    }
}
