//! Principal-variation search, for two sides.
//!
//! A value is for the side to move, and that need not change with the turn. Depth counts turns, and a relocation is a node
//! of its own inside its turn.

use arrayvec::ArrayVec;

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

/// What a node knows before it tries its moves.
struct Prospects {
    /// The evaluation, where it is a fair guess at the value.
    standing: Option<Value>,
    hint: Move,
}

/// Grows with the logarithms of the depth and of the moves already tried.
pub(super) fn late_move_reduction(depth: Depth, tried: i32) -> Depth {
    // Sixteen times the binary logarithm, nearly.
    let log = |number: i32| ((number.max(1) as f32).to_bits() >> 19) as i32 - (127 << 4);
    (log(depth) * log(tried) + 700) / 800
}

pub(super) struct AlphaBeta<'c, 'a, G: Tactics> {
    context: &'c mut Context<'a, G>,
    /// For each height, the best line from there.
    lines: Vec<Vec<Move>>,
}

impl<'c, 'a, G: Tactics> AlphaBeta<'c, 'a, G> {
    pub fn new(context: &'c mut Context<'a, G>) -> Self {
        context.return_to_root();
        Self { context, lines: vec![Vec::new(); MAX_HEIGHT + 2] }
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
        self.lines[node.height].clear();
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
        let narrow = Window::above(window.alpha);
        let reduction = reduction.min(node.depth - 2).max(0);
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
        if node.depth > 0 {
            self.context.table().prefetch(self.context.table_key(position));
        }
        self.context.note_depth(node.turns);
        if let Some(winner) = self.context.game().winner(position) {
            return Ok(
                Value::win_after(node.turns).negated_unless((winner == self.context.side()) == self.is_ours(position))
            );
        }
        if self.context.path().is_draw(position, self.context.prunes()) {
            return Ok(Value::DRAW);
        }
        let soonest_win = Value::win_after(node.turns + 1);
        if let Some(win) = self.context.game().winning_turn(position) {
            self.lines[node.height].extend(win);
            return Ok(soonest_win);
        }
        if window.alpha >= soonest_win {
            return Ok(soonest_win);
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

    /// Plays out the captures, which cannot repeat a position.
    fn quiesce(&mut self, position: &Position<G>, node: Node, mut window: Window) -> Result<Value, Stopped> {
        let standing = self.evaluate(position);
        if !G::HAS_CAPTURES || standing >= window.beta || !self.context.prunes() && node.depth <= -EXACT_CAPTURES {
            return Ok(standing);
        }
        let (ours, mut best) = (self.is_ours(position), standing);
        let mut picker = Picker::new(Move::NONE, Wanted::Captures { losing_too: !self.context.prunes() });
        while let Some(capture) = picker.next(self.context.game(), position, self.context.ordering()) {
            window.alpha = window.alpha.max(best);
            // The evaluation knows of threats, so far from the horizon only a recapture is news.
            let is_recapture = capture.to() == node.previous.to();
            let is_small = standing + self.context.game().gain(position, capture) + 60 <= window.alpha;
            if self.context.prunes() && !is_recapture && (node.depth <= -2 || is_small) {
                continue;
            }
            best = best.max(self.value_after(
                ours,
                capture,
                &self.context.game().play_unchecked(position, capture),
                node,
                window,
            )?);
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
        let mut prospects = Prospects { standing: None, hint: entry.map_or(Move::NONE, |entry| entry.best) };
        if self.context.prunes() && !self.context.game().is_mid_turn(position) {
            let passed = self.context.game().skip_turn(position);
            let rival_is_next = self.is_ours(&passed) != self.is_ours(position);
            let is_threatened = rival_is_next && self.context.game().winning_turn(&passed).is_some();
            if !is_threatened && !window.is_open() && !window.beta.is_decisive() {
                let standing = self.evaluate(position);
                if let Some(value) =
                    self.cut_without_moving(position, rival_is_next.then_some(&passed), node, standing, window)?
                {
                    return Ok(value);
                }
                prospects.standing = Some(standing);
            }
            // With no stored move this node has not mattered so far.
            node.depth -= Depth::from(prospects.hint == Move::NONE && node.depth >= 5);
        }
        let (value, best) = self.try_moves(position, node, window, &prospects)?;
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
        passed: Option<&Position<G>>,
        node: Node,
        standing: Value,
        window: Window,
    ) -> Result<Option<Value>, Stopped> {
        if self.context.path().nears_quiet_limit(position, node.depth) {
            return Ok(None);
        }
        if node.depth <= 6 && standing - 70 * node.depth >= window.beta {
            return Ok(Some(standing));
        }
        let Some(passed) = passed.filter(|_| node.depth >= 3 && standing >= window.beta && node.previous != Move::NONE)
        else {
            return Ok(None);
        };
        let value =
            self.value_after(self.is_ours(position), Move::NONE, passed, node.reduced(2 + node.depth / 4), window)?;
        Ok((value >= window.beta).then_some(if value.is_decisive() { window.beta } else { value }))
    }

    /// Whether the quiet moves that are left are too late or too small to matter.
    fn is_futile(node: Node, tried: i32, alpha: Value, standing: Value) -> bool {
        tried >= 6 + 3 * node.depth * node.depth || node.depth <= 4 && standing + 60 + 70 * node.depth <= alpha
    }

    fn try_moves(
        &mut self,
        position: &Position<G>,
        node: Node,
        mut window: Window,
        prospects: &Prospects,
    ) -> Result<(Value, Move), Stopped> {
        let (game, ours, is_open) = (self.context.game(), self.is_ours(position), window.is_open());
        let wanted = Wanted::All {
            breadth: if self.context.prunes() && node.depth < 2 { Breadth::Narrow } else { Breadth::Full },
            killer: self.context.ordering().killers[node.height],
            counter: self.context.ordering().counter(node.previous),
        };
        let mut picker = Picker::new(prospects.hint, wanted);
        let (mut best_value, mut best_move, mut tried) = (-Value::INFINITE, Move::NONE, 0);
        let mut failed_quiets = ArrayVec::<Move, 32>::new();
        while let Some(legal) = picker.next(game, position, self.context.ordering()) {
            let is_quiet = game.gain(position, legal) == 0;
            let is_calm = is_quiet && !game.is_sharp(position, legal);
            if let Some(standing) = prospects.standing.filter(|_| is_calm && !best_value.is_decisive()) {
                if Self::is_futile(node, tried, window.alpha, standing) {
                    if G::HAS_CAPTURES { break } else { continue }
                }
                if node.depth <= 3 && game.loses_exchange(position, legal) {
                    continue;
                }
            }
            let next = game.play_unchecked(position, legal);
            let value = if tried == 0 {
                self.value_after(ours, legal, &next, node, window)?
            } else {
                let reduction = if self.context.prunes() && is_quiet {
                    let history = self.context.ordering().history(game.move_class(position, legal), legal);
                    late_move_reduction(node.depth, tried + 1) - Depth::from(is_open || !is_calm) - history / 4096
                } else {
                    0
                };
                self.value_of_later_move(ours, (legal, &next), node, window, reduction)?
            };
            tried += 1;
            best_value = best_value.max(value);
            if value > window.alpha {
                (best_move, window.alpha) = (legal, value);
                if is_open {
                    self.extend_line(node.height, legal);
                }
                if value >= window.beta {
                    if is_quiet {
                        self.learn_from_cutoff(position, node, legal, &failed_quiets);
                    }
                    break;
                }
            }
            if is_quiet && !failed_quiets.is_full() {
                failed_quiets.push(legal);
            }
        }
        Ok((best_value, best_move))
    }

    fn extend_line(&mut self, height: usize, first: Move) {
        if let [line, rest, ..] = &mut self.lines[height..] {
            line.clear();
            line.push(first);
            line.extend_from_slice(rest);
        }
    }

    fn learn_from_cutoff(&mut self, position: &Position<G>, node: Node, cutting: Move, failed: &[Move]) {
        self.context.ordering_mut().note_refutation(node.height, node.previous, cutting);
        for &quiet in failed.iter().chain([&cutting]) {
            let class = self.context.game().move_class(position, quiet);
            self.context.ordering_mut().note_trial(class, quiet, node.depth, quiet == cutting);
        }
    }
}
