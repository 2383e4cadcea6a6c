//! Selective max^n search, for three or more sides.
//!
//! A value is every side's expected share of the point, and each mover looks after its own. So the
//! search sees that a rival can be left to stop the leader. Rivals are taken to choose a worse turn
//! now and then, which draws the search to positions in which they can go wrong.

use super::budget::Stopped;
use super::context::Context;
use super::root::Candidate;
use super::tactics::{Breadth, Tactics};
use super::value::{Depth, MAX_DEPTH, Value};
use crate::eval::{Shares, all_to, worth_of_share};
use crate::rules::{Move, MoveLine, Position, Side};

/// A rival plays a turn that gives up this much of the point 1/e times as often as its best.
pub(super) const RIVAL_SLACK: f32 = 0.04;
pub(super) const OWN_SLACK: f32 = RIVAL_SLACK / 8.0;
/// A turn that gives up this many slacks is never played.
pub(super) const MOST_SLACKS: f32 = 6.0;
/// A turn that looks this much worse than the best is searched one turn less deep.
const GAP_A_TURN: f32 = 0.06;
/// Of the half-done relocations of one jump, this many are carried a step further.
const BEAM_WIDTH: usize = 2;
/// Of a branch whose end is known.
const SETTLED: Depth = MAX_DEPTH + 1;

/// A whole turn, and what is known of where it leads.
#[derive(Clone)]
struct Branch {
    turn: MoveLine,
    key: u64,
    shares: Shares,
    /// How deep the position after the turn has been searched.
    depth: Depth,
}

fn sort_for(side: Side, branches: &mut [Branch]) {
    branches.sort_by(|a, b| b.shares[side.index()].total_cmp(&a.shares[side.index()]));
}

pub(super) struct MaxN<'c, 'a, G: Tactics> {
    context: &'c mut Context<'a, G>,
    /// Lists to use again, so that no node allocates.
    spare_branches: Vec<Vec<Branch>>,
}

impl<'c, 'a, G: Tactics> MaxN<'c, 'a, G> {
    pub fn new(context: &'c mut Context<'a, G>) -> Self {
        Self { context, spare_branches: Vec::new() }
    }

    fn leaf_shares(&mut self, position: &Position<G>) -> Shares {
        // A partial network has learned where rivals go wrong.
        let needs_tension = self.context.prunes() && !self.context.is_partial();
        let tension = if needs_tension { self.context.game().tension(position, self.context.side()) } else { 0.0 };
        let mut shares = self.context.shares(position);
        let own = &mut shares[self.context.side().index()];
        // It shrinks towards either end, so that no guess outweighs a win or a loss.
        *own += tension.clamp(-0.25, 0.25) * 4.0 * *own * (1.0 - *own);
        shares
    }

    /// Judges `next`, which `turn` leads to, by the rules, else by the table, else at a glance.
    fn branch(&mut self, turn: MoveLine, next: &Position<G>, is_in_table: bool) -> Branch {
        if is_in_table {
            self.context.table().prefetch(self.context.table_key(next));
        }
        let (shares, depth) = if let Some(winner) = self.context.game().winner(next) {
            (all_to(winner), SETTLED)
        } else if self.context.path().is_draw(next, self.context.prunes()) {
            ([1.0 / self.context.game().sides() as f32; _], SETTLED)
        } else if self.context.game().winning_turn(next).is_some() {
            (all_to(self.context.game().side_to_move(next)), SETTLED)
        } else {
            let stored = (is_in_table && self.context.prunes())
                .then(|| self.context.table().probe_shares(self.context.table_key(next)))
                .flatten();
            let holds = stored.filter(|&(_, depth)| !self.context.path().nears_quiet_limit(next, depth));
            holds.unwrap_or_else(|| (self.leaf_shares(next), 0))
        };
        Branch { turn, key: next.key, shares, depth }
    }

    /// Fills `branches` with the turns from `position`: every first action, and the likely endings
    /// of those that open a relocation.
    fn list_branches(&mut self, position: &Position<G>, is_in_table: bool, branches: &mut Vec<Branch>) {
        let game = self.context.game();
        branches.clear();
        game.for_each_move(position, |first| {
            let (turn, next) = (MoveLine::from_iter([first]), game.play_unchecked(position, first));
            if game.is_mid_turn(&next) {
                let start = branches.len();
                branches.push(self.branch(
                    MoveLine::from_iter([first, Move::DONE]),
                    &game.skip_turn(&next),
                    is_in_table,
                ));
                self.add_relocations(&turn, &next, is_in_table, start, branches);
            } else {
                branches.push(self.branch(turn, &next, is_in_table));
            }
        });
    }

    /// Adds the endings of `turn` that `branches[first_of_jump..]` does not have yet.
    fn add_relocations(
        &mut self,
        turn: &MoveLine,
        position: &Position<G>,
        is_in_table: bool,
        first_of_jump: usize,
        branches: &mut Vec<Branch>,
    ) {
        let (game, mover) = (self.context.game(), self.context.game().side_to_move(position).index());
        let mut beam = [(f32::MIN, Move::NONE); BEAM_WIDTH];
        game.for_each_quiet(
            position,
            if self.context.prunes() { Breadth::Narrow } else { Breadth::Full },
            |relocation, _| {
                let next = game.play_unchecked(position, relocation);
                let is_open = game.is_mid_turn(&next);
                let ended = if is_open { game.skip_turn(&next) } else { next };
                if is_open && !self.context.prunes() {
                    let longer = turn.iter().copied().chain([relocation]).collect();
                    self.add_relocations(&longer, &next, is_in_table, first_of_jump, branches);
                }
                if branches[first_of_jump..].iter().all(|branch| branch.key != ended.key) {
                    let whole = turn.iter().copied().chain([relocation]).chain(is_open.then_some(Move::DONE)).collect();
                    let branch = self.branch(whole, &ended, is_in_table);
                    if let Some(place) = beam.iter().position(|&(share, _)| is_open && branch.shares[mover] > share) {
                        beam[place..].rotate_right(1);
                        beam[place] = (branch.shares[mover], relocation);
                    }
                    branches.push(branch);
                }
            },
        );
        for (_, relocation) in beam.into_iter().filter(|&(_, relocation)| relocation != Move::NONE) {
            let longer = turn.iter().copied().chain([relocation]).collect();
            self.add_relocations(
                &longer,
                &game.play_unchecked(position, relocation),
                is_in_table,
                first_of_jump,
                branches,
            );
        }
    }

    /// Searches until the best `in_full` branches have `depth`, and the others as much as they merit.
    fn deepen_branches(
        &mut self,
        position: &Position<G>,
        branches: &mut [Branch],
        depth: Depth,
        in_full: usize,
    ) -> Result<(), Stopped> {
        let (mover, in_full) =
            (self.context.game().side_to_move(position), if self.context.prunes() { in_full } else { branches.len() });
        loop {
            sort_for(mover, branches);
            let best = branches[in_full - 1].shares[mover.index()];
            let shallow = branches.iter_mut().enumerate().find_map(|(rank, branch)| {
                let lateness = (rank + 1).saturating_sub(in_full).checked_ilog2().map_or(0, |log| log + 1);
                let merit =
                    depth - lateness as Depth - ((best - branch.shares[mover.index()]).max(0.0) / GAP_A_TURN) as Depth;
                (branch.depth < merit).then_some((branch, merit))
            });
            let Some((branch, merit)) = shallow else { return Ok(()) };
            // A step at a time, so that a turn that only looked good is dropped early.
            let depth = merit.min(branch.depth + 2);
            (branch.shares, branch.depth) =
                (self.search_shares(&self.context.game().play_all(position, &branch.turn), depth)?, depth);
        }
    }

    fn search_shares(&mut self, position: &Position<G>, depth: Depth) -> Result<Shares, Stopped> {
        let mut branches = self.spare_branches.pop().unwrap_or_default();
        self.context.enter(position.key);
        self.context.note_depth(self.context.path().len() as i32 + 1);
        self.list_branches(position, depth > 1, &mut branches);
        branches.iter().try_for_each(|_| self.context.count_node())?;
        if depth > 1 {
            self.deepen_branches(position, &mut branches, depth - 1, 1)?;
        }
        self.context.leave();
        let shares = self.expected_shares(self.context.game().side_to_move(position), &branches);
        if !self.context.path().nears_quiet_limit(position, depth) {
            self.context.table().store_shares(self.context.table_key(position), shares, depth);
        }
        self.spare_branches.push(branches);
        Ok(shares)
    }

    fn expected_shares(&self, mover: Side, branches: &[Branch]) -> Shares {
        let own = |branch: &Branch| branch.shares[mover.index()];
        let best = branches.iter().map(own).fold(0.0, f32::max);
        let slack = if mover == self.context.side() { OWN_SLACK } else { RIVAL_SLACK };
        let (mut sum, mut total): (Shares, f32) = (Shares::default(), 0.0);
        for branch in branches.iter().filter(|branch| best - own(branch) < MOST_SLACKS * slack) {
            let weight = ((own(branch) - best) / slack).exp();
            sum = std::array::from_fn(|side| sum[side] + weight * branch.shares[side]);
            total += weight;
        }
        sum.map(|share| share / total)
    }

    /// The line that the table expects from `position`, which is `depth` deep.
    fn expected_line(&mut self, mut position: Position<G>, mut depth: Depth) -> Vec<Move> {
        let (mut line, mut branches) = (Vec::new(), Vec::new());
        self.context.return_to_root();
        while (1..SETTLED).contains(&depth) {
            self.context.enter(position.key);
            self.list_branches(&position, true, &mut branches);
            sort_for(self.context.game().side_to_move(&position), &mut branches);
            let best = &branches[0];
            line.extend(&best.turn);
            position = self.context.game().play_all(&position, &best.turn);
            depth = if best.depth == SETTLED { 0 } else { best.depth.min(depth - 1) };
        }
        line
    }

    /// One iteration: sorts `candidates`, and gives the best `shown` their lines.
    pub fn settle_by_shares(
        &mut self,
        root: &Position<G>,
        candidates: &mut [Candidate<G>],
        shown: usize,
        depth: Depth,
    ) -> Result<(), Stopped> {
        self.context.return_to_root();
        let mut branches = Vec::new();
        for candidate in candidates.iter() {
            self.context.count_node()?;
            branches.push(self.branch(candidate.turn.clone(), &candidate.position, true));
        }
        self.deepen_branches(root, &mut branches, depth - 1, shown)?;
        let mut searched = vec![0; shown];
        for (rank, branch) in branches.iter().enumerate() {
            let place =
                candidates[rank..].iter().position(|candidate| candidate.position.key == branch.key).unwrap_or(0);
            candidates[rank..=rank + place].rotate_right(1);
            if candidates[rank].mate.is_none_or(|mate| mate < 0) {
                candidates[rank].value =
                    Value(worth_of_share(branch.shares[self.context.side().index()], self.context.game().sides()));
            }
            candidates[rank].shares = Some(branch.shares);
            searched.get_mut(rank).into_iter().for_each(|depth| *depth = branch.depth);
        }
        for (candidate, depth) in candidates.iter_mut().zip(searched) {
            candidate.sequel = self.expected_line(candidate.position, depth);
        }
        Ok(())
    }
}
