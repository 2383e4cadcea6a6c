//! Principal-variation search, for two sides.
//!
//! A value is for the side to move, and that need not change with the turn. Depth counts turns, and
//! a relocation is a node of its own inside its turn.

use arrayvec::ArrayVec;

use super::margins;
use crate::rules::{Move, MoveLine, Position};
use crate::search::budget::Stopped;
use crate::search::context::Context;
use crate::search::picker::{Picker, Wanted};
use crate::search::table::{Bound, Entry};
use crate::search::tactics::{Breadth, Tactics};
use crate::search::value::{Depth, MAX_HEIGHT, Value, Window};

/// Without pruning, so many captures are played out at a leaf.
pub(in crate::search) const EXACT_CAPTURES: Depth = 2;

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub depth: Depth,
    /// The turns ended since the root.
    turns: i32,
    /// The actions since the root.
    height: usize,
    /// The move that led here; none after a null move.
    previous: Move,
}

impl Node {
    pub fn root(depth: Depth) -> Self {
        Self { depth, turns: 0, height: 0, previous: Move::NONE }
    }

    fn reduced(self, by: Depth) -> Self {
        Self { depth: self.depth - by, ..self }
    }
}

/// How far a node has come with its moves.
pub(super) struct Trial {
    window: Window,
    is_open: bool,
    best: (Value, Move),
    tried: i32,
    failed_quiets: ArrayVec<Move, 32>,
}

impl Trial {
    pub fn new(window: Window) -> Self {
        Self {
            window,
            is_open: window.is_open(),
            best: (-Value::INFINITE, Move::NONE),
            tried: 0,
            failed_quiets: ArrayVec::new(),
        }
    }

    /// The value, and the move if it raised alpha.
    pub fn best(&self) -> (Value, Move) {
        self.best
    }

    pub fn tried(&self) -> i32 {
        self.tried
    }
}

pub(super) struct AlphaBeta<'c, 'a, G: Tactics> {
    context: &'c mut Context<'a, G>,
    /// For each height, the best line from there; or none, if only a bound is wanted.
    lines: Vec<Vec<Move>>,
}

impl<'c, 'a, G: Tactics> AlphaBeta<'c, 'a, G> {
    pub fn new(context: &'c mut Context<'a, G>) -> Self {
        Self { lines: vec![Vec::new(); MAX_HEIGHT + 2], ..Self::without_lines(context) }
    }

    pub fn without_lines(context: &'c mut Context<'a, G>) -> Self {
        context.return_to_root();
        Self { context, lines: Vec::new() }
    }

    pub fn context(&self) -> &Context<'a, G> {
        self.context
    }

    /// What the last search expects after the root's turn.
    pub fn sequel(&self) -> &[Move] {
        &self.lines[1]
    }

    fn is_ours(&self, position: &Position<G>) -> bool {
        self.context.game().side_to_move(position) == self.context.side()
    }

    fn evaluate(&mut self, position: &Position<G>) -> Value {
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
        if self.context.path().is_draw(position, self.context.prunes()) {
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

    /// Plays out the captures, which cannot repeat a position.
    fn quiesce(&mut self, position: &Position<G>, node: Node, mut window: Window) -> Result<Value, Stopped> {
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
            return Ok(Some(standing));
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

    pub fn picker(&self, hint: Move, breadth: Breadth, node: Node) -> Picker {
        Picker::new(
            hint,
            Wanted::All { breadth, killer: self.context.ordering().killer(node.height), previous: node.previous },
        )
    }

    /// `standing` is the evaluation, where it is a fair guess at the value.
    fn try_moves(
        &mut self,
        position: &Position<G>,
        node: Node,
        window: Window,
        hint: Move,
        standing: Option<Value>,
    ) -> Result<(Value, Move), Stopped> {
        let (game, mut trial, mut picker) =
            (self.context.game(), Trial::new(window), self.picker(hint, Breadth::Likely, node));
        loop {
            let standing = standing.filter(|_| !trial.best.0.is_decisive());
            let is_futile = standing.is_some_and(|standing| {
                margins::is_futile(&G::SELECTIVITY, node.depth, trial.tried, trial.window.alpha.0 - standing.0)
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
            if self.try_move(position, legal, node, 0, &mut trial)? {
                break;
            }
        }
        Ok(trial.best)
    }

    /// Whether the move cuts off. A later one is searched at least `least_reduction` less deep at first.
    #[inline]
    pub fn try_move(
        &mut self,
        position: &Position<G>,
        legal: Move,
        node: Node,
        least_reduction: Depth,
        trial: &mut Trial,
    ) -> Result<bool, Stopped> {
        let (game, ours) = (self.context.game(), self.is_ours(position));
        let (next, is_quiet) = (game.play_unchecked(position, legal), game.gain(position, legal) == 0);
        let value = if trial.tried == 0 {
            self.value_after(ours, legal, &next, node, trial.window)?
        } else {
            let mut reduction = 0;
            if self.context.prunes() && is_quiet && node.depth > G::SELECTIVITY.least_reduced_depth {
                let history = self.context.ordering().history(game.move_class(position, legal), legal, node.previous);
                reduction = margins::late_move_reduction(&G::SELECTIVITY, node.depth, trial.tried + 1)
                    - history / margins::HISTORY_A_TURN;
                reduction = (reduction - Depth::from(trial.is_open || game.is_sharp(position, legal)))
                    .min(node.depth - G::SELECTIVITY.least_reduced_depth);
            }
            self.value_of_later_move(ours, (legal, &next), node, trial.window, reduction.max(least_reduction))?
        };
        trial.tried += 1;
        trial.best.0 = trial.best.0.max(value);
        if value > trial.window.alpha {
            (trial.best.1, trial.window.alpha) = (legal, value);
            if let Some([line, rest, ..]) = self.lines.get_mut(node.height..).filter(|_| trial.is_open) {
                line.clear();
                line.push(legal);
                line.extend_from_slice(rest);
            }
        }
        let cuts_off = value >= trial.window.beta;
        if is_quiet && cuts_off {
            let ordering = self.context.ordering_mut();
            ordering.note_refutation(node.height, node.previous, legal);
            for &quiet in trial.failed_quiets.iter().chain([&legal]) {
                ordering.note_trial(game.move_class(position, quiet), quiet, node.previous, node.depth, quiet == legal);
            }
        } else if is_quiet && !trial.failed_quiets.is_full() {
            trial.failed_quiets.push(legal);
        }
        Ok(cuts_off)
    }
}
