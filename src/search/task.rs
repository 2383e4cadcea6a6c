//! One search: what it needs, and its threads.

use std::sync::Mutex;
use std::time::Duration;

use super::budget::{Budget, Signals, Stopped};
use super::context::Context;
use super::crew::Crew;
use super::deepening::{Deepening, iterate};
use super::limits::{Limits, Options, TimePlan};
use super::many_sided;
use super::ordering::Ordering;
use super::problem::Problem;
use super::report::{Best, Info};
use super::root::Candidate;
use super::skill::Skill;
use super::tactics::Tactics;
use super::transpositions::Transpositions;
use super::tree::{Style, Tree};
use super::value::Depth;
use crate::eval::Model;
use crate::host::{Moment, STACK_BYTES};
use crate::rules::{History, MoveLine};
use crate::tables::Prober;

/// What searches learn and later ones use.
pub(crate) struct Memory {
    pub table: Transpositions,
    /// That of the last search. It is kept only so that freeing it does not hold up the answer.
    tree: Option<Mutex<Tree>>,
    /// One for each thread that has searched.
    orderings: Vec<Ordering>,
}

impl Memory {
    pub fn new(table: Transpositions) -> Self {
        Self { table, tree: None, orderings: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.table.clear();
        self.orderings.truncate(1);
        self.orderings.iter_mut().for_each(Ordering::clear);
    }
}

/// All that a search needs to know of an undecided game, free of its history.
pub(crate) struct Task<G: Tactics> {
    pub(super) problem: Problem<G>,
    limits: Limits,
    options: Options,
    started: Moment,
}

impl<G: Tactics> Task<G> {
    pub fn new(history: &History<G>, model: Model, openers: Vec<MoveLine>, limits: Limits, options: Options) -> Self {
        Self { started: Moment::now(), problem: Problem::new(history, model, openers), limits, options }
    }

    /// Has the search play by `oracle`, unless it is to play below its best.
    pub fn consult(&mut self, oracle: Prober) {
        if self.options.skill_level >= Options::FULL_SKILL {
            self.problem.set_oracle(oracle);
        }
    }

    fn context<'a>(
        &'a self,
        stores: (&'a Transpositions, &'a Mutex<Tree>),
        ordering: &'a mut Ordering,
        budget: Budget<'a>,
    ) -> Context<'a, G> {
        Context::new(&self.problem, Skill::of(&self.options), stores, ordering, budget)
    }

    /// Searches until a limit or a signal ends it. `report` is called at least once.
    pub fn run(&self, memory: &mut Memory, signals: &Signals, report: Option<&dyn Fn(Info)>) -> Best {
        let (game, side) = (self.problem.game(), self.problem.game().side_to_move(self.problem.root()));
        let only_careful = game.needs_mistakes().then_some(side);
        let style = Style { sides: game.sides(), curiosity: game.curiosity(), strictness: G::STRICTNESS, only_careful };
        let tree = &*memory.tree.insert(Mutex::new(Tree::new(style, memory.table.bytes())));
        if style.sides > 2 {
            memory.table.make_room()
        } else {
            memory.table.begin_search()
        }
        memory.orderings.resize_with(self.options.threads.clamp(1, Options::MAX_THREADS), Ordering::new);
        let (stores, (own_ordering, other_orderings)) = ((&memory.table, tree), memory.orderings.split_at_mut(1));
        let (helper_signals, crew) = (Signals::default(), &Crew::default());
        let plan = self.limits.time_plan(side, self.options.move_overhead);
        let context = self.context(
            stores,
            &mut own_ordering[0],
            Budget::new(signals, &self.limits, plan, self.started, &crew.nodes),
        );
        // Only the main thread, and the nodes, end a helper.
        let helper_limits = Limits {
            nodes: self.limits.nodes.filter(|_| !self.limits.ponder),
            infinite: self.limits.infinite,
            ..Limits::default()
        };
        let mut deepening = Deepening::new(&self.problem, context, self.options.multi_pv, report);
        std::thread::scope(|scope| {
            let mut idle = other_orderings.iter_mut();
            deepening.search(crew, |main, candidates, shown| {
                let were_idle = idle.len();
                while main.budget().allows_helpers()
                    && let Some(ordering) = idle.next()
                {
                    let budget =
                        Budget::new(&helper_signals, &helper_limits, TimePlan::default(), self.started, &crew.nodes);
                    let candidates = candidates.to_vec();
                    let help = move || self.help(self.context(stores, ordering, budget), crew, candidates, shown);
                    // A helper that cannot be started is only missed.
                    let _ = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, help);
                }
                if idle.len() < were_idle {
                    // A new thread may be queued behind this one for milliseconds. On waking, this one gets an idle core.
                    std::thread::sleep(Duration::from_micros(50));
                }
            });
            helper_signals.stop();
        });
        deepening.answer()
    }

    /// Among many sides a helper grows the same tree. Else it joins the main thread's iteration, and helps
    /// by what it leaves in the table; it never lags behind, because shallow results would overwrite deep ones.
    fn help(
        &self,
        mut context: Context<'_, G>,
        crew: &Crew,
        mut candidates: Vec<Candidate<G>>,
        shown: usize,
    ) -> Result<(), Stopped> {
        if context.is_many_sided() {
            let (tree, visits) = (context.tree(), many_sided::visits_at(context.skill().deepest));
            return many_sided::grow(&mut context, tree, shown, visits);
        }
        let mut depth: Depth = 1;
        while depth < context.skill().deepest {
            let (announced, best) = crew.announced();
            depth = (depth + 1).max(announced).min(context.skill().deepest);
            if let Some(place) = candidates.iter().position(|candidate| candidate.position.key == best) {
                candidates[..=place].rotate_right(1);
            }
            context.count_node()?;
            iterate(&mut context, &mut candidates, shown, depth)?;
        }
        Ok(())
    }
}
