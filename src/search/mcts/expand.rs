//! Expansion: evaluates a node's turns, and chooses those that become its children.

use super::node::{Leaf, Node};
use super::policy::Policy;
use crate::eval::{even_shares, shares_of_win};
use crate::rules::{Move, MoveLine, MoveList, Position, Side};
use crate::search::heuristics::Heuristics;
use crate::search::history::bonus_at;
use crate::search::threads::ThreadData;
use crate::search::time::Stopped;
use crate::search::value::Depth;

/// A node has the best so many turns, times the square of its level.
const CHILDREN_PER_LEVEL_SQUARED: usize = 6;
/// As many where the mover errs, and so plays its worse turns too.
const ERRING_CHILDREN_PER_LEVEL_SQUARED: usize = 32;
/// So many of the relocations that go on from one unfinished turn are followed further.
const FOLLOWED_RELOCATIONS: usize = 2;
/// From this level some of all the endings of each jump are evaluated too: so many, and twice as many at each next.
const ALL_ENDINGS_LEVEL: u8 = 5;
const FIRST_ENDINGS: usize = 16;
/// As many from level 1, if every other turn loses at once.
const FIRST_DESPERATE_ENDINGS: usize = 256;
/// Up to this level a quiet move that fails SEE is left out.
const SEE_PRUNING_MAX_LEVEL: u8 = 2;
/// The best so many moves gain history, as a cutoff of this depth would.
const GOOD_MOVES: usize = 2;
const GOOD_MOVE_DEPTH: Depth = 3;

/// Judges `next`, which `turn` leads to: by the rules if they can, and else by the evaluation.
pub(super) fn evaluate<G: Heuristics>(thread: &mut ThreadData<'_, G>, turn: MoveLine, next: &Position<G>) -> Leaf {
    let game = thread.game;
    let result = match game.winner(next) {
        Some(winner) => Some(shares_of_win(winner)),
        None if thread.draws.is_likely_draw(next) => Some(even_shares(game.sides())),
        None => game.winning_turn(next).map(|_| shares_of_win(game.side_to_move(next))),
    };
    let shares = result.unwrap_or_else(|| thread.evaluator.shares(next, thread.request.side));
    Leaf { turn, shares, is_terminal: result.is_some() }
}

/// The work of one expansion. Its lists are kept for the next.
pub(super) struct Expansion {
    /// The new children, the best first.
    pub leaves: Vec<Leaf>,
    /// Whether the node then lacks no turn that could change its value.
    pub is_complete: bool,
    /// Of the positions that the node's turns lead to, old and new.
    keys: Vec<u64>,
    mover: Side,
    /// The mover's share by its best turn that ends the line.
    best_terminal: f32,
    /// Whether any turn does not lose at once.
    has_hope: bool,
}

impl Expansion {
    pub fn new() -> Self {
        Self {
            leaves: Vec::new(),
            is_complete: false,
            keys: Vec::new(),
            mover: Side(0),
            best_terminal: 0.0,
            has_hope: false,
        }
    }

    /// Finds the best turns at `position` that are not among its `children`: as many as a node of that `level` has
    /// room for, but `max_children` in all.
    pub fn run<'t, G: Heuristics>(
        &mut self,
        thread: &mut ThreadData<'_, G>,
        policy: &Policy,
        (position, children): (&Position<G>, impl Iterator<Item = Node<'t>>),
        level: u8,
        max_children: usize,
    ) -> Result<(), Stopped> {
        let (game, mover) = (thread.game, thread.game.side_to_move(position));
        (self.mover, self.is_complete, self.best_terminal, self.has_hope) = (mover, true, 0.0, false);
        self.leaves.clear();
        self.keys.clear();
        for child in children {
            self.keys.push(child.play(game, position).key);
            self.note(child.share(mover), child.is_solved());
        }
        let per_level = if policy.errs(mover) { ERRING_CHILDREN_PER_LEVEL_SQUARED } else { CHILDREN_PER_LEVEL_SQUARED };
        let room = (per_level * usize::from(level).pow(2)).min(max_children).saturating_sub(self.keys.len());

        let max_quiets = policy.params.quiets_per_level_squared.map(|quiets| 1 + quiets * usize::from(level).pow(2));
        if self.add_likely_turns(thread, position, level, max_quiets)? {
            self.add_other_endings(thread, position, level)?;
        }
        self.leaves.sort_by(|a, b| b.shares[mover.index()].total_cmp(&a.shares[mover.index()]));
        if max_quiets.is_some() && level == 1 {
            self.update_history(thread, position);
        }
        self.keep_best(room, policy.errs(mover));
        Ok(())
    }

    fn note(&mut self, share: f32, is_solved: bool) {
        self.has_hope |= !is_solved || share > 0.0;
        if is_solved {
            self.best_terminal = self.best_terminal.max(share);
        }
    }

    /// Returns the mover's share, if the turn is new.
    fn add<G: Heuristics>(
        &mut self,
        thread: &mut ThreadData<'_, G>,
        turn: MoveLine,
        next: &Position<G>,
    ) -> Result<Option<f32>, Stopped> {
        if self.keys.contains(&next.key) {
            return Ok(None);
        }
        thread.time.count_node()?;
        let leaf = evaluate(thread, turn, next);
        let share = leaf.shares[self.mover.index()];
        self.has_hope |= !leaf.is_terminal || share > 0.0;
        self.keys.push(next.key);
        self.leaves.push(leaf);
        Ok(Some(share))
    }

    /// Returns whether any turn begins with a jump.
    fn add_likely_turns<G: Heuristics>(
        &mut self,
        thread: &mut ThreadData<'_, G>,
        position: &Position<G>,
        level: u8,
        max_quiets: Option<usize>,
    ) -> Result<bool, Stopped> {
        let (game, turns) = (thread.game, thread.turn_generator());
        let (mut quiets_left, mut has_jumps) = (max_quiets.unwrap_or(usize::MAX), false);
        // Only a limit on the quiet moves makes it worth putting the actions in order.
        let mut picker = max_quiets.map(|_| turns.likely_actions(position));
        let unordered = if picker.is_none() { game.legal_moves(position) } else { MoveList::new() };
        for action in picker.iter_mut().flatten().chain(unordered) {
            if self.has_hope && game.is_quiet(position, action) {
                if quiets_left == 0 {
                    self.is_complete = false;
                    break;
                }
                if level <= SEE_PRUNING_MAX_LEVEL && !game.see(position, action) {
                    self.is_complete = false;
                    continue;
                }
                quiets_left -= 1;
            }
            let (turn, next) = (MoveLine::from_iter([action]), game.play_unchecked(position, action));
            if !game.is_mid_turn(&next) {
                self.add(thread, turn, &next)?;
                continue;
            }
            has_jumps = true;
            // Each unfinished turn is also a whole one, with `done`.
            let mut judge = |turn: &MoveLine, next: &Position<G>| {
                let whole = turn.iter().copied().chain(game.is_mid_turn(next).then_some(Move::DONE)).collect();
                self.add(thread, whole, &game.with_turn_ended(next))
            };
            judge(&turn, &next)?;
            turns.follow_best::<FOLLOWED_RELOCATIONS, _, _>(&turn, &next, &mut judge)?;
        }
        Ok(has_jumps)
    }

    /// If every turn so far loses at once, it stops at the first ending that does not.
    fn add_other_endings<G: Heuristics>(
        &mut self,
        thread: &mut ThreadData<'_, G>,
        position: &Position<G>,
        level: u8,
    ) -> Result<(), Stopped> {
        let (was_lost, doubled) = (!self.has_hope, |first: usize, times: u8| first << times.min(20));
        let limit = match level.checked_sub(ALL_ENDINGS_LEVEL) {
            _ if was_lost => doubled(FIRST_DESPERATE_ENDINGS, level - 1),
            Some(doublings) => doubled(FIRST_ENDINGS, doublings),
            None => {
                self.is_complete = false;
                return Ok(());
            }
        };
        let mut count = 0;
        for (turn, end) in thread.turn_generator().all_endings(&MoveLine::new(), position, limit) {
            count += 1;
            if let Some(share) = self.add(thread, turn, &end)? {
                // There may be thousands, and hardly two lead to one position.
                self.keys.pop();
                self.leaves.pop_if(|leaf| leaf.is_terminal && share == 0.0);
            }
            if was_lost && self.has_hope {
                self.is_complete = false;
                break;
            }
        }
        self.is_complete &= count < limit;
        Ok(())
    }

    /// Only the quiet moves with the best history are evaluated, so the good ones must earn theirs.
    fn update_history<G: Heuristics>(&self, thread: &ThreadData<'_, G>, position: &Position<G>) {
        let moves = self.leaves.iter().map(|leaf| leaf.turn[0]).enumerate();
        for (rank, quiet) in moves.filter(|&(_, legal)| thread.game.is_quiet(position, legal)) {
            let bonus = if rank < GOOD_MOVES { bonus_at(GOOD_MOVE_DEPTH) } else { -bonus_at(0) };
            thread.history.update(thread.game.history_class(position, quiet), quiet, Move::NONE, bonus);
        }
    }

    /// A mover that errs gets one ending of each jump, since it plays a jump no more often for having many.
    fn keep_best(&mut self, mut room: usize, errs: bool) {
        let mut first_actions = MoveList::new();
        self.leaves.retain(|leaf| {
            let share = leaf.shares[self.mover.index()];
            let is_kept = room > 0 && !(errs && first_actions.contains(&leaf.turn[0]));
            if is_kept {
                room -= 1;
                first_actions.extend(errs.then_some(leaf.turn[0]));
                self.best_terminal = self.best_terminal.max(if leaf.is_terminal { share } else { 0.0 });
            } else {
                self.is_complete &= leaf.is_terminal && share <= self.best_terminal;
            }
            is_kept
        });
    }
}
