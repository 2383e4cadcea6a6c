//! The sweep goes round and round all the root's turns between iterations, so that no ending of a jump stays out
//! of view for good.
//!
//! The first round finds every turn that does not lose at once, and every win in two. Round n after it scouts
//! each turn n deep, and deeper only while it beats the root moves.

use super::Root;
use super::mate::PROOF_NODES;
use super::moves::{RootMove, insert, sort_by_score};
use crate::rules::{Endings, MoveLine, Position};
use crate::search::heuristics::Heuristics;
use crate::search::prover::{Claim, Prover};
use crate::search::request::SearchRequest;
use crate::search::threads::ThreadData;
use crate::search::time::Stopped;
use crate::search::value::{Depth, Value};

/// A search of so many nodes finishes the first round before it goes on.
const NODES_BEFORE_FIRST_ROUND: u64 = 20_000;
/// But not a round that takes more than these, as a jump over five pieces does.
const MAX_FIRST_ROUND_NODES: u64 = 600_000;
/// In the first round a turn becomes a root move if its static score is among so many best.
const BEST_STATIC_SCORES: usize = 6;

pub(super) struct Sweep<'a, G: Heuristics> {
    round: Depth,
    /// The turns, or beginnings of turns, that this round has not come to.
    starts: Vec<(MoveLine, Position<G>)>,
    endings: Option<Box<Endings<'a, G>>>,
    /// The best first.
    static_scores: Vec<Value>,
    nodes: u64,
}

fn wins_within_two<G: Heuristics>(root_move: &RootMove<G>) -> bool {
    root_move.proof.as_ref().is_some_and(|proof| (1..=2).contains(&proof.mate))
}

fn find<'m, G: Heuristics>(moves: &'m [RootMove<G>], position: &Position<G>) -> Option<&'m RootMove<G>> {
    moves.iter().find(|known| known.position.key == position.key)
}

/// The relocations that can be opened, or are: the only turns that are not all root moves.
fn open_turns<'a, G: Heuristics>(
    thread: &ThreadData<'a, G>,
) -> impl Iterator<Item = (MoveLine, Position<G>)> + use<'a, G> {
    let turns = thread.turn_generator();
    thread.request.search_moves().flat_map(move |(begun, position)| turns.open_turns(begun, &position))
}

impl<'a, G: Heuristics> Sweep<'a, G> {
    pub fn new(request: &SearchRequest<G>, moves: &[RootMove<G>]) -> Self {
        let static_scores = moves.iter().take(BEST_STATIC_SCORES).map(|root_move| root_move.score).collect();
        let starts = request.search_moves().map(|(begun, position)| (begun.clone(), position)).collect();
        Self { round: 1, starts, endings: None, static_scores, nodes: 0 }
    }

    /// `None` ends a round.
    fn next_turn(&mut self, thread: &ThreadData<'a, G>) -> Option<(MoveLine, Position<G>)> {
        loop {
            if let Some(ending) = self.endings.as_mut().and_then(Iterator::next) {
                return Some(ending);
            }
            let Some((turn, position)) = self.starts.pop() else {
                (self.round, self.starts) = (self.round + 1, open_turns(thread).collect());
                return None;
            };
            if thread.game.is_whole_turn(&turn, &position) {
                return Some((turn, position));
            }
            self.endings = Some(Box::new(Endings::new(thread.game, turn, position)));
        }
    }

    fn first_round_nodes_left(&self) -> u64 {
        MAX_FIRST_ROUND_NODES.saturating_sub(self.nodes)
    }
}

impl<'a, G: Heuristics> Root<'a, G> {
    /// Whether some turn may be no root move, and has not been searched `depth` deep.
    pub fn has_untried(&self, thread: &ThreadData<'_, G>, depth: Depth) -> bool {
        self.sweep.round <= depth && open_turns(thread).next().is_some()
    }

    /// Goes on with the sweep before an iteration, for one node in `node_divisor`. `scout` searches a turn to
    /// a depth, and says whether it is worth more than a value.
    pub fn sweep(
        &mut self,
        thread: &mut ThreadData<'a, G>,
        node_divisor: u64,
        mut scout: impl FnMut(&mut ThreadData<'a, G>, &mut RootMove<G>, Depth, Value) -> Result<bool, Stopped>,
    ) -> Result<(), Stopped> {
        match self.depth {
            _ if !thread.request.prunes => return Ok(()),
            0 => return self.find_defence(thread),
            1 => return Ok(()),
            _ => {}
        }
        let searched = thread.time.nodes();
        let share = if self.moves[0].score.is_decisive() { searched } else { searched / node_divisor };
        // A small tree is searched deep in no time, and the sweep must keep up with it.
        let allowance = share.max(1 << self.depth.min(62)).saturating_sub(self.sweep.nodes);
        let due = if searched >= NODES_BEFORE_FIRST_ROUND { self.sweep.first_round_nodes_left() } else { 0 };
        self.first_round(thread, self.multi_pv, allowance.max(due), |_| false)?;

        let (before, last) = (thread.time.nodes(), self.multi_pv - 1);
        while (2..=self.depth).contains(&self.sweep.round)
            && thread.time.nodes() < searched + allowance
            && !self.moves[last].is_proven_win()
        {
            let round = self.sweep.round;
            let Some((turn, position)) = self.sweep.next_turn(thread) else { continue };
            let to_beat = self.rivalry.rival(&turn, &self.moves[..last]).unwrap_or(&self.moves[last]);
            if to_beat.is_proven_win() {
                thread.time.count_node()?;
                continue;
            }
            let to_beat = to_beat.score;
            let mut new = RootMove::new(turn, position, to_beat);
            let mut stays_better = |is_better, depth| Ok(is_better && scout(thread, &mut new, depth, to_beat)?);
            if (round..=self.depth).try_fold(true, &mut stays_better)? && find(self.lines(), &position).is_none() {
                let is_no_worse = |known: &&RootMove<G>| known.is_proven_win() || known.score >= new.score;
                let rank = self.moves[..last].iter().take_while(is_no_worse).count();
                insert(&mut self.moves, rank, new);
                self.choose_lines();
            }
        }
        self.sweep.nodes += thread.time.nodes() - before;
        Ok(())
    }

    /// If every root move loses at once, looks for a turn that does not.
    fn find_defence(&mut self, thread: &mut ThreadData<'a, G>) -> Result<(), Stopped> {
        if self.moves[0].score.is_loss() && self.has_untried(thread, 1) {
            self.first_round(thread, 1, self.sweep.first_round_nodes_left(), |turn| !turn.score.is_loss())?;
            sort_by_score(&mut self.moves);
        }
        Ok(())
    }

    /// Makes sure that no win in two is left.
    pub(super) fn finish_first_round(&mut self, thread: &mut ThreadData<'a, G>) -> Result<(), Stopped> {
        self.first_round(thread, self.multi_pv, self.sweep.first_round_nodes_left(), |_| false)
    }

    /// Goes on with the first round for so many `nodes`, or until a turn `is_enough`, or until the first `lines`
    /// moves all win within two turns.
    fn first_round(
        &mut self,
        thread: &mut ThreadData<'a, G>,
        lines: usize,
        nodes: u64,
        is_enough: fn(&RootMove<G>) -> bool,
    ) -> Result<(), Stopped> {
        let (Self { moves, sweep, rivalry, .. }, before) = (self, thread.time.nodes());
        let mut prover = Prover::new(thread, None, Claim::Win, nodes.saturating_add(PROOF_NODES));
        while sweep.round == 1 && prover.thread.time.nodes() - before < nodes {
            prover.thread.time.count_node()?;
            let Some((turn, position)) = sweep.next_turn(prover.thread) else { break };
            let mut new = RootMove::evaluated(prover.thread, turn, position);
            let may_win = !new.score.is_loss()
                && new.proof.is_none()
                && !find(&moves[..lines], &position).is_some_and(wins_within_two)
                && !rivalry.rival(&new.turn, &moves[..lines]).is_some_and(wins_within_two);
            if let Some(pv) = may_win.then(|| prover.prove(&new.turn, &position, 2)).transpose()?.flatten() {
                new.set_proof(2, &pv);
                let rank = moves.iter().take_while(|known| known.is_proven_win() && known.score >= new.score).count();
                insert(moves, rank, new.clone());
                rivalry.bring_lines_forward(moves, lines);
            } else if sweep.static_scores.last().is_some_and(|&worst| new.score > worst)
                && find(moves, &position).is_none()
            {
                let scores = &mut sweep.static_scores;
                scores.insert(scores.partition_point(|&score| score >= new.score), new.score);
                scores.truncate(BEST_STATIC_SCORES);
                moves.insert(lines, new.clone());
            }
            if is_enough(&new) || moves[..lines].iter().all(wins_within_two) {
                break;
            }
        }
        sweep.nodes += thread.time.nodes() - before;
        Ok(())
    }
}
