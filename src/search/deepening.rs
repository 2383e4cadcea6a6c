//! Ever deeper iterations, with their proofs and their reports.

use super::budget::Stopped;
use super::context::Context;
use super::crew::Crew;
use super::problem::Problem;
use super::report::{Best, Info, Score};
use super::root::exact::{self, Settled};
use super::root::survey::Survey;
use super::root::{self, Candidate, proofs, sort_best_first};
use super::tactics::Tactics;
use super::value::{Depth, Value};
use super::{many_sided, two_sided};
use crate::eval::{Chances, share_of_worth};
use crate::rules::{Move, Side};
use crate::tables::Prober;

/// Brings the best `shown` of `candidates` to the front, in order, with their values and lines.
pub(super) fn iterate<G: Tactics>(
    context: &mut Context<'_, G>,
    candidates: &mut [Candidate<G>],
    shown: usize,
    depth: Depth,
) -> Result<(), Stopped> {
    if context.is_many_sided() {
        many_sided::settle(context, candidates, shown, depth)?;
    } else {
        (0..shown).try_for_each(|rank| two_sided::settle_rank(context, &mut candidates[rank..], depth))?;
    }
    sort_best_first(&mut candidates[..shown]);
    Ok(())
}

pub(super) struct Deepening<'a, G: Tactics> {
    problem: &'a Problem<G>,
    context: Context<'a, G>,
    /// Never empty; the best first.
    candidates: Vec<Candidate<G>>,
    survey: Survey<'a, G>,
    /// How many lines are reported.
    shown: usize,
    /// Of the last iteration that was finished.
    depth: Depth,
    /// The mate score, once every turn is proved to lose.
    all_lose: Option<i32>,
    has_sought_shorter_win: bool,
    /// Whether a table has put the candidates in order, which their values alone need not give.
    is_exact: bool,
    is_reported: bool,
    report: Option<&'a dyn Fn(Info)>,
}

impl<'a, G: Tactics> Deepening<'a, G> {
    pub fn new(
        problem: &'a Problem<G>,
        mut context: Context<'a, G>,
        lines: usize,
        report: Option<&'a dyn Fn(Info)>,
    ) -> Self {
        let candidates = root::candidates(&mut context, problem, lines);
        let (survey, shown) = (Survey::new(problem, &candidates), lines.clamp(1, candidates.len()));
        Self {
            problem,
            context,
            candidates,
            survey,
            shown,
            depth: 0,
            all_lose: None,
            has_sought_shorter_win: false,
            is_exact: false,
            is_reported: false,
            report,
        }
    }

    /// `call_helpers` is called before each iteration, with the candidates and how many are shown.
    pub fn search(&mut self, crew: &Crew, mut call_helpers: impl FnMut(&Context<'a, G>, &[Candidate<G>], usize)) {
        self.look_up();
        if self.is_exact || self.deepen(crew, &mut call_helpers).is_err() || !self.is_reported {
            self.report_lines();
        }
    }

    pub fn answer(mut self) -> Best {
        self.context.budget().wait_for_limits();
        self.sort_shown();
        let Info { score, chances, nodes, depth, pv, .. } = self.info(0);
        let (turn, ponder) = (pv.first().cloned().unwrap_or_default(), pv.get(1).cloned());
        Best { turn, ponder, score, chances, nodes, depth, pv }
    }

    fn sort_shown(&mut self) {
        if !self.is_exact {
            sort_best_first(&mut self.candidates[..self.shown]);
        }
    }

    fn look_up(&mut self) {
        let Some(oracle) = self.problem.oracle() else { return };
        let settled = exact::settle(&mut self.context, (self.problem, oracle), &mut self.candidates, self.shown);
        if settled != Settled::Not {
            (self.is_exact, self.depth) = (true, 1);
            let mate = self.candidates[0].proof.as_ref().map(|proof| proof.mate);
            self.all_lose = mate.filter(|&mate| settled == Settled::Wholly && mate < 0);
        }
    }

    fn deepen(
        &mut self,
        crew: &Crew,
        call_helpers: &mut impl FnMut(&Context<'a, G>, &[Candidate<G>], usize),
    ) -> Result<(), Stopped> {
        let (is_forced, mut steady_iterations) = (self.problem.has_one_legal_turn(), 0);
        while self.context.budget().allows_deeper(steady_iterations) {
            if self.depth == self.context.skill().deepest {
                self.context.budget().wait_for_limits();
                if self.context.budget().allows_deeper(steady_iterations) && self.mate(0).is_none() && !is_forced {
                    self.context.budget().use_up_movetime();
                }
                break;
            }
            let best = self.candidates[0].position.key;
            self.look_beyond_candidates()?;
            crew.announce(self.depth + 1, self.candidates[0].position.key);
            call_helpers(&self.context, &self.candidates, self.shown);
            iterate(&mut self.context, &mut self.candidates, self.shown, self.depth + 1)?;
            self.depth += 1;
            steady_iterations = if self.candidates[0].position.key == best { steady_iterations + 1 } else { 0 };
            self.prove()?;
            self.context.finish_depth(self.depth);
            self.is_reported = !self.context.budget().is_in_first_moment();
            if self.is_reported {
                self.report_lines();
            }
            let is_proven = (0..self.shown).all(|rank| self.mate(rank).is_some());
            // Among many sides a loss is proven only against rivals who work together.
            let is_proven = is_proven && !(self.all_lose.is_some() && self.context.is_many_sided());
            if is_proven || is_forced && self.context.budget().has_limits() {
                break;
            }
        }
        Ok(())
    }

    fn look_beyond_candidates(&mut self) -> Result<(), Stopped> {
        let Self { context, candidates, survey, .. } = self;
        match self.depth {
            _ if !context.prunes() => Ok(()),
            0 => survey.rescue(context, candidates),
            1 => Ok(()),
            depth => {
                let scout = if context.is_many_sided() { many_sided::scout } else { two_sided::scout };
                survey.go_on(context, candidates, self.shown, depth, scout)
            }
        }
    }

    fn prove(&mut self) -> Result<(), Stopped> {
        let Self { problem, context, candidates, survey, .. } = self;
        if context.budget().seeks_mate() && context.budget().has_limits() {
            proofs::find_mate(context, problem, candidates, self.depth as u32..=self.depth as u32, u64::MAX)?;
        }
        proofs::prove(context, problem, &mut candidates[..self.shown], self.depth, &mut self.all_lose)?;
        if candidates[0].proof.as_ref().is_some_and(|proof| proof.mate > 2)
            && !std::mem::replace(&mut self.has_sought_shorter_win, true)
        {
            survey.finish_first_round(context, candidates, self.shown)?;
            proofs::find_mate(context, problem, candidates, 3..=u32::MAX, proofs::ALLOWANCE)?;
        }
        Ok(())
    }

    /// The mate score, and the moves to the end. The best line speaks for the position, so it is
    /// lost only if every turn loses.
    fn mate(&self, rank: usize) -> Option<(i32, &[Move])> {
        let proof = self.candidates[rank].proof.as_ref()?;
        Some((if proof.mate > 0 || rank > 0 { proof.mate } else { self.all_lose? }, &proof.sequel))
    }

    fn chances(&mut self, rank: usize) -> Chances {
        let (candidate, game) = (&self.candidates[rank], self.problem.game());
        let (side, sides) = (self.context.side(), game.sides());
        let own = share_of_worth(candidate.value.0, sides);
        let of_side = |other| if other == side.index() { own } else { (1.0 - own) / (sides - 1) as f32 };
        match (self.mate(rank), game.winner(&candidate.position)) {
            (_, Some(winner)) => Chances::certain(Some(winner), sides),
            (Some((1.., _)), _) => Chances::certain(Some(side), sides),
            (Some(_), _) if sides == 2 => Chances::certain(Some(Side(1 - side.0)), sides),
            (Some(_), _) if game.winning_turn(&candidate.position).is_some() => {
                Chances::certain(Some(game.side_to_move(&candidate.position)), sides)
            }
            _ if self.is_exact && candidate.value == Value::DRAW
                || self.problem.path().is_draw(&candidate.position) =>
            {
                Chances::certain(None, sides)
            }
            _ => {
                let shares = candidate.shares.unwrap_or_else(|| std::array::from_fn(of_side));
                let chances = self.context.chances(&shares, candidate.position, &candidate.sequel);
                let winner = self.problem.oracle().and_then(|oracle| oracle.possible_winner(&candidate.position));
                winner.map_or(chances, |winner| chances.only_for(winner))
            }
        }
    }

    fn fullness(&self) -> u32 {
        let context = &self.context;
        if context.is_many_sided() { many_sided::lock(context.tree()).fullness() } else { context.table().fullness() }
    }

    fn info(&mut self, rank: usize) -> Info {
        let chances = self.chances(rank);
        let (candidate, budget) = (&self.candidates[rank], self.context.budget());
        let is_doubtful = rank == 0 && candidate.value.is_loss() && self.survey.has_untried(self.depth);
        let (score, sequel) = match self.mate(rank) {
            Some((mate, sequel)) => (Score::Mate(mate), sequel),
            None => (Score::Cp(candidate.value.doubted_if(is_doubtful).0), &candidate.sequel[..]),
        };
        Info {
            depth: self.depth as u32,
            seldepth: self.context.seldepth().max(self.depth) as u32,
            multipv: rank + 1,
            score,
            chances,
            nodes: budget.nodes_of_all_threads(),
            hashfull: if self.report.is_some() { self.fullness() } else { 0 },
            tbhits: self.problem.oracle().map(Prober::hits),
            time: budget.elapsed(),
            pv: self.problem.turns(candidate.turn.iter().chain(sequel).copied()),
        }
    }

    fn report_lines(&mut self) {
        self.sort_shown();
        if let Some(report) = self.report {
            (0..self.shown).for_each(|rank| report(self.info(rank)));
        }
    }
}
