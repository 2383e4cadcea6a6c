//! Has the prover confirm the ends that a search has seen.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::Root;
use super::moves::{RootMove, insert};
use crate::search::heuristics::Heuristics;
use crate::search::prover::{Claim, Prover};
use crate::search::request::SearchRequest;
use crate::search::threads::ThreadData;
use crate::search::time::Stopped;
use crate::search::turns::TtMoves;
use crate::search::value::{Depth, Value};

/// A proof may cost this many nodes more than the search has so far.
pub(super) const PROOF_NODES: u64 = 300_000;

/// From this depth and score the prover looks for a sacrifice that wins, with this part of the nodes.
const SACRIFICE_MIN_DEPTH: Depth = 6;
const SACRIFICE_MIN_SCORE: Value = Value(500);
const SACRIFICE_NODE_DIVISOR: u64 = 6;

/// For a search whose scores are averages, and so never say that it has seen the end: when to try a proof anyway.
#[derive(Clone, Copy)]
pub(in crate::search) struct Suspicion {
    /// From this score, for or against.
    pub min_score: i32,
    /// The prover gets so many nodes, and one in so many of the search's.
    pub nodes: u64,
    pub node_divisor: u64,
    /// It tries the lengths within the present depth, and in any case those up to this.
    pub min_length: u32,
}

/// How many of the next `turns` turns are those of the root's side.
fn own_turns<G: Heuristics>(request: &SearchRequest<G>, turns: i32) -> u32 {
    let positions = std::iter::successors(Some(request.root), |position| Some(request.game.skip_turn(position)));
    positions.take(turns as usize).filter(|position| request.game.side_to_move(position) == request.side).count() as u32
}

impl<'a, G: Heuristics> Root<'a, G> {
    /// Proves what it can after an iteration, and brings the proven wins to the front.
    pub fn prove(
        &mut self,
        thread: &mut ThreadData<'a, G>,
        tt_moves: Option<TtMoves<'_, G>>,
        suspicion: Option<Suspicion>,
    ) -> Result<(), Stopped> {
        if thread.time.seeks_mate() && thread.time.has_limits() {
            self.find_mate(thread, tt_moves, self.depth as u32..=self.depth as u32, u64::MAX)?;
        }
        let proved = self.prove_lines(thread, tt_moves, suspicion);
        self.lines().sort_by_key(|line| Reverse(line.is_proven_win().then_some(line.score)));
        proved?;
        if self.mate(0).is_some_and(|mate| mate > 2) && !std::mem::replace(&mut self.has_sought_shorter_mate, true) {
            self.finish_first_round(thread)?;
            self.find_mate(thread, tt_moves, 3..=u32::MAX, PROOF_NODES)?;
        }
        Ok(())
    }

    /// Far ahead, alpha-beta reduces a sacrifice so much that it overlooks a win in three turns. This looks for one,
    /// until it is known that there is none.
    pub fn seek_sacrifice(&mut self, thread: &mut ThreadData<'a, G>, tt_moves: TtMoves<'_, G>) -> Result<(), Stopped> {
        let (searched, score) = (thread.time.nodes(), self.moves[0].score);
        let is_far_ahead = self.depth >= SACRIFICE_MIN_DEPTH && score >= SACRIFICE_MIN_SCORE && !score.is_decisive();
        if is_far_ahead && self.may_win_in_three && self.multi_pv == 1 && self.mate(0).is_none() {
            let nodes = searched / SACRIFICE_NODE_DIVISOR;
            self.find_mate(thread, Some(tt_moves), 3..=3, nodes)?;
            self.may_win_in_three = thread.time.nodes() >= searched + nodes;
        }
        Ok(())
    }

    fn prove_lines(
        &mut self,
        thread: &mut ThreadData<'_, G>,
        tt_moves: Option<TtMoves<'_, G>>,
        suspicion: Option<Suspicion>,
    ) -> Result<(), Stopped> {
        let (request, searched) = (thread.request, thread.time.nodes());
        for rank in 0..self.multi_pv {
            let score = self.moves[rank].score;
            let (lengths, nodes) = match (score.turns_to_end(), suspicion) {
                (Some(turns), _) => (own_turns(request, turns)..=own_turns(request, turns), PROOF_NODES + searched),
                (None, Some(Suspicion { min_score, nodes, node_divisor, min_length }))
                    if score.0.abs() >= min_score =>
                {
                    (1..=own_turns(request, self.depth + 1).max(min_length), nodes + searched / node_divisor)
                }
                _ => continue,
            };
            let claim = if score > Value::DRAW { Claim::Win } else { Claim::Loss };
            let mut prover = Prover::new(thread, tt_moves, claim, nodes / self.multi_pv as u64);
            for turns in lengths {
                let (line, mate) =
                    (&mut self.moves[rank], if claim == Claim::Win { turns as i32 } else { -(turns as i32) });
                if line.proof.as_ref().is_none_or(|proof| proof.mate.unsigned_abs() > turns) {
                    let Some(pv) = prover.prove(&line.turn, &line.position, turns)? else { continue };
                    line.set_proof(mate, &pv);
                }
                if claim == Claim::Win || rank > 0 || self.proven_loss.is_some_and(|known| known >= mate) {
                    break;
                }
                let loses = |all, (begun, position)| Ok(all && prover.prove(begun, &position, turns)?.is_some());
                if request.search_moves().try_fold(true, loses)? {
                    self.proven_loss = Some(mate);
                    break;
                }
            }
        }
        Ok(())
    }

    /// Tries every turn, also those that are no root moves, for the shortest win of these `lengths` that so many
    /// `nodes` can prove and that is shorter than any known.
    fn find_mate(
        &mut self,
        thread: &mut ThreadData<'_, G>,
        tt_moves: Option<TtMoves<'_, G>>,
        lengths: RangeInclusive<u32>,
        nodes: u64,
    ) -> Result<(), Stopped> {
        let (request, best) = (thread.request, &self.moves[0]);
        let known = best.proof.as_ref().and_then(|proof| u32::try_from(proof.mate).ok()).unwrap_or(u32::MAX);
        let mut prover = Prover::new(thread, tt_moves, Claim::Win, nodes);
        for turns in lengths.take_while(|&turns| turns < known) {
            let starts = [(&best.turn, best.position)].into_iter().chain(request.search_moves());
            let found =
                starts.map(|(begun, position)| prover.prove(begun, &position, turns)).find_map(Result::transpose);
            if let Some(pv) = found.transpose()? {
                let mut win = RootMove::new(pv[0].clone(), request.game.play_all(&request.root, &pv[0]), Value::DRAW);
                win.set_proof(turns as i32, &pv);
                insert(&mut self.moves, 0, win);
                self.choose_lines();
                break;
            }
        }
        Ok(())
    }
}
