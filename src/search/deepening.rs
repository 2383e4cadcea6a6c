//! Ever deeper iterations, with their proofs and their reports.

use super::budget::Stopped;
use super::context::Context;
use super::crew::Crew;
use super::many_sided::MaxN;
use super::problem::Problem;
use super::prover::{Claim, Prover, claim_of};
use super::report::{Best, Info, Score};
use super::root::{Candidate, sort_best_first};
use super::tactics::Tactics;
use super::two_sided;
use super::value::{Depth, Value};
use crate::eval::{Chances, share_of_worth};
use crate::rules::{MoveLine, Position, Side};

/// A proof may cost this many nodes more than the search has so far.
const PROOF_ALLOWANCE: u64 = 300_000;

/// Brings the best `shown` of `candidates` to the front, in order, with their values and lines.
pub(super) fn iterate<G: Tactics>(
    context: &mut Context<'_, G>,
    root: &Position<G>,
    candidates: &mut [Candidate<G>],
    shown: usize,
    depth: Depth,
) -> Result<(), Stopped> {
    if context.is_many_sided() {
        MaxN::new(context).settle_by_shares(root, candidates, shown, depth)?;
    } else {
        (0..shown).try_for_each(|rank| two_sided::settle_rank(context, &mut candidates[rank..], depth))?;
    }
    sort_best_first(&mut candidates[..shown]);
    Ok(())
}

pub(super) struct Deepening<'a, G: Tactics> {
    problem: &'a Problem<G>,
    context: Context<'a, G>,
    crew: &'a Crew,
    /// Never empty; the best first.
    candidates: Vec<Candidate<G>>,
    /// How many lines are reported.
    shown: usize,
    /// Of the last iteration that was finished.
    depth: Depth,
    /// The mate score, once every turn is proved to lose.
    all_lose: Option<i32>,
    is_reported: bool,
    report: Option<&'a dyn Fn(Info)>,
}

impl<'a, G: Tactics> Deepening<'a, G> {
    pub fn new(
        problem: &'a Problem<G>,
        context: Context<'a, G>,
        crew: &'a Crew,
        candidates: Vec<Candidate<G>>,
        shown: usize,
        report: Option<&'a dyn Fn(Info)>,
    ) -> Self {
        Self { problem, context, crew, candidates, shown, depth: 0, all_lose: None, is_reported: false, report }
    }

    pub fn search(&mut self) {
        if self.deepen().is_err() || !self.is_reported {
            self.report_lines();
        }
    }

    pub fn answer(mut self) -> Best {
        self.context.budget().wait_for_limits();
        let Info { score, chances, nodes, depth, pv, .. } = self.info(0);
        Best {
            turn: pv.first().cloned().unwrap_or_default(),
            ponder: pv.get(1).cloned(),
            score,
            chances,
            nodes,
            depth,
            pv,
        }
    }

    fn deepen(&mut self) -> Result<(), Stopped> {
        let is_forced = self.problem.has_one_legal_turn();
        while self.context.budget().allows_deeper() {
            if self.depth == self.context.skill().deepest {
                self.context.budget().wait_for_limits();
                if self.context.budget().allows_deeper() && self.mate(0).is_none() && !is_forced {
                    self.context.budget().use_up_movetime();
                }
                break;
            }
            self.crew.announce(self.depth + 1, self.candidates[0].position.key);
            iterate(&mut self.context, self.problem.root(), &mut self.candidates, self.shown, self.depth + 1)?;
            self.depth += 1;
            self.prove()?;
            self.context.finish_depth(self.depth);
            self.is_reported = !self.context.budget().is_in_first_moment();
            if self.is_reported {
                self.report_lines();
            }
            let is_proven = (0..self.shown).all(|rank| self.mate(rank).is_some());
            // Among many sides a loss is proven only against rivals who work together.
            let is_proven = is_proven && !(self.all_lose.is_some() && self.problem.game().sides() > 2);
            if is_proven || is_forced && self.context.budget().has_limits() {
                break;
            }
        }
        Ok(())
    }

    fn prove(&mut self) -> Result<(), Stopped> {
        let (problem, nodes) = (self.problem, self.context.budget().nodes);
        if self.context.budget().seeks_mate() && self.context.budget().has_limits() {
            self.find_mate(self.depth as u32)?;
        }
        for (rank, candidate) in self.candidates[..self.shown].iter_mut().enumerate() {
            let Some((claim, turns)) = claim_of(&self.context, problem.root(), candidate.value, self.depth) else {
                continue;
            };
            let (openers, proved) = if claim == Claim::Loss && rank == 0 {
                (problem.openers(), &mut self.all_lose)
            } else {
                (std::slice::from_ref(&candidate.turn), &mut candidate.mate)
            };
            if proved.is_some_and(|mate| mate.unsigned_abs() <= turns) {
                continue;
            }
            // Max^n only suspects the end, so it tries every length, and with less effort.
            let (fewest, allowance) =
                if candidate.value.is_decisive() { (turns, PROOF_ALLOWANCE + nodes) } else { (1, 2000 + nodes / 8) };
            let mut prover = Prover::new(&mut self.context, claim, allowance / self.shown as u64);
            for turns in fewest..=turns {
                if openers
                    .iter()
                    .try_fold(true, |holds, opener| Ok(holds && prover.proves(problem.root(), opener, turns)?))?
                {
                    *proved = Some(if claim == Claim::Win { turns as i32 } else { -(turns as i32) });
                    break;
                }
            }
        }
        Ok(())
    }

    /// Tries every turn, also those that are no candidates, for a win within `turns`.
    fn find_mate(&mut self, turns: u32) -> Result<(), Stopped> {
        if self.candidates[0].mate.is_some_and(|mate| mate.unsigned_abs() <= turns) {
            return Ok(());
        }
        let (game, root) = (self.problem.game(), self.problem.root());
        let mut prover = Prover::new(&mut self.context, Claim::Win, u64::MAX);
        let mut choices: Vec<MoveLine> =
            std::iter::once(self.candidates[0].turn.clone()).chain(self.problem.openers().to_vec()).collect();
        let win = loop {
            let mut proved = choices.iter().map(|choice| Ok(prover.proves(root, choice, turns)?.then_some(choice)));
            let Some(choice) = proved.find_map(Result::transpose).transpose()?.cloned() else { return Ok(()) };
            let position = game.play_all(root, &choice);
            if !choice.is_empty() && !game.is_mid_turn(&position) {
                break Candidate {
                    turn: choice,
                    position,
                    value: Value::INFINITE - 2,
                    shares: None,
                    sequel: Vec::new(),
                    mate: Some(turns as i32),
                };
            }
            choices = game
                .legal_moves(&position)
                .into_iter()
                .map(|legal| choice.iter().copied().chain([legal]).collect())
                .collect();
        };
        let known = self.candidates.iter().position(|candidate| candidate.position.key == win.position.key);
        let sequel = known.map(|place| self.candidates.remove(place).sequel).unwrap_or_default();
        self.candidates.insert(0, Candidate { sequel, ..win });
        Ok(())
    }

    /// The best line speaks for the position, so it is lost only if every turn loses.
    fn mate(&self, rank: usize) -> Option<i32> {
        self.candidates[rank].mate.filter(|&mate| mate > 0 || rank > 0).or(self.all_lose)
    }

    fn chances(&mut self, rank: usize) -> Chances {
        let (candidate, side, sides) = (&self.candidates[rank], self.context.side(), self.problem.game().sides());
        let own = share_of_worth(candidate.value.0, sides);
        let of_side = |other| if other == side.index() { own } else { (1.0 - own) / (sides - 1) as f32 };
        match (self.mate(rank), self.problem.game().winner(&candidate.position)) {
            (_, Some(winner)) => Chances::certain(Some(winner), sides),
            (Some(1..), _) => Chances::certain(Some(side), sides),
            (Some(_), _) if sides == 2 => Chances::certain(Some(Side(1 - side.0)), sides),
            _ if self.problem.path().is_draw(&candidate.position, false) => Chances::certain(None, sides),
            _ => {
                let shares = candidate.shares.unwrap_or_else(|| std::array::from_fn(of_side));
                self.context.chances(&shares, candidate.position, &candidate.sequel)
            }
        }
    }

    fn info(&mut self, rank: usize) -> Info {
        let chances = self.chances(rank);
        let (candidate, budget) = (&self.candidates[rank], self.context.budget());
        Info {
            depth: self.depth as u32,
            seldepth: self.context.seldepth().max(self.depth) as u32,
            multipv: rank + 1,
            score: self.mate(rank).map_or(Score::Cp(candidate.value.0), Score::Mate),
            chances,
            nodes: budget.nodes_of_all_threads(),
            hashfull: self.context.table().fullness(!self.context.is_many_sided()),
            time: budget.elapsed(),
            pv: self.problem.turns(candidate.turn.iter().chain(&candidate.sequel).copied()),
        }
    }

    fn report_lines(&mut self) {
        sort_best_first(&mut self.candidates[..self.shown]);
        if let Some(report) = self.report {
            (0..self.shown).for_each(|rank| report(self.info(rank)));
        }
    }
}
