//! Goes round and round all the root's turns between iterations, so that each comes into view.
//!
//! The first round finds every turn that does not lose at once and every win in two. Round n after
//! it searches each turn n deep, and deeper only while it beats the candidates.

use super::{Candidate, insert, proofs, sort_best_first};
use crate::rules::{Endings, MoveLine, Position, jumps};
use crate::search::budget::Stopped;
use crate::search::context::Context;
use crate::search::problem::Problem;
use crate::search::prover::Prover;
use crate::search::tactics::Tactics;
use crate::search::value::{Depth, Value};

/// A search of so many nodes finishes the first round before it goes on.
const NODES_BEFORE_FIRST_ROUND: u64 = 20_000;
/// But for one that takes more than these, as a jump over five pieces does.
const FIRST_ROUND_ALLOWANCE: u64 = 600_000;
/// Else the survey takes one node in so many: with two sides, and with more.
const SHARES_OF_NODES: [u64; 2] = [4, 16];
/// A turn becomes a candidate if it looks better than all but so many.
const BEST_GLANCES: usize = 6;

/// Searches a candidate to a depth, and says whether it is worth more than a value.
pub(in crate::search) type Scout<G> = fn(&mut Context<'_, G>, &mut Candidate<G>, Depth, Value) -> Result<bool, Stopped>;

pub(in crate::search) struct Survey<'a, G: Tactics> {
    problem: &'a Problem<G>,
    round: Depth,
    /// The first turns or parts of turns that this round has not come to.
    starts: Vec<(MoveLine, Position<G>)>,
    endings: Option<Box<Endings<'a, G>>>,
    /// The best first.
    glances: Vec<Value>,
    spent: u64,
}

fn wins_soon<G: Tactics>(candidate: &Candidate<G>) -> bool {
    candidate.proof.as_ref().is_some_and(|proof| (1..=2).contains(&proof.mate))
}

fn find<'c, G: Tactics>(candidates: &'c [Candidate<G>], position: &Position<G>) -> Option<&'c Candidate<G>> {
    candidates.iter().find(|known| known.position.key == position.key)
}

impl<'a, G: Tactics> Survey<'a, G> {
    pub fn new(problem: &'a Problem<G>, candidates: &[Candidate<G>]) -> Self {
        let glances = candidates.iter().take(BEST_GLANCES).map(|candidate| candidate.value).collect();
        let starts = problem.openers().map(|(opener, position)| (opener.clone(), position)).collect();
        Self { problem, round: 1, starts, endings: None, glances, spent: 0 }
    }

    /// The relocations that can be opened, or are: the only turns that are not all candidates.
    fn open_starts(&self) -> Vec<(MoveLine, Position<G>)> {
        let (game, mut starts) = (self.problem.game(), Vec::new());
        for (opener, position) in self.problem.openers() {
            if game.is_mid_turn(&position) {
                starts.push((opener.clone(), position));
            } else if opener.is_empty() {
                starts.extend(jumps(game, &position));
            }
        }
        starts
    }

    /// Whether some turn may be no candidate and has not been searched `depth` deep.
    pub fn has_untried(&self, depth: Depth) -> bool {
        self.round <= depth && !self.open_starts().is_empty()
    }

    /// `None` ends a round.
    fn next_turn(&mut self) -> Option<(MoveLine, Position<G>)> {
        loop {
            if let Some(ending) = self.endings.as_mut().and_then(Iterator::next) {
                return Some(ending);
            }
            let Some((turn, position)) = self.starts.pop() else {
                (self.round, self.starts) = (self.round + 1, self.open_starts());
                return None;
            };
            if !turn.is_empty() && !self.problem.game().is_mid_turn(&position) {
                return Some((turn, position));
            }
            self.endings = Some(Box::new(Endings::new(self.problem.game(), turn, position)));
        }
    }

    fn admit_if_promising(&mut self, candidates: &mut Vec<Candidate<G>>, shown: usize, new: &Candidate<G>) {
        if self.glances.last().is_some_and(|&least| new.value > least) && find(candidates, &new.position).is_none() {
            self.glances.insert(self.glances.partition_point(|&value| value >= new.value), new.value);
            self.glances.truncate(BEST_GLANCES);
            candidates.insert(shown, new.clone());
        }
    }

    /// Goes on with the first round for `allowance` nodes, or until `is_enough` holds of a turn.
    fn glance(
        &mut self,
        context: &mut Context<'_, G>,
        candidates: &mut Vec<Candidate<G>>,
        shown: usize,
        allowance: u64,
        is_enough: fn(&Candidate<G>) -> bool,
    ) -> Result<(), Stopped> {
        let before = context.budget().nodes();
        let mut prover = Prover::unguided(context, allowance.saturating_add(proofs::ALLOWANCE));
        while self.round == 1 && prover.context().budget().nodes() - before < allowance {
            prover.context().count_node()?;
            let Some((turn, position)) = self.next_turn() else { break };
            let mut candidate = Candidate::at_a_glance(prover.context(), turn, position);
            let may_win = !candidate.value.is_loss()
                && candidate.proof.is_none()
                && !find(&candidates[..shown], &position).is_some_and(wins_soon);
            if let Some(line) = may_win.then(|| prover.proof(&candidate.turn, &position, 2)).transpose()?.flatten() {
                candidate.set_proof(2, &line);
                let is_as_good = |known: &&Candidate<G>| known.is_proven_win() && known.value >= candidate.value;
                insert(candidates, candidates.iter().take_while(is_as_good).count(), candidate.clone());
            } else {
                self.admit_if_promising(candidates, shown, &candidate);
            }
            if is_enough(&candidate) || candidates[..shown].iter().all(wins_soon) {
                break;
            }
        }
        self.spent += context.budget().nodes() - before;
        Ok(())
    }

    fn left_for_first_round(&self) -> u64 {
        FIRST_ROUND_ALLOWANCE.saturating_sub(self.spent)
    }

    /// If every candidate loses at once, looks for a turn that does not.
    pub fn rescue(&mut self, context: &mut Context<'_, G>, candidates: &mut Vec<Candidate<G>>) -> Result<(), Stopped> {
        if candidates[0].value.is_loss() && self.has_untried(1) {
            self.glance(context, candidates, 1, self.left_for_first_round(), |candidate| !candidate.value.is_loss())?;
            sort_best_first(candidates);
        }
        Ok(())
    }

    /// Makes sure that no win in two is left.
    pub fn finish_first_round(
        &mut self,
        context: &mut Context<'_, G>,
        candidates: &mut Vec<Candidate<G>>,
        shown: usize,
    ) -> Result<(), Stopped> {
        self.glance(context, candidates, shown, self.left_for_first_round(), |_| false)
    }

    /// Takes its share of the nodes after the candidates have been searched `depth` deep.
    pub fn go_on(
        &mut self,
        context: &mut Context<'_, G>,
        candidates: &mut Vec<Candidate<G>>,
        shown: usize,
        depth: Depth,
        scout: Scout<G>,
    ) -> Result<(), Stopped> {
        let before = context.budget().nodes();
        let share = if candidates[0].value.is_decisive() {
            before
        } else {
            before / SHARES_OF_NODES[usize::from(context.is_many_sided())]
        };
        // A small tree is searched deep in no time, and the survey must keep up with it.
        let allowance = share.max(1 << depth.min(62)).saturating_sub(self.spent);
        let end = before + allowance;
        let due = if before >= NODES_BEFORE_FIRST_ROUND { self.left_for_first_round() } else { 0 };
        self.glance(context, candidates, shown, allowance.max(due), |_| false)?;
        let before = context.budget().nodes();
        while (2..=depth).contains(&self.round)
            && context.budget().nodes() < end
            && !candidates[shown - 1].is_proven_win()
        {
            let (round, least) = (self.round, candidates[shown - 1].value);
            let Some((turn, position)) = self.next_turn() else { continue };
            let mut candidate =
                Candidate { turn, position, value: least, shares: None, sequel: Vec::new(), proof: None };
            let is_better = (round..=depth)
                .try_fold(true, |is_better, depth| Ok(is_better && scout(context, &mut candidate, depth, least)?))?;
            if is_better && find(&candidates[..shown], &position).is_none() {
                insert(candidates, shown - 1, candidate);
                sort_best_first(&mut candidates[..shown]);
            }
        }
        self.spent += context.budget().nodes() - before;
        Ok(())
    }
}
