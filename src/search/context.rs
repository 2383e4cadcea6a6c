//! What every kind of search works with, on one thread.

use std::sync::Mutex;

use super::budget::{Budget, Stopped};
use super::ordering::Ordering;
use super::problem::{Problem, Pruning};
use super::skill::Skill;
use super::tactics::Tactics;
use super::transpositions::Transpositions;
use super::tree::Tree;
use super::value::{Depth, Value};
use crate::eval::{Chances, Evaluator, Shares};
use crate::rules::DrawDetector;
use crate::rules::{Move, Position, Side, mix};
use crate::tables::Prober;

const RECENT_EVALUATIONS: usize = 1 << 13;

pub(super) struct Context<'a, G: Tactics> {
    game: &'a G,
    evaluator: Evaluator<'a, G>,
    /// Leaves are not in the table, and many come again. Each has 48 bits of key and 16 of worth.
    recent: Vec<u64>,
    oracle: Option<&'a Prober>,
    table: &'a Transpositions,
    tree: &'a Mutex<Tree>,
    root: &'a Position<G>,
    ordering: &'a mut Ordering,
    budget: Budget<'a>,
    path: DrawDetector,
    side: Side,
    skill: Skill,
    pruning: Pruning,
    seldepth: Depth,
}

impl<'a, G: Tactics> Context<'a, G> {
    pub fn new(
        problem: &'a Problem<G>,
        skill: Skill,
        (table, tree): (&'a Transpositions, &'a Mutex<Tree>),
        ordering: &'a mut Ordering,
        budget: Budget<'a>,
    ) -> Self {
        let game = problem.game();
        Self {
            game,
            evaluator: Evaluator::new(game, problem.model()).blurred(skill.blur),
            recent: vec![0; RECENT_EVALUATIONS],
            oracle: problem.oracle(),
            table,
            tree,
            root: problem.root(),
            ordering,
            budget,
            path: problem.path().clone(),
            side: game.side_to_move(problem.root()),
            skill,
            pruning: problem.pruning(),
            seldepth: 0,
        }
    }

    pub fn game(&self) -> &'a G {
        self.game
    }

    /// The side to move at the root.
    pub fn side(&self) -> Side {
        self.side
    }

    pub fn is_many_sided(&self) -> bool {
        self.game.sides() > 2
    }

    pub fn prunes(&self) -> bool {
        self.pruning == Pruning::On
    }

    pub fn skill(&self) -> Skill {
        self.skill
    }

    /// The evaluation, for the root's side.
    pub fn worth(&mut self, position: &Position<G>) -> i32 {
        // The evaluation sees the quiet count, and the position's key does not.
        let key = position.key.wrapping_add(u64::from(position.quiet) << 16);
        let known = &mut self.recent[position.key as usize % RECENT_EVALUATIONS];
        if *known >> 16 != key >> 16 {
            *known = key & !0xffff | u64::from(self.evaluator.worth(position, self.side) as u16);
        }
        (*known as i16).into()
    }

    /// What a table of exact values makes of a position `turns` from the root, for its mover, unless
    /// the draw rules leave that in doubt.
    #[inline]
    pub fn exact(&self, position: &Position<G>, turns: i32) -> Option<Value> {
        let oracle = self.oracle?;
        Some(Value::of_exact(oracle.under_draw_rules(self.game, position, oracle.probe(position)?)?, turns))
    }

    pub fn shares(&mut self, position: &Position<G>) -> Shares {
        self.evaluator.shares(position, self.side)
    }

    /// The chances that go with `shares`. How much of them is a draw is judged where `line` ends.
    pub fn chances(&mut self, shares: &Shares, first: Position<G>, line: &[Move]) -> Chances {
        let game = self.game;
        let later = line.iter().scan(first, |position, &legal| {
            *position = game.try_play(position, legal)?;
            Some(*position)
        });
        let mut end = first;
        self.path.return_to_root();
        for position in [first].into_iter().chain(later).filter(|position| !game.is_mid_turn(position)) {
            // Among many sides a line is one of many that the shares weigh, so one return in it foretells no draw.
            if self.path.is_draw(&position) || !self.is_many_sided() && self.path.is_likely_draw(&position) {
                return self.evaluator.chances(shares, 1.0);
            }
            self.path.push(position.key);
            end = position;
        }
        let drawishness = self.evaluator.drawishness(&end, self.side);
        // A low level's misjudgements are for its play, and would make its chances wild.
        let shares = self.evaluator.unblurred_shares(&end, self.side).unwrap_or(*shares);
        self.evaluator.chances(&shares, drawishness)
    }

    pub fn root(&self) -> &'a Position<G> {
        self.root
    }

    pub fn tree(&self) -> &'a Mutex<Tree> {
        self.tree
    }

    pub fn table(&self) -> &'a Transpositions {
        self.table
    }

    /// What is stored depends on the skill and, by way of exact values, on the quiet count.
    pub fn table_key(&self, position: &Position<G>) -> u64 {
        let counts_quiet =
            self.oracle.is_some_and(|oracle| oracle.depends_on_quiet_count(position, super::value::MAX_DEPTH as u32));
        position.key ^ self.skill.blur.salt ^ if counts_quiet { mix(position.quiet.into()) } else { 0 }
    }

    pub fn ordering(&self) -> &Ordering {
        self.ordering
    }

    pub fn ordering_mut(&mut self) -> &mut Ordering {
        self.ordering
    }

    pub fn budget(&self) -> &Budget<'a> {
        &self.budget
    }

    pub fn count_node(&mut self) -> Result<(), Stopped> {
        self.budget.count_node()
    }

    pub fn finish_depth(&mut self, depth: Depth) {
        self.budget.finish_depth(depth);
    }

    pub fn path(&self) -> &DrawDetector {
        &self.path
    }

    /// Adds the start of a turn to the present line.
    pub fn enter(&mut self, key: u64) {
        self.path.push(key);
    }

    pub fn leave(&mut self) {
        self.path.pop();
    }

    /// A search that was stopped leaves its line behind.
    pub fn return_to_root(&mut self) {
        self.path.return_to_root();
    }

    /// The turns in the longest line so far.
    pub fn seldepth(&self) -> Depth {
        self.seldepth
    }

    pub fn note_depth(&mut self, turns: Depth) {
        self.seldepth = self.seldepth.max(turns);
    }
}
