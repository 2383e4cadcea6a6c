//! One search from start to finish: ever deeper iterations, their proofs and their reports.

use std::time::Instant;

use super::alpha_beta::{Pruning, Searcher};
use super::budget::{Budget, Signals, Stopped};
use super::limits::{Limits, Options};
use super::ordering::Ordering;
use super::path::Path;
use super::prover::Claim;
use super::report::{Best, Info, Score};
use super::root::{Candidate, sort_best_first};
use super::table::Table;
use super::tactics::Tactics;
use super::value::{Depth, MAX_DEPTH, MAX_HEIGHT, Value};
use crate::eval::Evaluator;
use crate::rules::{History, Move, MoveLine, Position, Turn};

/// A proof may cost this many nodes more than the search has so far.
const PROOF_ALLOWANCE: u64 = 300_000;

/// What searches learn and later ones use.
pub(crate) struct Memory {
    pub table: Table,
    ordering: Option<Ordering>,
}

impl Memory {
    pub fn new(table: Table) -> Self {
        Self { table, ordering: None }
    }

    pub fn clear(&mut self) {
        self.table.clear();
        self.ordering = None;
    }
}

/// All that a search needs to know of an undecided game, free of its history.
pub(crate) struct Task<G: Tactics> {
    game: G,
    root: Position<G>,
    path: Path,
    /// Only turns that begin with one of these are searched. An empty one allows all.
    openers: Vec<MoveLine>,
    limits: Limits,
    options: Options,
    started: Instant,
    pub(super) pruning: Pruning,
}

impl<G: Tactics> Task<G> {
    pub fn new(history: &History<G>, mut openers: Vec<MoveLine>, limits: Limits, options: Options) -> Self {
        let started = Instant::now();
        if openers.is_empty() {
            openers.push(MoveLine::new());
        }
        let (game, root, path) = (history.game.clone(), history.position, Path::new(history));
        Self { game, root, path, openers, limits, options, started, pruning: Pruning::On }
    }

    pub(super) fn searcher<'a>(
        &'a self,
        table: &'a Table,
        ordering: &'a mut Ordering,
        signals: &'a Signals,
    ) -> Searcher<'a, G> {
        let side = self.game.side_to_move(&self.root);
        let plan = self.limits.time_plan(side, self.options.move_overhead);
        Searcher {
            game: &self.game,
            evaluator: Evaluator::new(&self.game),
            table,
            ordering,
            budget: Budget::new(signals, &self.limits, plan, self.started),
            path: self.path.clone(),
            side,
            pruning: self.pruning,
            seldepth: 0,
            lines: vec![Vec::new(); MAX_HEIGHT + 2],
            spare_branches: Vec::new(),
        }
    }

    /// Searches until a limit or a signal ends it. `report` is called at least once.
    pub fn run(&self, memory: &mut Memory, signals: &Signals, report: &mut dyn FnMut(Info)) -> Best {
        memory.table.begin_search();
        let mut searcher = self.searcher(&memory.table, memory.ordering.get_or_insert_with(Ordering::new), signals);
        let candidates = searcher.candidates(&self.root, &self.openers, self.options.multi_pv);
        let shown = self.options.multi_pv.clamp(1, candidates.len());
        Deepening { task: self, searcher, candidates, shown, depth: 0, all_lose: None, is_reported: false, report }
            .run()
    }

    fn has_one_legal_turn(&self) -> bool {
        matches!(self.game.legal_moves(&self.root)[..], [only] if !self.game.is_mid_turn(&self.game.play_unchecked(&self.root, only)))
    }

    /// The whole turns among `moves`, which start at the root.
    fn turns(&self, moves: impl Iterator<Item = Move>) -> Vec<Turn> {
        let (mut turns, mut actions, mut position) = (Vec::new(), Vec::new(), self.root);
        for legal in moves {
            let Some(next) = self.game.try_play(&position, legal) else { break };
            position = next;
            actions.push(self.game.action(legal));
            if !self.game.is_mid_turn(&position) {
                turns.push(actions.drain(..).collect());
            }
        }
        turns
    }
}

struct Deepening<'a, G: Tactics> {
    task: &'a Task<G>,
    searcher: Searcher<'a, G>,
    /// Never empty; the best first.
    candidates: Vec<Candidate<G>>,
    /// How many lines are reported.
    shown: usize,
    /// Of the last iteration that was finished.
    depth: Depth,
    /// The mate score, once every turn is proved to lose.
    all_lose: Option<i32>,
    is_reported: bool,
    report: &'a mut dyn FnMut(Info),
}

impl<G: Tactics> Deepening<'_, G> {
    fn run(mut self) -> Best {
        if self.deepen().is_err() || !self.is_reported {
            self.report_lines();
        }
        self.searcher.budget.wait_for_limits();
        let Info { score, nodes, pv, .. } = self.info(0);
        let mut turns = pv.into_iter();
        Best { turn: turns.next().unwrap_or_default(), ponder: turns.next(), score, nodes }
    }

    fn deepen(&mut self) -> Result<(), Stopped> {
        let is_forced = self.task.has_one_legal_turn();
        while self.searcher.budget.allows_deeper() {
            if self.depth == MAX_DEPTH {
                self.searcher.budget.wait_for_limits();
                if self.searcher.budget.allows_deeper() {
                    self.searcher.budget.use_up_movetime();
                }
                break;
            }
            self.searcher.iterate(&self.task.root, &mut self.candidates, self.shown, self.depth + 1)?;
            self.depth += 1;
            self.prove()?;
            self.searcher.budget.finished_depth = self.depth as u32;
            self.is_reported = !self.searcher.budget.is_in_first_moment();
            if self.is_reported {
                self.report_lines();
            }
            let is_proven = (0..self.shown).all(|rank| self.mate(rank).is_some());
            // Among many sides a loss is proven only against rivals who work together.
            let is_proven = is_proven && !(self.all_lose.is_some() && self.task.game.sides() > 2);
            if is_proven || is_forced && self.searcher.budget.has_limits() {
                break;
            }
        }
        Ok(())
    }

    fn prove(&mut self) -> Result<(), Stopped> {
        let (task, nodes) = (self.task, self.searcher.budget.nodes);
        if task.limits.mate.is_some() && self.searcher.budget.has_limits() {
            self.find_mate(self.depth as u32)?;
        }
        for (rank, candidate) in self.candidates[..self.shown].iter_mut().enumerate() {
            let Some((claim, turns)) = self.searcher.claim_of(&task.root, candidate.value, self.depth) else {
                continue;
            };
            let (openers, proved) = if claim == Claim::Loss && rank == 0 {
                (&task.openers[..], &mut self.all_lose)
            } else {
                (std::slice::from_ref(&candidate.turn), &mut candidate.mate)
            };
            if proved.is_some_and(|mate| mate.unsigned_abs() <= turns) {
                continue;
            }
            // Max^n only suspects the end, so it tries every length, and with less effort.
            let (fewest, allowance) =
                if candidate.value.is_decisive() { (turns, PROOF_ALLOWANCE + nodes) } else { (1, 2000 + nodes / 8) };
            let mut prover = self.searcher.prover(claim, allowance / self.shown as u64);
            for turns in fewest..=turns {
                if openers
                    .iter()
                    .try_fold(true, |holds, opener| Ok(holds && prover.proves(&task.root, opener, turns)?))?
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
        let (game, root) = (&self.task.game, &self.task.root);
        let mut prover = self.searcher.prover(Claim::Win, u64::MAX);
        let mut choices: Vec<MoveLine> =
            std::iter::once(self.candidates[0].turn.clone()).chain(self.task.openers.clone()).collect();
        let win = loop {
            let mut proved = choices.iter().map(|choice| Ok(prover.proves(root, choice, turns)?.then_some(choice)));
            let Some(choice) = proved.find_map(Result::transpose).transpose()?.cloned() else { return Ok(()) };
            let position = game.play_all(root, &choice);
            if !choice.is_empty() && !game.is_mid_turn(&position) {
                break Candidate {
                    turn: choice,
                    position,
                    value: Value::INFINITE - 2,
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

    fn info(&self, rank: usize) -> Info {
        let (candidate, budget) = (&self.candidates[rank], &self.searcher.budget);
        Info {
            depth: self.depth as u32,
            seldepth: self.searcher.seldepth.max(self.depth) as u32,
            multipv: rank + 1,
            score: self.mate(rank).map_or(Score::Cp(candidate.value.0), Score::Mate),
            nodes: budget.nodes,
            hashfull: self.searcher.table.fullness(!self.searcher.is_many_sided()),
            time: budget.elapsed(),
            pv: self.task.turns(candidate.turn.iter().chain(&candidate.sequel).copied()),
        }
    }

    fn report_lines(&mut self) {
        sort_best_first(&mut self.candidates[..self.shown]);
        for rank in 0..self.shown {
            let info = self.info(rank);
            (self.report)(info);
        }
    }
}
