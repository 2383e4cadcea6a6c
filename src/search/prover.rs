//! Proves wins and losses. It tries every defence, so it is small, slow and never wrong.

use super::budget::Stopped;
use super::context::Context;
use super::picker::{Picker, Wanted};
use super::tactics::{Breadth, Tactics};
use super::value::{Depth, MAX_HEIGHT, Value};
use crate::rules::{Move, MoveLine, Position, mix};

const MEMO_SLOTS: usize = 1 << 13;
/// A worth at which max^n has probably seen the end.
const NEARLY_CERTAIN: i32 = 700;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Claim {
    /// The root's side can force its win.
    Win,
    /// The others together can force a win for one of them.
    Loss,
}

#[derive(Clone, Copy)]
struct Step {
    /// The turns that the root's side may still begin or finish.
    turns: u32,
    height: usize,
    /// Stands for the line so far, because draws depend on it.
    line: u64,
}

pub(super) struct Prover<'s, 'a, G: Tactics> {
    context: &'s mut Context<'a, G>,
    claim: Claim,
    give_up_at: u64,
    /// The positions of the present turn that another order of relocations has settled. The lowest
    /// bit is the verdict.
    memo: Vec<u64>,
}

/// What a value from a search of `depth` claims, and within how many turns of the root's side.
pub(super) fn claim_of<G: Tactics>(
    context: &Context<'_, G>,
    root: &Position<G>,
    value: Value,
    depth: Depth,
) -> Option<(Claim, u32)> {
    let is_suspected = context.is_many_sided() && value.0.abs() >= NEARLY_CERTAIN;
    let turns_to_end = value.turns_to_end().or(is_suspected.then_some(depth + 1))?;
    let positions = std::iter::successors(Some(*root), |position| Some(context.game().skip_turn(position)));
    let own_turns =
        positions.take(turns_to_end as usize).filter(|turn| context.game().side_to_move(turn) == context.side());
    Some((if value > Value::DRAW { Claim::Win } else { Claim::Loss }, own_turns.count() as u32))
}

impl<'s, 'a, G: Tactics> Prover<'s, 'a, G> {
    /// A prover that may visit `allowance` nodes.
    pub fn new(context: &'s mut Context<'a, G>, claim: Claim, allowance: u64) -> Self {
        let give_up_at = context.budget().nodes.saturating_add(allowance);
        Self { context, claim, give_up_at, memo: vec![0; MEMO_SLOTS] }
    }

    /// Whether the claim holds within `turns` once `opener` is played at `root`. `false` also
    /// when the allowance ran out.
    pub fn proves(&mut self, root: &Position<G>, opener: &MoveLine, turns: u32) -> Result<bool, Stopped> {
        self.context.return_to_root();
        let (position, step) =
            (self.context.game().play_all(root, opener), Step { turns, height: 0, line: turns.into() });
        let verdict =
            if opener.is_empty() { self.holds(&position, step) } else { self.holds_after(true, &position, step) };
        match verdict {
            Err(Stopped) if self.context.budget().nodes >= self.give_up_at => Ok(false),
            verdict => verdict,
        }
    }

    fn holds_after(&mut self, by_root_side: bool, position: &Position<G>, step: Step) -> Result<bool, Stopped> {
        if self.context.budget().nodes >= self.give_up_at {
            return Err(Stopped);
        }
        self.context.count_node()?;
        let (game, step) = (self.context.game(), Step { height: step.height + 1, ..step });
        let memo_key = mix(step.line ^ position.key);
        let slot = (memo_key >> 32) as usize % MEMO_SLOTS;
        if self.memo[slot] | 1 == memo_key | 1 {
            return Ok(self.memo[slot] & 1 == 1);
        }
        let holds = if game.is_mid_turn(position) {
            self.holds(position, step)?
        } else if let Some(winner) = game.winner(position) {
            (winner == self.context.side()) == (self.claim == Claim::Win)
        } else if self.context.path().is_draw(position, false) {
            false
        } else {
            self.context.enter(position.key);
            let holds =
                self.holds(position, Step { turns: step.turns - u32::from(by_root_side), line: memo_key, ..step })?;
            self.context.leave();
            holds
        };
        self.memo[slot] = memo_key & !1 | u64::from(holds);
        Ok(holds)
    }

    fn holds(&mut self, position: &Position<G>, step: Step) -> Result<bool, Stopped> {
        let (game, side) = (self.context.game(), self.context.side());
        let is_root_side = game.side_to_move(position) == side;
        let is_attacker = is_root_side == (self.claim == Claim::Win);
        let is_hopeless = self.claim == Claim::Win && !game.may_win_within(position, side, step.turns);
        if is_root_side && step.turns == 0 || is_hopeless || step.height >= MAX_HEIGHT {
            return Ok(false);
        }
        if game.winning_turn(position).is_some() {
            return Ok(is_attacker);
        }
        let hint = self.context.table().probe(self.context.table_key(position)).map_or(Move::NONE, |entry| entry.best);
        // A last turn that does not win must leave the others no choice but to complete the win.
        // That is so rare that only the search's own move is tried.
        if is_attacker && is_root_side && step.turns == 1 && step.height > 0 {
            return game.try_play(position, hint).map_or(Ok(false), |next| self.holds_after(true, &next, step));
        }
        let killer = self.context.ordering().killers[step.height];
        let mut picker = Picker::new(hint, Wanted::All { breadth: Breadth::Full, killer, counter: Move::NONE });
        while let Some(legal) = picker.next(game, position, self.context.ordering()) {
            if self.holds_after(is_root_side, &game.play_unchecked(position, legal), step)? == is_attacker {
                self.context.ordering_mut().killers[step.height] = legal;
                return Ok(is_attacker);
            }
        }
        Ok(!is_attacker)
    }
}
