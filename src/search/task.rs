//! One search: what it needs, and its threads.

use std::time::{Duration, Instant};

use super::alpha_beta::{Pruning, Searcher};
use super::budget::{Budget, Signals, Stopped};
use super::crew::Crew;
use super::deepening::Deepening;
use super::limits::{Limits, Options};
use super::ordering::Ordering;
use super::path::Path;
use super::report::{Best, Info};
use super::root::Candidate;
use super::skill::Skill;
use super::table::Table;
use super::tactics::Tactics;
use super::value::{Depth, MAX_HEIGHT};
use crate::eval::Evaluator;
use crate::rules::{History, Move, MoveLine, Position, Turn};

/// Room for the deepest line, also in a build without optimisation.
pub(crate) const STACK_BYTES: usize = 16 << 20;

/// What searches learn and later ones use.
pub(crate) struct Memory {
    pub table: Table,
    /// One for each thread that has searched.
    orderings: Vec<Ordering>,
}

impl Memory {
    pub fn new(table: Table) -> Self {
        Self { table, orderings: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.table.clear();
        self.orderings.clear();
    }
}

/// All that a search needs to know of an undecided game, free of its history.
pub(crate) struct Task<G: Tactics> {
    pub(super) game: G,
    pub(super) root: Position<G>,
    path: Path,
    /// Only turns that begin with one of these are searched. An empty one allows all.
    pub(super) openers: Vec<MoveLine>,
    pub(super) limits: Limits,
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

    fn searcher<'a>(
        &'a self,
        table: &'a Table,
        crew: &'a Crew,
        ordering: &'a mut Ordering,
        budget: Budget<'a>,
    ) -> Searcher<'a, G> {
        let skill = Skill::of(&self.options);
        Searcher {
            game: &self.game,
            evaluator: Evaluator::new(&self.game).blurred(skill.blur),
            table,
            crew,
            ordering,
            budget,
            path: self.path.clone(),
            side: self.game.side_to_move(&self.root),
            skill,
            pruning: self.pruning,
            seldepth: 0,
            lines: vec![Vec::new(); MAX_HEIGHT + 2],
            spare_branches: Vec::new(),
        }
    }

    /// Searches until a limit or a signal ends it. `report` is called at least once.
    pub fn run(&self, memory: &mut Memory, signals: &Signals, report: &mut dyn FnMut(Info)) -> Best {
        memory.table.begin_search();
        memory.orderings.resize_with(self.options.threads.clamp(1, Options::MAX_THREADS), Ordering::new);
        let (table, (own_ordering, other_orderings)) = (&memory.table, memory.orderings.split_at_mut(1));
        let (helper_signals, crew) = (Signals::default(), &Crew::default());
        let plan = self.limits.time_plan(self.game.side_to_move(&self.root), self.options.move_overhead);
        let mut searcher = self.searcher(
            table,
            crew,
            &mut own_ordering[0],
            Budget::new(signals, &self.limits, plan, self.started, &crew.nodes),
        );
        let candidates = searcher.candidates(&self.root, &self.openers, self.options.multi_pv);
        let shown = self.options.multi_pv.clamp(1, candidates.len());
        let deepening = std::thread::scope(|scope| {
            // Starting many threads takes time too.
            for ordering in other_orderings.iter_mut().take_while(|_| searcher.budget.allows_helpers()) {
                let (budget, candidates) =
                    (Budget::of_helper(&helper_signals, &self.limits, &crew.nodes), candidates.clone());
                let help = move || self.help(self.searcher(table, crew, ordering, budget), candidates, shown);
                // A helper that cannot be started is only missed.
                let _ = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, help);
            }
            if self.options.threads > 1 {
                // A new thread may be queued behind this one for milliseconds. On waking, this one gets an idle core.
                std::thread::sleep(Duration::from_micros(50));
            }
            let mut deepening = Deepening::new(self, searcher, candidates, shown, report);
            deepening.search();
            helper_signals.stop();
            deepening
        });
        deepening.answer()
    }

    /// A helper joins the main thread's iteration, and helps by what it leaves in the table. It never
    /// lags behind, because shallow results would overwrite deep ones.
    fn help(
        &self,
        mut searcher: Searcher<'_, G>,
        mut candidates: Vec<Candidate<G>>,
        shown: usize,
    ) -> Result<(), Stopped> {
        let mut depth: Depth = 1;
        while depth < searcher.skill.deepest {
            let (announced, best) = searcher.crew.announced();
            // Max^n reads the table only on entering a node, so there a helper must run ahead.
            depth = (depth + 1).max(announced + Depth::from(searcher.is_many_sided())).min(searcher.skill.deepest);
            if let Some(place) = candidates.iter().position(|candidate| candidate.position.key == best) {
                candidates[..=place].rotate_right(1);
            }
            searcher.budget.count_node()?;
            searcher.iterate(&self.root, &mut candidates, shown, depth)?;
        }
        Ok(())
    }

    pub(super) fn has_one_legal_turn(&self) -> bool {
        matches!(self.game.legal_moves(&self.root)[..], [only] if !self.game.is_mid_turn(&self.game.play_unchecked(&self.root, only)))
    }

    /// The whole turns among `moves`, which start at the root.
    pub(super) fn turns(&self, moves: impl Iterator<Item = Move>) -> Vec<Turn> {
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
