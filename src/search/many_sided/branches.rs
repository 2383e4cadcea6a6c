//! The turns that max^n chooses between in one position.

use crate::eval::{Shares, all_to, even_shares};
use crate::rules::{Endings, Move, MoveLine, Position, Side, extended, jumps};
use crate::search::budget::Stopped;
use crate::search::context::Context;
use crate::search::picker::Picker;
use crate::search::tactics::{Breadth, Tactics};
use crate::search::value::{Depth, MAX_DEPTH};

/// Of the half-done relocations of one jump, this many are carried a step further.
const BEAM_WIDTH: usize = 2;
/// From this depth the unlikely endings of a jump are glanced at too, twice as many with each turn.
const WIDENING_DEPTH: Depth = 5;
const FIRST_UNLIKELY_ENDINGS: usize = 16;
/// As many at depth 1, if the mover loses by all others.
const FIRST_DESPERATE_ENDINGS: usize = 256;
/// Where there are captures, only so many quiet moves are glanced at, and more with the square of the depth.
const FEWEST_QUIETS: i32 = 4;
const QUIETS_A_SQUARE: i32 = 6;
/// Up to this depth none of them is one that loses the exchange.
const EXCHANGE_DEPTH: Depth = 2;
/// Of a branch whose end is known.
pub(super) const SETTLED: Depth = MAX_DEPTH + 1;

/// A whole turn, and what is known of where it leads.
#[derive(Clone)]
pub(super) struct Branch {
    pub turn: MoveLine,
    pub key: u64,
    pub shares: Shares,
    /// How deep the position after the turn has been searched.
    pub depth: Depth,
}

pub(super) fn sort_for(side: Side, branches: &mut [Branch]) {
    branches.sort_by(|a, b| b.shares[side.index()].total_cmp(&a.shares[side.index()]));
}

fn leaf_shares<G: Tactics>(context: &mut Context<'_, G>, position: &Position<G>) -> Shares {
    // A partial network has learned where rivals go wrong.
    let needs_tension = context.prunes() && !context.is_partial();
    let tension = if needs_tension { context.game().tension(position, context.side()) } else { 0.0 };
    let mut shares = context.shares(position);
    let own = &mut shares[context.side().index()];
    // It shrinks towards either end, so that no guess outweighs a win or a loss.
    *own += tension.clamp(-0.25, 0.25) * 4.0 * *own * (1.0 - *own);
    shares
}

impl Branch {
    /// Judges `next`, which `turn` leads to, by the rules, else by the table, else at a glance.
    pub fn new<G: Tactics>(
        context: &mut Context<'_, G>,
        turn: MoveLine,
        next: &Position<G>,
        is_in_table: bool,
    ) -> Self {
        let game = context.game();
        if is_in_table {
            context.table().prefetch(context.table_key(next));
        }
        let (shares, depth) = if let Some(winner) = game.winner(next) {
            (all_to(winner), SETTLED)
        } else if context.path().is_draw(next, context.prunes()) {
            (even_shares(game.sides()), SETTLED)
        } else if game.winning_turn(next).is_some() {
            (all_to(game.side_to_move(next)), SETTLED)
        } else {
            let stored = (is_in_table && context.prunes())
                .then(|| context.table().probe_shares(context.table_key(next)))
                .flatten();
            let holds = stored.filter(|&(_, depth)| !context.path().nears_quiet_limit(next, depth));
            holds.unwrap_or_else(|| (leaf_shares(context, next), 0))
        };
        Self { turn, key: next.key, shares, depth }
    }

    fn is_lost_for(&self, side: Side) -> bool {
        self.depth == SETTLED && self.shares[side.index()] == 0.0
    }
}

struct Lister<'c, 'a, G: Tactics> {
    context: &'c mut Context<'a, G>,
    branches: &'c mut Vec<Branch>,
    mover: Side,
    is_in_table: bool,
}

impl<G: Tactics> Lister<'_, '_, G> {
    fn add(&mut self, turn: MoveLine, next: &Position<G>) -> Result<f32, Stopped> {
        self.context.count_node()?;
        let branch = Branch::new(self.context, turn, next, self.is_in_table);
        let share = branch.shares[self.mover.index()];
        self.branches.push(branch);
        Ok(share)
    }

    fn is_lost(&self) -> bool {
        self.branches.iter().all(|branch| branch.is_lost_for(self.mover))
    }

    fn add_first_action(&mut self, position: &Position<G>, first: Move) -> Result<(), Stopped> {
        let game = self.context.game();
        let (turn, next, start) =
            (MoveLine::from_iter([first]), game.play_unchecked(position, first), self.branches.len());
        if !game.is_mid_turn(&next) {
            return self.add(turn, &next).map(drop);
        }
        if !self.context.prunes() {
            return Endings::new(game, turn, next).try_for_each(|(turn, end)| self.add(turn, &end).map(drop));
        }
        self.add(extended(&turn, Move::DONE), &game.skip_turn(&next))?;
        self.add_likely_endings(&turn, &next, start)
    }

    /// Adds the endings of `turn` that `branches[first_of_jump..]` does not have yet.
    fn add_likely_endings(
        &mut self,
        turn: &MoveLine,
        position: &Position<G>,
        first_of_jump: usize,
    ) -> Result<(), Stopped> {
        let (game, mut beam, mut outcome) = (self.context.game(), [(f32::MIN, Move::NONE); BEAM_WIDTH], Ok(()));
        game.for_each_quiet(position, Breadth::Likely, |relocation, _| {
            let next = game.play_unchecked(position, relocation);
            let is_open = game.is_mid_turn(&next);
            let ended = if is_open { game.skip_turn(&next) } else { next };
            if outcome.is_ok() && self.branches[first_of_jump..].iter().all(|branch| branch.key != ended.key) {
                let whole = turn.iter().copied().chain([relocation]).chain(is_open.then_some(Move::DONE)).collect();
                outcome = self.add(whole, &ended).map(|share| {
                    if let Some(place) = beam.iter().position(|&(best, _)| is_open && share > best) {
                        beam[place..].rotate_right(1);
                        beam[place] = (share, relocation);
                    }
                });
            }
        });
        outcome?;
        for (_, relocation) in beam.into_iter().filter(|&(_, relocation)| relocation != Move::NONE) {
            self.add_likely_endings(
                &extended(turn, relocation),
                &game.play_unchecked(position, relocation),
                first_of_jump,
            )?;
        }
        Ok(())
    }

    /// Adds up to `most` endings of each jump, and says whether that was all. If the mover is lost
    /// it keeps only the first that saves it.
    fn add_unlikely_endings(&mut self, position: &Position<G>, most: usize) -> Result<bool, Stopped> {
        let (game, is_lost, known, mut is_complete) = (self.context.game(), self.is_lost(), self.branches.len(), true);
        for (jump, next) in jumps(game, position) {
            let mut endings = Endings::new(game, jump, next);
            for (turn, end) in endings.by_ref().take(most) {
                if self.branches[..known].iter().all(|branch| branch.key != end.key) {
                    self.add(turn, &end)?;
                    let mover = self.mover;
                    if self.branches.pop_if(|branch| branch.is_lost_for(mover)).is_none() && is_lost {
                        return Ok(true);
                    }
                }
            }
            is_complete &= endings.next().is_none();
        }
        Ok(is_complete)
    }
}

/// Fills `branches` with as many of the turns from `position` as a search of `depth` merits. Returns
/// whether they all lose and others are untried.
pub(super) fn list<G: Tactics>(
    context: &mut Context<'_, G>,
    position: &Position<G>,
    depth: Depth,
    branches: &mut Vec<Branch>,
) -> Result<bool, Stopped> {
    let game = context.game();
    branches.clear();
    let mut lister = Lister { context, branches, mover: game.side_to_move(position), is_in_table: depth > 1 };
    if G::HAS_CAPTURES && lister.context.prunes() {
        let (mut picker, mut quiets) = (Picker::of_all(Move::NONE, Breadth::Likely), 0);
        while let Some(legal) = picker.next(game, position, lister.context.ordering()) {
            if game.gain(position, legal) == 0 && !lister.is_lost() {
                if quiets >= FEWEST_QUIETS + QUIETS_A_SQUARE * depth * depth {
                    break;
                }
                if depth <= EXCHANGE_DEPTH && game.loses_exchange(position, legal) {
                    continue;
                }
                quiets += 1;
            }
            lister.add_first_action(position, legal)?;
        }
        return Ok(false);
    }
    game.legal_moves(position).into_iter().try_for_each(|first| lister.add_first_action(position, first))?;
    let doubled = |endings: usize, times: Depth| endings.saturating_mul(1 << times.min(20));
    if !lister.context.prunes() {
        Ok(false)
    } else if lister.is_lost() {
        Ok(!lister.add_unlikely_endings(position, doubled(FIRST_DESPERATE_ENDINGS, depth - 1))?)
    } else if depth >= WIDENING_DEPTH {
        lister.add_unlikely_endings(position, doubled(FIRST_UNLIKELY_ENDINGS, depth - WIDENING_DEPTH)).map(|_| false)
    } else {
        Ok(false)
    }
}
