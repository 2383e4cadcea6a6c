//! Ranks the root moves by a tablebase, under the draw rules.

use std::cmp::Reverse;

use super::traps;
use crate::rules::quick_turns_first;
use crate::search::heuristics::Heuristics;
use crate::search::root::{Proof, Root, RootMove, sort_by_score};
use crate::search::threads::ThreadData;
use crate::search::value::Value;
use crate::tablebase::{Allowance, Bounds, DistanceSearch, Value as Exact, horizons};

/// How much the tablebase has settled.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Settled {
    /// The search must choose, though some root moves may have proofs.
    Not,
    /// The root moves are in order, but there was no time for the other turns.
    AmongRootMoves,
    Wholly,
}

struct Ranking<'r, 'a, G: Heuristics> {
    thread: &'r mut ThreadData<'a, G>,
    distances: DistanceSearch<'r, G>,
    /// The best first.
    moves: Vec<(Bounds, RootMove<G>)>,
    multi_pv: usize,
    /// No turn is worth more than this.
    ceiling: Option<Exact>,
}

impl<G: Heuristics> Ranking<'_, '_, G> {
    /// What a turn must beat to get a line.
    fn threshold(&self) -> Exact {
        self.moves[self.multi_pv - 1].0.worst
    }

    /// Judges every turn that could get a line, by its ends within `horizon` turns. Even the best may be none of the
    /// root moves so far.
    fn rank(&mut self, horizon: u32) -> Settled {
        for (bounds, root_move) in self.moves.iter_mut().filter(|(bounds, _)| bounds.exact().is_none()) {
            *bounds = self.distances.bounds(&root_move.position, horizon);
        }
        self.moves.sort_by_key(|&(bounds, _)| Reverse(bounds));
        if self.moves.iter().any(|&(bounds, _)| bounds == Bounds::UNKNOWN) {
            return Settled::Not;
        }
        let (game, mut settled, mut best_unsettled) = (self.thread.game, Settled::Wholly, Bounds::UNKNOWN.worst);
        let open = self.thread.request.search_moves().filter(|(begun, position)| !game.is_whole_turn(begun, position));
        for (turn, end) in open.flat_map(|(begun, position)| quick_turns_first(game, begun.clone(), position)) {
            let threshold = self.threshold();
            if self.ceiling.is_some_and(|ceiling| threshold >= ceiling) {
                break;
            }
            let mut bounds = self.distances.bounds(&end, 0);
            if self.distances.is_interrupted() {
                settled = Settled::AmongRootMoves;
                break;
            }
            if bounds.exact().is_none() && bounds.best > threshold {
                bounds = self.distances.bounds(&end, horizon);
                if bounds.exact().is_none() {
                    best_unsettled = best_unsettled.max(bounds.best);
                }
            }
            let is_other = |(_, known): &(Bounds, RootMove<G>)| known.position.key != end.key;
            if bounds.worst > threshold && self.moves[..self.multi_pv].iter().all(is_other) {
                self.moves.retain(is_other);
                let rank = self.moves.partition_point(|&(known, _)| known >= bounds);
                self.moves.insert(rank, (bounds, RootMove::evaluated(self.thread, turn, end)));
            }
        }
        let unsettled = self.moves.iter().filter(|(bounds, _)| bounds.exact().is_none());
        let best_unsettled = unsettled.fold(best_unsettled, |best, (bounds, _)| best.max(bounds.best));
        if best_unsettled > self.threshold() { Settled::Not } else { settled }
    }

    /// Gives the root moves the scores that are known, and the lines their proofs.
    fn score(&mut self) {
        for (rank, (bounds, root_move)) in self.moves.iter_mut().enumerate() {
            let Some(value) = bounds.exact() else { continue };
            root_move.score = Value::from_tablebase(value, 0);
            if let Some(turns) = value.turns().filter(|_| rank < self.multi_pv)
                && let Some(pv) = self.distances.line(root_move.position, value)
            {
                let is_win = value > Exact::Draw;
                root_move.score = Value::win_in(turns as i32).negated_unless(is_win);
                root_move.proof = Some(Proof { mate: turns.div_ceil(2) as i32 * if is_win { 1 } else { -1 }, pv });
            }
        }
    }
}

/// Whether the tablebase has put the root moves in order, so that there is nothing left to search.
pub(super) fn rank_root_moves<G: Heuristics>(thread: &mut ThreadData<'_, G>, root: &mut Root<'_, G>) -> bool {
    let (request, time, multi_pv) = (thread.request, thread.time.clone(), root.multi_pv);
    let Some(tablebase) = &request.tablebase else { return false };
    // Half of the limits is left for a search, in case a doubt remains.
    let allowance = |tried| match tried {
        _ if time.is_urgent() => Allowance::None,
        _ if time.has_half_left(tried) => Allowance::Plenty,
        _ => Allowance::Little,
    };
    let root_value = (!request.game.is_mid_turn(&request.root)).then(|| tablebase.probe(&request.root)).flatten();
    let mut ranking = Ranking {
        thread,
        distances: DistanceSearch::new(&request.game, tablebase, &request.draws, &allowance),
        moves: root.moves.drain(..).map(|root_move| (Bounds::UNKNOWN, root_move)).collect(),
        multi_pv,
        // The draw rules may save a lost player.
        ceiling: root_value.map(|value| value.max(Exact::Draw)),
    };
    let mut settled = Settled::Not;
    for horizon in horizons() {
        settled = ranking.rank(horizon);
        if settled != Settled::Not || !ranking.distances.can_go_on() {
            break;
        }
    }
    ranking.score();

    let mut moves = ranking.moves;
    if settled == Settled::Not {
        // A search might not see what is wrong with a turn that is known to lose.
        moves.sort_by_key(|(bounds, _)| bounds.best < Exact::Draw);
        moves.truncate(moves.partition_point(|(bounds, _)| bounds.best >= Exact::Draw).max(multi_pv));
        root.moves.extend(moves.into_iter().map(|(_, root_move)| root_move));
        sort_by_score(&mut root.moves);
        return false;
    }
    let draws = moves.partition_point(|(bounds, _)| bounds.best > Exact::Draw)
        ..moves.partition_point(|(bounds, _)| bounds.worst >= Exact::Draw);
    root.moves.extend(moves.into_iter().map(|(_, root_move)| root_move));
    if draws.start < multi_pv {
        traps::sort(thread, tablebase, &mut root.moves[draws]);
    }
    let mate = root.moves[0].proof.as_ref().map(|proof| proof.mate);
    root.proven_loss = mate.filter(|&mate| settled == Settled::Wholly && mate < 0);
    (root.is_exact, root.depth) = (true, 1);
    true
}
