//! The root of a search, which both algorithms share: its moves, their proofs, and the reports about them.

mod lines;
mod mate;
mod moves;
mod report;
mod sweep;

use super::heuristics::{Heuristics, RootWidth};
use super::info::Info;
use super::threads::ThreadData;
use super::value::Depth;
pub(super) use lines::Rivalry;
pub(super) use mate::Suspicion;
pub(super) use moves::{Proof, RootMove, sort_by_score};
use sweep::Sweep;

pub(super) struct Root<'a, G: Heuristics> {
    /// Never empty; the best first.
    pub moves: Vec<RootMove<G>>,
    /// How many lines are searched and reported.
    pub multi_pv: usize,
    /// Of the last iteration that was finished.
    pub depth: Depth,
    /// The mate score, once every turn is proved to lose.
    pub proven_loss: Option<i32>,
    /// Whether the scores are a tablebase's, so that a draw among them is certain.
    pub is_exact: bool,
    rivalry: Rivalry,
    sweep: Sweep<'a, G>,
    has_sought_shorter_mate: bool,
    may_win_in_three: bool,
    /// The key that the best turn leads to, and for how many iterations it has stayed the best.
    stability: (u64, usize),
    is_reported: bool,
    on_info: Option<&'a dyn Fn(Info)>,
}

impl<'a, G: Heuristics> Root<'a, G> {
    pub fn new(thread: &mut ThreadData<'a, G>, width: RootWidth, on_info: Option<&'a dyn Fn(Info)>) -> Self {
        let moves = moves::generate(thread, width);
        let mut root = Self {
            multi_pv: thread.request.options.multi_pv.clamp(1, moves.len()),
            depth: 0,
            proven_loss: None,
            is_exact: false,
            rivalry: Rivalry::of(&thread.request.options),
            sweep: Sweep::new(thread.request, &moves),
            has_sought_shorter_mate: false,
            may_win_in_three: true,
            stability: (moves[0].position.key, 0),
            is_reported: false,
            on_info,
            moves,
        };
        root.choose_lines();
        root
    }

    fn choose_lines(&mut self) {
        self.multi_pv = self.rivalry.bring_lines_forward(&mut self.moves, self.multi_pv);
    }

    /// The moves whose lines are reported.
    pub fn lines(&mut self) -> &mut [RootMove<G>] {
        self.choose_lines();
        &mut self.moves[..self.multi_pv]
    }

    /// Whether another iteration is to be searched. At the greatest depth it first uses up the time that was asked for.
    pub fn begin_iteration(&mut self, thread: &ThreadData<'_, G>) -> bool {
        let (time, (_, stability)) = (&thread.time, self.stability);
        let is_forced = thread.request.has_one_legal_turn();
        if !time.allows_deeper(stability) || is_forced && self.depth > 0 && time.has_limits() {
            return false;
        }
        if self.depth == thread.request.skill.max_depth {
            time.wait_for_limits();
            if time.allows_deeper(stability) && self.mate(0).is_none() && !is_forced {
                time.use_up_movetime();
            }
            return false;
        }
        self.is_reported = false;
        true
    }

    /// Counts the iteration of `self.depth` as done, and reports it.
    pub fn end_iteration(&mut self, thread: &mut ThreadData<'_, G>, hashfull: impl FnOnce() -> u32) {
        let (best, (old_best, stability)) = (self.moves[0].position.key, self.stability);
        self.stability = (best, if best == old_best { stability + 1 } else { 0 });
        thread.time.finish_depth(self.depth);
        if !thread.time.is_in_first_moment() {
            self.report(thread, hashfull);
        }
    }

    /// Whether every line has its mate score.
    pub fn is_proven(&self) -> bool {
        (0..self.multi_pv).all(|rank| self.mate(rank).is_some())
    }

    /// The mate score of a line. The best line speaks for the position, so it is lost only if every turn loses.
    fn mate(&self, rank: usize) -> Option<i32> {
        let mate = self.moves[rank].proof.as_ref()?.mate;
        if mate > 0 || rank > 0 { Some(mate) } else { self.proven_loss }
    }
}
