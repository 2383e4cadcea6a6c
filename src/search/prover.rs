//! Proves wins and losses. It tries every defence, so it is small, slow and never wrong.

use super::budget::Stopped;
use super::context::Context;
use super::picker::Picker;
use super::tactics::{Breadth, Tactics};
use super::value::MAX_HEIGHT;
use crate::rules::{Endings, Move, MoveLine, Position, extended, jumps};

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
    turns: u32,
    /// The turns since the root.
    height: usize,
    by_root_side: bool,
}

/// What is kept for one height.
#[derive(Default)]
struct Level {
    /// The turns to the end, against the longest defence.
    line: Vec<MoveLine>,
    /// The turn that last settled a position.
    killer: MoveLine,
}

pub(super) struct Prover<'s, 'a, G: Tactics> {
    context: &'s mut Context<'a, G>,
    claim: Claim,
    give_up_at: u64,
    /// Whether the table may know the way, because a search has been there.
    follows_search: bool,
    levels: Vec<Level>,
}

impl<'s, 'a, G: Tactics> Prover<'s, 'a, G> {
    /// A prover of what a search has seen, which may visit `allowance` nodes.
    pub fn new(context: &'s mut Context<'a, G>, claim: Claim, allowance: u64) -> Self {
        let give_up_at = context.budget().nodes().saturating_add(allowance);
        Self { context, claim, give_up_at, follows_search: true, levels: Vec::new() }
    }

    /// A prover of wins after turns that no search has seen.
    pub fn unguided(context: &'s mut Context<'a, G>, allowance: u64) -> Self {
        Self { follows_search: false, ..Self::new(context, Claim::Win, allowance) }
    }

    pub fn context(&mut self) -> &mut Context<'a, G> {
        self.context
    }

    /// The turns to the end, if the claim holds within `turns` once `opener` has led to `position`.
    /// `None` also when the allowance ran out.
    pub fn proof(
        &mut self,
        opener: &MoveLine,
        position: &Position<G>,
        turns: u32,
    ) -> Result<Option<Vec<MoveLine>>, Stopped> {
        self.context.return_to_root();
        let node = ProofNode { turns, height: 0, by_root_side: true };
        let is_whole = !opener.is_empty() && !self.context.game().is_mid_turn(position);
        self.clear_line(0);
        let verdict = if is_whole {
            self.try_turn(opener, position, node).map(|settles| settles == (self.claim == Claim::Win))
        } else {
            self.holds(opener, position, node)
        };
        match verdict {
            Err(Stopped) if self.context.budget().nodes() >= self.give_up_at => Ok(None),
            verdict => Ok(verdict?.then(|| self.levels[0].line.clone())),
        }
    }

    fn clear_line(&mut self, height: usize) {
        if self.levels.len() <= height {
            self.levels.resize_with(height + 1, Level::default);
        }
        self.levels[height].line.clear();
    }

    fn is_attacker(&self, node: ProofNode) -> bool {
        node.by_root_side == (self.claim == Claim::Win)
    }

    /// Whether `turn`, which leads to `next`, settles its position in its player's favour.
    fn try_turn(&mut self, turn: &MoveLine, next: &Position<G>, node: ProofNode) -> Result<bool, Stopped> {
        let (game, side) = (self.context.game(), self.context.side());
        self.clear_line(node.height + 1);
        let holds = if let Some(winner) = game.winner(next) {
            (winner == side) == (self.claim == Claim::Win)
        } else if self.context.path().is_draw(next) {
            false
        } else {
            self.context.enter(next.key);
            let (turns, by_root_side) = (node.turns - u32::from(node.by_root_side), game.side_to_move(next) == side);
            let holds =
                self.holds(&MoveLine::new(), next, ProofNode { turns, height: node.height + 1, by_root_side })?;
            self.context.leave();
            holds
        };
        let settles = holds == self.is_attacker(node);
        if let [level, later, ..] = &mut self.levels[node.height..] {
            if holds && later.line.len() >= level.line.len() {
                level.line.clear();
                level.line.extend([turn].into_iter().chain(&later.line).cloned());
            }
            if settles {
                level.killer.clone_from(turn);
            }
        }
        Ok(settles)
    }

    fn try_counted(&mut self, turn: &MoveLine, next: &Position<G>, node: ProofNode) -> Result<bool, Stopped> {
        if self.context.budget().nodes() >= self.give_up_at {
            return Err(Stopped);
        }
        self.context.count_node()?;
        self.try_turn(turn, next, node)
    }

    fn hint(&self, position: &Position<G>) -> Move {
        let is_known = self.follows_search && !self.context.is_many_sided();
        let entry = is_known.then(|| self.context.table().probe(self.context.table_key(position))).flatten();
        entry.map_or(Move::NONE, |entry| entry.best)
    }

    /// Most positions fall to the turn that settled the last one, so that is no node of its own.
    fn try_killer(&mut self, position: &Position<G>, node: ProofNode) -> Result<bool, Stopped> {
        let (game, killer, mut next) = (self.context.game(), self.levels[node.height].killer.clone(), *position);
        for (place, &action) in killer.iter().enumerate() {
            match game.try_play(&next, action) {
                Some(after) if game.is_mid_turn(&after) == (place + 1 < killer.len()) => next = after,
                _ => return Ok(false),
            }
        }
        Ok(!killer.is_empty() && self.try_turn(&killer, &next, node)?)
    }

    /// With `only_hints`, the search's own turn alone.
    fn try_likely(
        &mut self,
        turn: &MoveLine,
        position: &Position<G>,
        node: ProofNode,
        only_hints: bool,
    ) -> Result<bool, Stopped> {
        let (game, hint) = (self.context.game(), self.hint(position));
        let mut picker = Picker::of_all(hint, Breadth::Likely);
        while let Some(legal) =
            picker.next(game, position, self.context.ordering()).filter(|&legal| !only_hints || legal == hint)
        {
            let (turn, next) = (extended(turn, legal), game.play_unchecked(position, legal));
            if if game.is_mid_turn(&next) {
                self.try_likely(&turn, &next, node, only_hints)?
            } else {
                self.try_counted(&turn, &next, node)?
            } {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn try_endings(&mut self, turn: MoveLine, position: Position<G>, node: ProofNode) -> Result<bool, Stopped> {
        for (turn, next) in Endings::new(self.context.game(), turn, position) {
            if self.try_counted(&turn, &next, node)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the claim holds in `position`, where `begun` is the turn so far.
    fn holds(&mut self, begun: &MoveLine, position: &Position<G>, node: ProofNode) -> Result<bool, Stopped> {
        let (game, is_attacker) = (self.context.game(), self.is_attacker(node));
        let is_hopeless = self.claim == Claim::Win && !game.may_win_within(position, self.context.side(), node.turns);
        if node.by_root_side && node.turns == 0 || is_hopeless || node.height >= MAX_HEIGHT {
            return Ok(false);
        }
        if let Some(win) = game.winning_turn(position) {
            self.levels[node.height].line.push(begun.iter().copied().chain(win).collect());
            return Ok(is_attacker);
        }
        // A last turn that does not win must leave the others no choice but to complete the win.
        // That is so rare that only the search's own turn is tried.
        if is_attacker && node.by_root_side && node.turns == 1 && node.height > 0 {
            return Ok(self.follows_search && self.try_likely(begun, position, node, true)?);
        }
        let is_settled = if game.is_mid_turn(position) {
            self.try_likely(begun, position, node, false)? || self.try_endings(begun.clone(), *position, node)?
        } else {
            let is_guided = self.hint(position) != Move::NONE;
            let mut is_settled =
                !is_guided && self.try_killer(position, node)? || self.try_likely(begun, position, node, false)?;
            if !is_settled {
                for (jump, next) in jumps(game, position) {
                    is_settled = is_settled || self.try_endings(jump, next, node)?;
                }
            }
            is_settled
        };
        Ok(is_settled == is_attacker)
    }
}
