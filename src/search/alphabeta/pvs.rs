//! Principal variation search (PVS).
//!
//! A value is for the side to move, and that need not change from one ply to the next. Depth counts turns, and
//! a relocation is a node of its own inside its turn.

use super::params;
use super::transposition::{Bound, Entry, TranspositionTable, tt_key};
use crate::rules::{Move, MoveLine, Position};
use crate::search::heuristics::Heuristics;
use crate::search::threads::ThreadData;
use crate::search::time::Stopped;
use crate::search::value::{Depth, MAX_PLY, Value, Window};

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub depth: Depth,
    /// The turns ended since the root.
    turns: i32,
    /// The actions since the root.
    pub ply: usize,
    /// The move that led here; none after a null move.
    pub previous: Move,
    /// How often the line may still be extended, so that checks on both sides cannot go on for ever.
    extensions_left: Depth,
}

impl Node {
    pub fn root(depth: Depth) -> Self {
        Self { depth, turns: 0, ply: 0, previous: Move::NONE, extensions_left: depth }
    }

    /// The same node at the horizon, where all depths of quiescence count as one.
    pub fn at_horizon(self) -> Self {
        Self { depth: 0, ..self }
    }

    fn reduced(self, by: Depth) -> Self {
        Self { depth: self.depth - by, ..self }
    }
}

pub(super) struct Pvs<'t, 'a, G: Heuristics> {
    pub thread: &'t mut ThreadData<'a, G>,
    tt: TranspositionTable<'t>,
    /// The triangular PV table: for each ply, the best line from there. It is empty if only a bound is wanted.
    pub pv_table: Vec<Vec<Move>>,
}

impl<'t, 'a, G: Heuristics> Pvs<'t, 'a, G> {
    pub fn new(thread: &'t mut ThreadData<'a, G>, tt: TranspositionTable<'t>) -> Self {
        Self { pv_table: vec![Vec::new(); MAX_PLY + 2], ..Self::without_pv(thread, tt) }
    }

    pub fn without_pv(thread: &'t mut ThreadData<'a, G>, tt: TranspositionTable<'t>) -> Self {
        thread.draws.return_to_root();
        Self { thread, tt, pv_table: Vec::new() }
    }

    /// What the last search expects after the root's turn.
    pub fn pv_after_root(&self) -> &[Move] {
        &self.pv_table[1]
    }

    pub fn prunes(&self) -> bool {
        self.thread.request.prunes
    }

    /// Whether the root's side is to move.
    pub fn is_ours(&self, position: &Position<G>) -> bool {
        self.thread.game.side_to_move(position) == self.thread.request.side
    }

    pub fn static_eval(&mut self, position: &Position<G>) -> Value {
        self.thread.evaluate(position).negated_unless(self.is_ours(position))
    }

    /// The value of `next`, which `played` reached from `node`, for the side that played it.
    pub fn search_child(
        &mut self,
        is_ours: bool,
        played: Move,
        next: &Position<G>,
        node: Node,
        window: Window,
    ) -> Result<Value, Stopped> {
        self.thread.time.count_node()?;
        let node = Node { ply: node.ply + 1, previous: played, ..node };
        self.pv_table.get_mut(node.ply).into_iter().for_each(Vec::clear);
        if self.thread.game.is_mid_turn(next) {
            return self.search(next, node, window);
        }
        let same_side = self.is_ours(next) == is_ours;
        let node = Node { depth: node.depth - 1, turns: node.turns + 1, ..node };
        Ok(self.search_turn(next, node, window.flipped_unless(same_side))?.negated_unless(same_side))
    }

    /// A reduced search with a null window, and a re-search at full depth and width only if the move beats alpha.
    pub fn search_late_child(
        &mut self,
        is_ours: bool,
        played: Move,
        next: &Position<G>,
        node: Node,
        window: Window,
        reduction: Depth,
    ) -> Result<Value, Stopped> {
        let (null_window, reduction) = (Window::null(window.alpha), reduction.min(node.depth - 1).max(0));
        let mut value = self.search_child(is_ours, played, next, node.reduced(reduction), null_window)?;
        if value > window.alpha && reduction > 0 {
            value = self.search_child(is_ours, played, next, node, null_window)?;
        }
        if value > window.alpha && value < window.beta {
            value = self.search_child(is_ours, played, next, node, window)?;
        }
        Ok(value)
    }

    /// A node at the start of a turn, where the game may have ended.
    fn search_turn(&mut self, position: &Position<G>, node: Node, window: Window) -> Result<Value, Stopped> {
        let (game, request) = (self.thread.game, self.thread.request);
        if node.depth > 0 || G::HAS_CAPTURES {
            self.tt.prefetch(tt_key(request, position));
        }
        self.thread.seldepth = self.thread.seldepth.max(node.turns);
        if let Some(winner) = game.winner(position) {
            return Ok(Value::win_in(node.turns).negated_unless(winner == game.side_to_move(position)));
        }
        if if request.prunes { self.thread.draws.is_likely_draw(position) } else { self.thread.draws.is_draw(position) }
        {
            return Ok(Value::DRAW);
        }
        // A win in one turn is found by counting, with no search.
        let soonest_win = Value::win_in(node.turns + 1);
        if let Some(win) = game.winning_turn(position) {
            self.pv_table.get_mut(node.ply).into_iter().for_each(|pv| pv.extend(&win));
            return Ok(soonest_win);
        }
        // Mate distance pruning.
        if window.alpha >= soonest_win {
            return Ok(soonest_win);
        }
        if node.ply + MoveLine::new().capacity() >= MAX_PLY {
            return Ok(self.static_eval(position));
        }
        if node.depth <= 0 {
            return self.quiescence(position, node, window);
        }
        self.thread.draws.push(position.key);
        let value = self.search(position, node, window)?;
        self.thread.draws.pop();
        Ok(value)
    }

    fn search(&mut self, position: &Position<G>, mut node: Node, window: Window) -> Result<Value, Stopped> {
        let entry = self.tt_probe(position);
        if let Some(value) = entry.and_then(|entry| self.tt_cutoff(position, entry, node, window)) {
            return Ok(value);
        }
        let tt_move = entry.map_or(Move::NONE, |entry| entry.best);
        let (value, best) = if self.thread.game.is_mid_turn(position) {
            self.search_relocations(position, node, window, tt_move)?
        } else {
            let is_in_check = self.prunes() && self.is_in_check(position);
            let may_prune = self.prunes() && !window.is_pv() && !window.beta.is_decisive() && !is_in_check;
            let static_eval = may_prune.then(|| self.static_eval(position));
            if let Some(static_eval) = static_eval
                && let Some(value) = self.prune_node(position, node, static_eval, window)?
            {
                return Ok(value);
            }
            // Check extension.
            if is_in_check && G::ALPHA_BETA.extends_checks && node.extensions_left > 0 {
                (node.depth, node.extensions_left) = (node.depth + 1, node.extensions_left - 1);
            }
            // Internal iterative reduction: a node with no TT move has not mattered so far.
            node.depth -= Depth::from(self.prunes() && tt_move == Move::NONE && node.depth >= params::IIR_MIN_DEPTH);
            self.search_moves(position, node, window, tt_move, static_eval)?
        };
        self.tt_store(position, node, window, (value, best));
        Ok(value)
    }

    #[inline]
    pub fn tt_probe(&self, position: &Position<G>) -> Option<Entry> {
        self.tt.probe(tt_key(self.thread.request, position))
    }

    #[inline]
    pub fn tt_store(&self, position: &Position<G>, node: Node, window: Window, (value, best): (Value, Move)) {
        let bound = match value {
            _ if value >= window.beta => Bound::Lower,
            _ if value > window.alpha => Bound::Exact,
            _ => Bound::Upper,
        };
        if !self.thread.draws.nears_quiet_limit(position, node.depth) {
            let entry = Entry { best, value: value.to_tt(node.turns), depth: node.depth, bound };
            self.tt.store(tt_key(self.thread.request, position), entry);
        }
    }

    /// What stands for check in these games: the rival would win at once if the turn were passed.
    fn is_in_check(&self, position: &Position<G>) -> bool {
        let passed = self.thread.game.skip_turn(position);
        self.is_ours(&passed) != self.is_ours(position) && self.thread.game.winning_turn(&passed).is_some()
    }

    pub fn tt_cutoff(&self, position: &Position<G>, entry: Entry, node: Node, window: Window) -> Option<Value> {
        let value = entry.value.from_tt(node.turns);
        let is_deep_enough = if self.prunes() { entry.depth >= node.depth } else { entry.depth == node.depth };
        let is_usable = if value >= window.beta { entry.bound != Bound::Upper } else { entry.bound != Bound::Lower };
        let horizon = value.turns_to_end().map_or(entry.depth, |turns| turns - node.turns);
        (is_deep_enough && is_usable && !window.is_pv() && !self.thread.draws.nears_quiet_limit(position, horizon))
            .then_some(value)
    }

    /// Cuts off a node that stands so well that it needs no move.
    fn prune_node(
        &mut self,
        position: &Position<G>,
        node: Node,
        static_eval: Value,
        window: Window,
    ) -> Result<Option<Value>, Stopped> {
        if self.thread.draws.nears_quiet_limit(position, node.depth) {
            return Ok(None);
        }
        // Reverse futility pruning.
        if node.depth <= params::RFP_MAX_DEPTH && static_eval - G::ALPHA_BETA.rfp_margin * node.depth >= window.beta {
            return Ok(Some(Value(static_eval.0.midpoint(window.beta.0))));
        }
        // Null move pruning. It proves nothing if the same side is to move afterwards.
        if node.depth < params::NULL_MOVE_MIN_DEPTH || static_eval < window.beta || node.previous == Move::NONE {
            return Ok(None);
        }
        let (passed, is_ours) = (self.thread.game.skip_turn(position), self.is_ours(position));
        if self.is_ours(&passed) == is_ours {
            return Ok(None);
        }
        let reduced = node.reduced(params::null_move_reduction(node.depth).min(node.depth - 1));
        let value = self.search_child(is_ours, Move::NONE, &passed, reduced, window)?;
        Ok((value >= window.beta).then_some(if value.is_decisive() { window.beta } else { value }))
    }
}
