//! Principal-variation search, for two sides.
//!
//! A value is for the side to move, and that need not change with the turn. Depth counts turns, and
//! a relocation is a node of its own inside its turn.

use super::margins;
use crate::rules::{Move, MoveLine, Position};
use crate::search::budget::Stopped;
use crate::search::context::Context;
use crate::search::tactics::Tactics;
use crate::search::transpositions::{Bound, Entry};
use crate::search::value::{Depth, MAX_HEIGHT, Value, Window};

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub depth: Depth,
    /// The turns ended since the root.
    turns: i32,
    /// The actions since the root.
    pub height: usize,
    /// The move that led here; none after a null move.
    pub previous: Move,
}

impl Node {
    pub fn root(depth: Depth) -> Self {
        Self { depth, turns: 0, height: 0, previous: Move::NONE }
    }

    fn reduced(self, by: Depth) -> Self {
        Self { depth: self.depth - by, ..self }
    }
}

pub(super) struct AlphaBeta<'c, 'a, G: Tactics> {
    pub context: &'c mut Context<'a, G>,
    /// For each height, the best line from there; or none, if only a bound is wanted.
    pub lines: Vec<Vec<Move>>,
}

impl<'c, 'a, G: Tactics> AlphaBeta<'c, 'a, G> {
    pub fn new(context: &'c mut Context<'a, G>) -> Self {
        Self { lines: vec![Vec::new(); MAX_HEIGHT + 2], ..Self::without_lines(context) }
    }

    pub fn without_lines(context: &'c mut Context<'a, G>) -> Self {
        context.return_to_root();
        Self { context, lines: Vec::new() }
    }

    /// What the last search expects after the root's turn.
    pub fn sequel(&self) -> &[Move] {
        &self.lines[1]
    }

    pub fn is_ours(&self, position: &Position<G>) -> bool {
        self.context.game().side_to_move(position) == self.context.side()
    }

    pub fn evaluate(&mut self, position: &Position<G>) -> Value {
        Value(self.context.worth(position)).negated_unless(self.is_ours(position))
    }

    /// The value of `next`, which `played` reached from `node`, for the side that played it.
    pub fn value_after(
        &mut self,
        ours: bool,
        played: Move,
        next: &Position<G>,
        node: Node,
        window: Window,
    ) -> Result<Value, Stopped> {
        self.context.count_node()?;
        let node = Node { height: node.height + 1, previous: played, ..node };
        self.lines.get_mut(node.height).into_iter().for_each(Vec::clear);
        if self.context.game().is_mid_turn(next) {
            return self.search(next, node, window);
        }
        let same_side = self.is_ours(next) == ours;
        let node = Node { depth: node.depth - 1, turns: node.turns + 1, ..node };
        Ok(self.begin_turn(next, node, window.flipped_unless(same_side))?.negated_unless(same_side))
    }

    /// A quick look at whether a move beats the best so far, and a full one only if it does.
    pub fn value_of_later_move(
        &mut self,
        ours: bool,
        (played, next): (Move, &Position<G>),
        node: Node,
        window: Window,
        reduction: Depth,
    ) -> Result<Value, Stopped> {
        let (narrow, reduction) = (Window::above(window.alpha), reduction.min(node.depth - 1).max(0));
        let mut value = self.value_after(ours, played, next, node.reduced(reduction), narrow)?;
        if value > window.alpha && reduction > 0 {
            value = self.value_after(ours, played, next, node, narrow)?;
        }
        if value > window.alpha && value < window.beta {
            value = self.value_after(ours, played, next, node, window)?;
        }
        Ok(value)
    }

    fn begin_turn(&mut self, position: &Position<G>, node: Node, window: Window) -> Result<Value, Stopped> {
        let game = self.context.game();
        if node.depth > 0 {
            self.context.table().prefetch(self.context.table_key(position));
        }
        self.context.note_depth(node.turns);
        if let Some(winner) = game.winner(position) {
            return Ok(Value::win_after(node.turns).negated_unless(winner == game.side_to_move(position)));
        }
        let draws = self.context.path();
        if if self.context.prunes() { draws.is_likely_draw(position) } else { draws.is_draw(position) } {
            return Ok(Value::DRAW);
        }
        let soonest_win = Value::win_after(node.turns + 1);
        if let Some(win) = game.winning_turn(position) {
            self.lines.get_mut(node.height).into_iter().for_each(|line| line.extend(&win));
            return Ok(soonest_win);
        }
        if window.alpha >= soonest_win {
            return Ok(soonest_win);
        }
        if let Some(value) = self.context.exact(position, node.turns) {
            return Ok(value);
        }
        if node.height + MoveLine::new().capacity() >= MAX_HEIGHT {
            return Ok(self.evaluate(position));
        }
        if node.depth <= 0 {
            return self.quiesce(position, node, window);
        }
        self.context.enter(position.key);
        let value = self.search(position, node, window)?;
        self.context.leave();
        Ok(value)
    }

    /// Whether the rival would win if the turn were passed.
    fn is_threatened(&self, position: &Position<G>) -> bool {
        let passed = self.context.game().skip_turn(position);
        self.is_ours(&passed) != self.is_ours(position) && self.context.game().winning_turn(&passed).is_some()
    }

    fn search(&mut self, position: &Position<G>, mut node: Node, window: Window) -> Result<Value, Stopped> {
        let entry = self.context.table().probe(self.context.table_key(position));
        if let Some(value) = entry.and_then(|entry| self.stored_value(position, entry, node, window)) {
            return Ok(value);
        }
        let hint = entry.map_or(Move::NONE, |entry| entry.best);
        let (value, best) = if self.context.game().is_mid_turn(position) {
            self.try_relocations(position, node, window, hint)?
        } else {
            let may_cut = self.context.prunes()
                && !window.is_open()
                && !window.beta.is_decisive()
                && !self.is_threatened(position);
            let standing = may_cut.then(|| self.evaluate(position));
            if let Some(standing) = standing
                && let Some(value) = self.cut_without_moving(position, node, standing, window)?
            {
                return Ok(value);
            }
            // With no stored move this node has not mattered so far.
            node.depth -=
                Depth::from(self.context.prunes() && hint == Move::NONE && node.depth >= margins::UNHINTED_DEPTH);
            self.try_moves(position, node, window, hint, standing)?
        };
        let bound = match value {
            _ if value >= window.beta => Bound::Lower,
            _ if value > window.alpha => Bound::Exact,
            _ => Bound::Upper,
        };
        if !self.context.path().nears_quiet_limit(position, node.depth) {
            let entry = Entry { best, value: value.seen_later(node.turns), depth: node.depth, bound };
            self.context.table().store(self.context.table_key(position), entry);
        }
        Ok(value)
    }

    fn stored_value(&self, position: &Position<G>, entry: Entry, node: Node, window: Window) -> Option<Value> {
        let value = entry.value.seen_later(-node.turns);
        let is_deep_enough = if self.context.prunes() { entry.depth >= node.depth } else { entry.depth == node.depth };
        let settles = if value >= window.beta { entry.bound != Bound::Upper } else { entry.bound != Bound::Lower };
        let horizon = value.turns_to_end().map_or(entry.depth, |turns| turns - node.turns);
        (is_deep_enough && settles && !window.is_open() && !self.context.path().nears_quiet_limit(position, horizon))
            .then_some(value)
    }

    /// Gives up on a node that stands so well that it would hold even after passing the turn.
    fn cut_without_moving(
        &mut self,
        position: &Position<G>,
        node: Node,
        standing: Value,
        window: Window,
    ) -> Result<Option<Value>, Stopped> {
        if self.context.path().nears_quiet_limit(position, node.depth) {
            return Ok(None);
        }
        if node.depth <= margins::REVERSE_FUTILITY_DEPTH
            && standing - G::SELECTIVITY.reverse_futility_a_turn * node.depth >= window.beta
        {
            return Ok(Some(Value(standing.0.midpoint(window.beta.0))));
        }
        if node.depth < margins::NULL_MOVE_DEPTH || standing < window.beta || node.previous == Move::NONE {
            return Ok(None);
        }
        let (passed, ours) = (self.context.game().skip_turn(position), self.is_ours(position));
        if self.is_ours(&passed) == ours {
            return Ok(None);
        }
        let value = self.value_after(
            ours,
            Move::NONE,
            &passed,
            node.reduced(margins::null_move_reduction(node.depth)),
            window,
        )?;
        Ok((value >= window.beta).then_some(if value.is_decisive() { window.beta } else { value }))
    }
}
