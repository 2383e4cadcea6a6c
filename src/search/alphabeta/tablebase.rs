//! Ranks the root moves by a tablebase, under the draw rules.

use std::cmp::Reverse;

use crate::host;
use crate::rules::{Move, MoveLine, Position};
use crate::search::heuristics::Heuristics;
use crate::search::root::{Proof, Rivalry, Root, RootMove, sort_by_score};
use crate::search::threads::ThreadData;
use crate::search::value::Value;
use crate::tablebase::{Allowance, Bounds, DistanceSearch, Prober, Value as Exact, horizons};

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
    tablebase: &'r Prober,
    distances: DistanceSearch<'r, G>,
    /// The best first.
    moves: Vec<(Bounds, RootMove<G>)>,
    multi_pv: usize,
    rivalry: Rivalry,
    /// The ranks of the moves that have the lines. Never empty.
    lines: Vec<usize>,
    /// Turns that lead to the position of another's line, with their values. No worse rival of theirs gets a line.
    transposed: Vec<(Exact, MoveLine)>,
    /// No turn is worth more than this.
    ceiling: Option<Exact>,
}

impl<G: Heuristics> Ranking<'_, '_, G> {
    fn choose_lines(&mut self) {
        self.lines = self.rivalry.ranks(self.moves.iter().map(|(_, root_move)| root_move), self.multi_pv);
    }

    fn last_line(&self) -> usize {
        self.lines[self.lines.len() - 1]
    }

    /// What any turn must beat to get a line.
    fn threshold(&self) -> Exact {
        self.moves[self.last_line()].0.worst
    }

    /// That is more if a rival of `turn` has a line, or is transposed.
    fn threshold_of(&self, turn: &[Move]) -> Exact {
        let rival = self.lines.iter().find(|&&rank| self.rivalry.is_between(turn, &self.moves[rank].1.turn));
        let transposed = self.transposed.iter().filter(|(_, other)| self.rivalry.is_between(turn, other));
        let of_line = rival.map_or(self.threshold(), |&rank| self.moves[rank].0.worst);
        transposed.fold(of_line, |threshold, &(value, _)| threshold.max(value))
    }

    /// One line needs no more probes once no turn can do better, or once time is up and some turn does not lose.
    fn probe_root_moves(&mut self, horizon: u32) {
        let mut best = Bounds::UNKNOWN.worst;
        for (bounds, root_move) in &mut self.moves {
            let is_enough = self.ceiling.is_some_and(|ceiling| {
                self.multi_pv == 1 && (best >= ceiling || best >= Exact::Draw && self.distances.is_interrupted())
            });
            if is_enough && *bounds == Bounds::UNKNOWN {
                bounds.best = best;
            } else if bounds.exact().is_none() {
                *bounds = self.distances.bounds(&root_move.position, horizon);
            }
            best = best.max(bounds.worst);
        }
    }

    /// Takes in a turn that deserves a line.
    fn add(&mut self, turn: MoveLine, end: Position<G>, bounds: Bounds) {
        let is_other = |(_, known): &(Bounds, RootMove<G>)| known.position.key != end.key;
        if self.lines.iter().all(|&rank| is_other(&self.moves[rank])) {
            self.moves.retain(is_other);
            let rank = self.moves.partition_point(|&(known, _)| known >= bounds);
            self.moves.insert(rank, (bounds, RootMove::evaluated(self.thread, turn, end)));
        } else if self.rivalry != Rivalry::None {
            self.moves
                .retain(|(known, other)| known.worst >= bounds.worst || !self.rivalry.is_between(&turn, &other.turn));
            self.transposed.push((bounds.worst, turn));
        }
        self.choose_lines();
    }

    /// Judges every turn that could get a line, by its ends within `horizon` turns. Even the best may be none of the
    /// root moves so far.
    fn rank(&mut self, horizon: u32) -> Settled {
        self.probe_root_moves(horizon);
        self.moves.sort_by_key(|&(bounds, _)| Reverse(bounds));
        self.choose_lines();
        if self.moves.iter().any(|&(bounds, _)| bounds == Bounds::UNKNOWN) {
            return Settled::Not;
        }
        let (game, mut settled, mut best_unsettled) = (self.thread.game, Settled::Wholly, Bounds::UNKNOWN.worst);
        let open = self.thread.request.search_moves().filter(|(begun, position)| !game.is_whole_turn(begun, position));
        let (tablebase, floor) = (self.tablebase, self.threshold());
        for (turn, end) in
            open.flat_map(|(begun, position)| tablebase.turns_above(game, begun.clone(), position, floor))
        {
            let threshold = self.threshold_of(&turn);
            if self.ceiling.is_some_and(|ceiling| self.threshold() >= ceiling) {
                break;
            }
            if self.distances.is_interrupted() {
                settled = Settled::AmongRootMoves;
                break;
            }
            if !tablebase.may_beat(game, &end, threshold) {
                continue;
            }
            let mut bounds = self.distances.bounds(&end, 0);
            if bounds.exact().is_none() && bounds.best > threshold {
                bounds = self.distances.bounds(&end, horizon);
                if bounds.exact().is_none() {
                    best_unsettled = best_unsettled.max(bounds.best);
                }
            }
            if bounds.worst > threshold {
                self.add(turn, end, bounds);
            }
            if self.threshold() < floor {
                return self.rank(horizon);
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
            root_move.score = Value::from_tablebase(value);
            if let Some(turns) = value.turns().filter(|_| self.lines.contains(&rank))
                && let Some(pv) = self.distances.line(root_move.position, value)
            {
                let is_win = value > Exact::Draw;
                root_move.score = Value::win_in(turns as i32).negated_unless(is_win);
                root_move.proof = Some(Proof { mate: turns.div_ceil(2) as i32 * if is_win { 1 } else { -1 }, pv });
            }
        }
    }
}

/// If the tablebase can put the root moves in order, how many known draws that order begins with.
pub(super) fn rank_root_moves<G: Heuristics>(thread: &mut ThreadData<'_, G>, root: &mut Root<'_, G>) -> Option<usize> {
    let (request, time, multi_pv) = (thread.request, thread.time.clone(), root.multi_pv);
    let tablebase = request.tablebase.as_ref()?;
    // Half of the limits is left for a search, in case a doubt remains.
    let allowance = |tried| {
        host::listen();
        match tried {
            _ if time.is_urgent() => Allowance::None,
            _ if time.has_half_left(tried) => Allowance::Plenty,
            _ => Allowance::Little,
        }
    };
    let mut ranking = Ranking {
        thread,
        tablebase,
        distances: DistanceSearch::new(&request.game, tablebase, &request.draws, &allowance),
        moves: root.moves.drain(..).map(|root_move| (Bounds::UNKNOWN, root_move)).collect(),
        multi_pv,
        rivalry: Rivalry::of(&request.options),
        lines: vec![0],
        transposed: Vec::new(),
        ceiling: tablebase.ceiling(&request.root),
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
        let ranks = Rivalry::of(&request.options).ranks(moves.iter().map(|(_, root_move)| root_move), multi_pv);
        let with_lines = ranks.last().map_or(0, |last| last + 1);
        moves.truncate(moves.partition_point(|(bounds, _)| bounds.best >= Exact::Draw).max(with_lines));
        root.moves.extend(moves.into_iter().map(|(_, root_move)| root_move));
        sort_by_score(&mut root.moves);
        return None;
    }
    let draws = moves.iter().take_while(|(bounds, _)| bounds.exact() == Some(Exact::Draw)).count();
    root.moves.extend(moves.into_iter().map(|(_, root_move)| root_move));
    let mate = root.moves[0].proof.as_ref().map(|proof| proof.mate);
    root.proven_loss = mate.filter(|&mate| settled == Settled::Wholly && mate < 0);
    root.is_exact = true;
    Some(draws)
}
