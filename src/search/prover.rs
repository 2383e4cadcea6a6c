//! The mate prover. It tries every defence under the exact draw rules, so it is slow and never wrong.

use super::heuristics::Heuristics;
use super::threads::ThreadData;
use super::time::Stopped;
use super::turns::{TtMoves, TurnGenerator};
use super::value::MAX_PLY;
use crate::rules::{Move, MoveLine, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Claim {
    /// The root's side can force its win.
    Win,
    /// The others together can force a win for one of them.
    Loss,
}

#[derive(Clone, Copy)]
struct ProofNode {
    /// The turns that the root's side may still begin or finish.
    turns_left: u32,
    /// The turns since the root. Here a ply is a whole turn.
    ply: usize,
    by_root_side: bool,
}

#[derive(Default)]
struct StackEntry {
    /// The turns to the end, against the longest defence.
    pv: Vec<MoveLine>,
    /// The turn that last settled a position at this ply.
    killer: MoveLine,
}

pub(super) struct Prover<'s, 'a, G: Heuristics> {
    pub thread: &'s mut ThreadData<'a, G>,
    tt_moves: Option<TtMoves<'s, G>>,
    claim: Claim,
    give_up_at: u64,
    stack: Vec<StackEntry>,
}

impl<'s, 'a, G: Heuristics> Prover<'s, 'a, G> {
    /// It may visit so many `nodes`. Where a search has been before, `tt_moves` show it the way.
    pub fn new(thread: &'s mut ThreadData<'a, G>, tt_moves: Option<TtMoves<'s, G>>, claim: Claim, nodes: u64) -> Self {
        let give_up_at = thread.time.nodes().saturating_add(nodes);
        Self { thread, tt_moves, claim, give_up_at, stack: Vec::new() }
    }

    /// The turns to the end, if the claim holds within `turns` once `begun` has led from the root to `position`.
    /// `None` also when the nodes ran out.
    pub fn prove(
        &mut self,
        begun: &MoveLine,
        position: &Position<G>,
        turns: u32,
    ) -> Result<Option<Vec<MoveLine>>, Stopped> {
        self.thread.draws.return_to_root();
        let node = ProofNode { turns_left: turns, ply: 0, by_root_side: true };
        self.clear_pv(0);
        let verdict = if self.thread.game.is_whole_turn(begun, position) {
            self.try_turn(begun, position, node).map(|settles| settles == (self.claim == Claim::Win))
        } else {
            self.holds(begun, position, node)
        };
        match verdict {
            Err(Stopped) if self.thread.time.nodes() >= self.give_up_at => Ok(None),
            verdict => Ok(verdict?.then(|| self.stack[0].pv.clone())),
        }
    }

    fn clear_pv(&mut self, ply: usize) {
        if self.stack.len() <= ply {
            self.stack.resize_with(ply + 1, StackEntry::default);
        }
        self.stack[ply].pv.clear();
    }

    fn is_attacker(&self, node: ProofNode) -> bool {
        node.by_root_side == (self.claim == Claim::Win)
    }

    /// Whether `turn`, which leads to `next`, settles its position in its player's favour.
    fn try_turn(&mut self, turn: &MoveLine, next: &Position<G>, node: ProofNode) -> Result<bool, Stopped> {
        let (game, side) = (self.thread.game, self.thread.request.side);
        self.clear_pv(node.ply + 1);
        let holds = if let Some(winner) = game.winner(next) {
            (winner == side) == (self.claim == Claim::Win)
        } else if self.thread.draws.is_draw(next) {
            false
        } else {
            let child = ProofNode {
                turns_left: node.turns_left - u32::from(node.by_root_side),
                ply: node.ply + 1,
                by_root_side: game.side_to_move(next) == side,
            };
            self.thread.draws.push(next.key);
            let holds = self.holds(&MoveLine::new(), next, child)?;
            self.thread.draws.pop();
            holds
        };
        let settles = holds == self.is_attacker(node);
        if let [entry, child, ..] = &mut self.stack[node.ply..] {
            if holds && child.pv.len() >= entry.pv.len() {
                entry.pv.clear();
                entry.pv.extend([turn].into_iter().chain(&child.pv).cloned());
            }
            if settles {
                entry.killer.clone_from(turn);
            }
        }
        Ok(settles)
    }

    fn try_counted(&mut self, turn: &MoveLine, next: &Position<G>, node: ProofNode) -> Result<bool, Stopped> {
        if self.thread.time.nodes() >= self.give_up_at {
            return Err(Stopped);
        }
        self.thread.time.count_node()?;
        self.try_turn(turn, next, node)
    }

    /// Most positions fall to the turn that settled the last one, so that is no node of its own.
    fn try_killer(&mut self, position: &Position<G>, node: ProofNode) -> Result<bool, Stopped> {
        let (game, killer, mut next) = (self.thread.game, self.stack[node.ply].killer.clone(), *position);
        for (index, &action) in killer.iter().enumerate() {
            match game.try_play(&next, action) {
                Some(after) if game.is_mid_turn(&after) == (index + 1 < killer.len()) => next = after,
                _ => return Ok(false),
            }
        }
        Ok(!killer.is_empty() && self.try_turn(&killer, &next, node)?)
    }

    /// Whether any turn at all settles the position.
    fn try_all(
        &mut self,
        turns: &TurnGenerator<'_, G>,
        begun: &MoveLine,
        position: &Position<G>,
        node: ProofNode,
    ) -> Result<bool, Stopped> {
        if turns.any_likely(begun, position, &mut |turn, next| self.try_counted(turn, next, node))? {
            return Ok(true);
        }
        for (turn, next) in turns.all_endings(begun, position, usize::MAX) {
            if self.try_counted(&turn, &next, node)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the claim holds in `position`, where `begun` is the turn so far.
    fn holds(&mut self, begun: &MoveLine, position: &Position<G>, node: ProofNode) -> Result<bool, Stopped> {
        let (game, side, is_attacker) = (self.thread.game, self.thread.request.side, self.is_attacker(node));
        let is_hopeless = self.claim == Claim::Win && !game.may_win_within(position, side, node.turns_left);
        if node.by_root_side && node.turns_left == 0 || is_hopeless || node.ply >= MAX_PLY {
            return Ok(false);
        }
        if let Some(win) = game.winning_turn(position) {
            self.stack[node.ply].pv.push(begun.iter().copied().chain(win).collect());
            return Ok(is_attacker);
        }
        let turns = self.thread.turn_generator().with_tt_moves(self.tt_moves);
        // A last turn that does not win must leave the others no choice but to complete the win.
        // That is so rare that only the search's own turn is tried.
        if is_attacker && node.by_root_side && node.turns_left == 1 && node.ply > 0 {
            return turns
                .tt_turn(begun, position)
                .map_or(Ok(false), |(turn, next)| self.try_counted(&turn, &next, node));
        }
        let wants_killer = !game.is_mid_turn(position) && turns.tt_move(position) == Move::NONE;
        let is_settled =
            wants_killer && self.try_killer(position, node)? || self.try_all(&turns, begun, position, node)?;
        Ok(is_settled == is_attacker)
    }
}
