//! Chooses among the root's turns by a table of exact values.

use std::cmp::Reverse;

use super::distance::{Distances, Span};
use super::{Candidate, Proof, sort_best_first, traps};
use crate::eval::exact::Value as Exact;
use crate::rules::quick_turns_first;
use crate::search::context::Context;
use crate::search::oracle::Oracle;
use crate::search::problem::Problem;
use crate::search::tactics::Tactics;
use crate::search::value::{MAX_HEIGHT, Value};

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
    distances: Distances<'a, G>,
    /// The best first.
    judged: Vec<(Span, Candidate<G>)>,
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
        for (span, candidate) in self.judged.iter_mut().filter(|(span, _)| span.known().is_none()) {
            *span = self.distances.of_turn(&candidate.position, within);
        }
        self.judged.sort_by_key(|&(span, _)| Reverse(span));
        if self.judged.iter().any(|&(span, _)| span == Span::UNKNOWN) {
            return Settled::Not;
        }
        let (game, mut settled, mut hope) = (self.problem.game(), Settled::Wholly, Span::UNKNOWN.worst);
        let open = self.problem.openers().filter(|(opener, next)| opener.is_empty() || game.is_mid_turn(next));
        for (turn, end) in open.flat_map(|(opener, position)| quick_turns_first(game, opener.clone(), position)) {
            let least = self.least_shown();
            if self.ceiling.is_some_and(|ceiling| least >= ceiling) {
                break;
            }
            let mut span = self.distances.of_turn(&end, 0);
            if self.distances.is_interrupted() {
                settled = Settled::AmongCandidates;
                break;
            }
            if span.known().is_none() && span.best > least {
                span = self.distances.of_turn(&end, within);
                hope = if span.known().is_none() { hope.max(span.best) } else { hope };
            }
            if span.worst > least && self.judged[..self.shown].iter().all(|(_, known)| known.position.key != end.key) {
                self.judged.retain(|(_, known)| known.position.key != end.key);
                let rank = self.judged.partition_point(|&(known, _)| known >= span);
                self.judged.insert(rank, (span, Candidate::at_a_glance(self.context, turn, end)));
            }
        }
        let doubts = self.judged.iter().filter(|(span, _)| span.known().is_none());
        if doubts.fold(hope, |hope, (span, _)| hope.max(span.best)) > self.least_shown() {
            Settled::Not
        } else {
            settled
        }
    }

    /// Gives the candidates the values that are known, and the first `shown` their proofs.
    fn score(&mut self) {
        for (rank, (span, candidate)) in self.judged.iter_mut().enumerate() {
            let Some(value) = span.known() else { continue };
            candidate.value = Value::of_exact(value, 0);
            if let Some(turns) = value.turns().filter(|_| rank < self.shown)
                && let Ok(sequel) = self.distances.line(candidate.position, value)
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
    (problem, oracle): (&'a Problem<G>, &'a Oracle<G>),
    candidates: &mut Vec<Candidate<G>>,
    shown: usize,
) -> Settled {
    let (root, distances) = (problem.root(), Distances::new(problem, oracle, context.budget().clone()));
    // The draw rules may save a lost player.
    let ceiling = (!problem.game().is_mid_turn(root)).then(|| Some(oracle.probe(root)?.max(Exact::Draw))).flatten();
    let judged = candidates.drain(..).map(|candidate| (Span::UNKNOWN, candidate)).collect();
    let mut lookup = Lookup { context, problem, distances, judged, shown, ceiling };
    let (mut settled, mut within) = (lookup.judge(0), 1);
    while settled == Settled::Not && lookup.distances.can_go_on() && within < MAX_HEIGHT as u32 {
        (settled, within) = (lookup.judge(within), within + within.div_ceil(2));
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
