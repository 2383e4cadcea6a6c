//! Chooses among the root's turns by a table of exact values.

use std::cmp::Reverse;

use super::{Candidate, Proof, sort_best_first, traps};
use crate::rules::quick_turns_first;
use crate::search::context::Context;
use crate::search::problem::Problem;
use crate::search::tactics::Tactics;
use crate::search::value::Value;
use crate::tables::Prober;
use crate::tables::Value as Exact;
use crate::tables::{Allowance, Bounds, DistanceSearch, horizons};

/// How much a table has done for a search.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::search) enum Settled {
    /// The search must choose, though some candidates may have proofs.
    Not,
    /// The candidates are in order, but there was no time for the other turns.
    AmongCandidates,
    Wholly,
}

struct Lookup<'c, 'a, G: Tactics> {
    context: &'c mut Context<'a, G>,
    problem: &'a Problem<G>,
    distances: DistanceSearch<'c, G>,
    /// The best first.
    judged: Vec<(Bounds, Candidate<G>)>,
    shown: usize,
    /// No turn is worth more than this.
    ceiling: Option<Exact>,
}

impl<G: Tactics> Lookup<'_, '_, G> {
    fn least_shown(&self) -> Exact {
        self.judged[self.shown - 1].0.worst
    }

    /// Judges every turn that could beat the last one shown, by its ends `within` so many turns. Even
    /// the best may be none of the candidates.
    fn judge(&mut self, within: u32) -> Settled {
        for (span, candidate) in self.judged.iter_mut().filter(|(span, _)| span.exact().is_none()) {
            *span = self.distances.bounds(&candidate.position, within);
        }
        self.judged.sort_by_key(|&(span, _)| Reverse(span));
        if self.judged.iter().any(|&(span, _)| span == Bounds::UNKNOWN) {
            return Settled::Not;
        }
        let (game, mut settled, mut hope) = (self.problem.game(), Settled::Wholly, Bounds::UNKNOWN.worst);
        let open = self.problem.openers().filter(|(opener, next)| opener.is_empty() || game.is_mid_turn(next));
        for (turn, end) in open.flat_map(|(opener, position)| quick_turns_first(game, opener.clone(), position)) {
            let least = self.least_shown();
            if self.ceiling.is_some_and(|ceiling| least >= ceiling) {
                break;
            }
            let mut span = self.distances.bounds(&end, 0);
            if self.distances.is_interrupted() {
                settled = Settled::AmongCandidates;
                break;
            }
            if span.exact().is_none() && span.best > least {
                span = self.distances.bounds(&end, within);
                hope = if span.exact().is_none() { hope.max(span.best) } else { hope };
            }
            if span.worst > least && self.judged[..self.shown].iter().all(|(_, known)| known.position.key != end.key) {
                self.judged.retain(|(_, known)| known.position.key != end.key);
                let rank = self.judged.partition_point(|&(known, _)| known >= span);
                self.judged.insert(rank, (span, Candidate::at_a_glance(self.context, turn, end)));
            }
        }
        let doubts = self.judged.iter().filter(|(span, _)| span.exact().is_none());
        if doubts.fold(hope, |hope, (span, _)| hope.max(span.best)) > self.least_shown() {
            Settled::Not
        } else {
            settled
        }
    }

    /// Gives the candidates the values that are known, and the first `shown` their proofs.
    fn score(&mut self) {
        for (rank, (span, candidate)) in self.judged.iter_mut().enumerate() {
            let Some(value) = span.exact() else { continue };
            candidate.value = Value::of_exact(value, 0);
            if let Some(turns) = value.turns().filter(|_| rank < self.shown)
                && let Some(sequel) = self.distances.line(candidate.position, value)
            {
                let is_win = value > Exact::Draw;
                candidate.value = Value::win_after(turns as i32).negated_unless(is_win);
                candidate.proof = Some(Proof { mate: turns.div_ceil(2) as i32 * if is_win { 1 } else { -1 }, sequel });
            }
        }
    }
}

/// Sorts `candidates` by their values under the draw rules, and gives the best `shown` their lines.
pub(in crate::search) fn settle<'a, G: Tactics>(
    context: &mut Context<'a, G>,
    (problem, oracle): (&'a Problem<G>, &'a Prober),
    candidates: &mut Vec<Candidate<G>>,
    shown: usize,
) -> Settled {
    let budget = context.budget().clone();
    // Half of the limits is left for a search, in case a doubt remains.
    let allowance = |tried| match () {
        () if budget.is_urgent() => Allowance::None,
        () if budget.has_half_left(tried) => Allowance::Plenty,
        () => Allowance::Little,
    };
    let (root, distances) = (problem.root(), DistanceSearch::new(problem.game(), oracle, problem.path(), &allowance));
    // The draw rules may save a lost player.
    let ceiling = (!problem.game().is_mid_turn(root)).then(|| Some(oracle.probe(root)?.max(Exact::Draw))).flatten();
    let judged = candidates.drain(..).map(|candidate| (Bounds::UNKNOWN, candidate)).collect();
    let mut lookup = Lookup { context, problem, distances, judged, shown, ceiling };
    let mut settled = Settled::Not;
    for horizon in horizons() {
        settled = lookup.judge(horizon);
        if settled != Settled::Not || !lookup.distances.can_go_on() {
            break;
        }
    }
    lookup.score();

    let Lookup { context, mut judged, .. } = lookup;
    let draws = judged.partition_point(|(span, _)| span.best > Exact::Draw)
        ..judged.partition_point(|(span, _)| span.worst >= Exact::Draw);
    if settled == Settled::Not {
        // A search might not see what is wrong with a turn that is known to lose.
        judged.sort_by_key(|(span, _)| span.best < Exact::Draw);
        judged.truncate(judged.partition_point(|(span, _)| span.best >= Exact::Draw).max(shown));
    }
    candidates.extend(judged.into_iter().map(|(_, candidate)| candidate));
    match settled {
        Settled::Not => sort_best_first(candidates),
        _ if draws.start < shown => traps::sort(context, oracle, &mut candidates[draws]),
        _ => {}
    }
    settled
}
