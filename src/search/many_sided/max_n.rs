//! Selective max^n.
//!
//! A value is every side's expected share of the point, and each mover looks after its own. So the
//! search sees that a rival can be left to stop the leader. Rivals are taken to choose a worse turn
//! now and then, which draws the search to positions in which they can go wrong.

use super::branches::{self, Branch, SETTLED, sort_for};
use crate::eval::{Shares, even_shares};
use crate::rules::{Move, Position, Side};
use crate::search::budget::Stopped;
use crate::search::context::Context;
use crate::search::tactics::Tactics;
use crate::search::value::Depth;

/// The searching side's own slack is this part of a rival's, and no more than so much.
const OWN_PART: f32 = 0.25;
const MOST_OWN_SLACK: f32 = 0.005;
/// A turn that gives up this many slacks is never played.
pub(in crate::search) const MOST_SLACKS: f32 = 6.0;
/// Each turn moves the shares this far towards even ones, so that wins come soon and losses late.
pub(in crate::search) const FADING: f32 = 0.002;
/// As far for a loss while turns are untried.
const DOUBT: f32 = 0.1;
/// A turn that looks this much worse than the best is searched one turn less deep.
const GAP_A_TURN: f32 = 0.06;
/// The best so many moves gain history, as a cutoff this much deeper would.
const GOOD_MOVES: usize = 2;
const GOOD_MOVE_DEPTH: Depth = 2;

pub(super) struct MaxN<'c, 'a, G: Tactics> {
    context: &'c mut Context<'a, G>,
    /// Lists to use again, so that no node allocates.
    spare_branches: Vec<Vec<Branch>>,
}

pub(in crate::search) fn slack_of<G: Tactics>(game: &G, is_searcher: bool) -> f32 {
    if is_searcher { MOST_OWN_SLACK.min(OWN_PART * game.rival_slack()) } else { game.rival_slack() }
}

/// A first action counts as its best ending does, however many it has. `branches` are best first.
pub(super) fn expected_shares(mover: Side, slack: f32, branches: &[Branch]) -> Shares {
    let gap = |branch: &Branch| (branches[0].shares[mover.index()] - branch.shares[mover.index()]) / slack;
    let (mut sum, mut total) = (Shares::default(), 0.0);
    for (rank, branch) in branches.iter().enumerate().take_while(|(_, branch)| gap(branch) < MOST_SLACKS) {
        if branch.turn.len() == 1 || branches[..rank].iter().all(|better| better.turn[0] != branch.turn[0]) {
            let weight = (-gap(branch)).exp();
            sum = std::array::from_fn(|side| sum[side] + weight * branch.shares[side]);
            total += weight;
        }
    }
    sum.map(|share| share / total)
}

impl<'c, 'a, G: Tactics> MaxN<'c, 'a, G> {
    pub fn new(context: &'c mut Context<'a, G>) -> Self {
        context.return_to_root();
        Self { context, spare_branches: Vec::new() }
    }

    /// Sorts `branches`, and searches until the best `in_full` have `depth` and the others as much
    /// as they merit.
    pub fn deepen(
        &mut self,
        position: &Position<G>,
        branches: &mut [Branch],
        depth: Depth,
        in_full: usize,
    ) -> Result<(), Stopped> {
        let mover = self.context.game().side_to_move(position);
        let in_full = if self.context.prunes() { in_full } else { branches.len() };
        sort_for(mover, branches);
        loop {
            let best = branches[in_full - 1].shares[mover.index()];
            let shallow = branches.iter_mut().enumerate().find_map(|(rank, branch)| {
                let lateness = (rank + 1).saturating_sub(in_full).checked_ilog2().map_or(0, |log| log + 1);
                let gap = (best - branch.shares[mover.index()]).max(0.0);
                let merit = depth - lateness as Depth - (gap / GAP_A_TURN) as Depth;
                (branch.depth < merit).then_some((branch, merit))
            });
            let Some((branch, merit)) = shallow else { return Ok(()) };
            // A step at a time, so that a turn that only looked good is dropped early.
            let (depth, next) = (merit.min(branch.depth + 2), self.context.game().play_all(position, &branch.turn));
            (branch.shares, branch.depth) = (self.search(&next, depth)?, depth);
            sort_for(mover, branches);
        }
    }

    pub fn search(&mut self, position: &Position<G>, depth: Depth) -> Result<Shares, Stopped> {
        let (game, mut branches) = (self.context.game(), self.spare_branches.pop().unwrap_or_default());
        let mover = game.side_to_move(position);
        self.context.enter(position.key);
        self.context.note_depth(self.context.path().len() as Depth + 1);
        let is_doubtful = branches::list(self.context, position, depth, &mut branches)?;
        self.deepen(position, &mut branches, depth - 1, 1)?;
        self.context.leave();
        if G::HAS_CAPTURES {
            self.learn_order(position, &branches, depth);
        }

        let slack = slack_of(game, mover == self.context.side());
        let (expected, even) = (expected_shares(mover, slack, &branches), even_shares(game.sides()));
        let fading = if is_doubtful { DOUBT } else { FADING };
        let shares = std::array::from_fn(|side| expected[side] + fading * (even[side] - expected[side]));
        if !self.context.path().nears_quiet_limit(position, depth) {
            self.context.table().store_shares(self.context.table_key(position), shares, depth);
        }
        self.spare_branches.push(branches);
        Ok(shares)
    }

    /// Only the quiet moves with the best history are glanced at, so the good ones must earn theirs.
    fn learn_order(&mut self, position: &Position<G>, branches: &[Branch], depth: Depth) {
        let game = self.context.game();
        let moves = branches.iter().map(|branch| branch.turn[0]).enumerate();
        for (rank, quiet) in moves.filter(|&(_, legal)| game.gain(position, legal) == 0) {
            let (class, is_good) = (game.move_class(position, quiet), rank < GOOD_MOVES);
            let weight = if is_good { depth + GOOD_MOVE_DEPTH } else { 0 };
            self.context.ordering_mut().note_trial(class, quiet, Move::NONE, weight, is_good);
        }
    }

    /// The line that the table expects from `position`, which is `depth` deep, as far as there is time.
    pub fn expected_line(&mut self, mut position: Position<G>, mut depth: Depth) -> Vec<Move> {
        let (game, mut line, mut branches) = (self.context.game(), Vec::new(), Vec::new());
        self.context.return_to_root();
        while (1..SETTLED).contains(&depth) {
            self.context.enter(position.key);
            if branches::list(self.context, &position, depth.min(2), &mut branches).is_err() {
                return line;
            }
            sort_for(game.side_to_move(&position), &mut branches);
            let best = &branches[0];
            line.extend(&best.turn);
            position = game.play_all(&position, &best.turn);
            depth = if best.depth == SETTLED { 0 } else { best.depth.min(depth - 1) };
        }
        if game.winner(&position).is_none() && !self.context.path().is_draw(&position, true) {
            line.extend(game.winning_turn(&position).into_iter().flatten());
        }
        line
    }
}
