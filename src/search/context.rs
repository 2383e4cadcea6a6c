//! What every kind of search works with, on one thread.

use super::budget::{Budget, Stopped};
use super::ordering::Ordering;
use super::path::Path;
use super::problem::{Problem, Pruning};
use super::skill::Skill;
use super::table::Table;
use super::tactics::Tactics;
use super::value::Depth;
use crate::eval::{Chances, Evaluator, Shares};
use crate::rules::{Move, Position, Side, mix};

pub(super) struct Context<'a, G: Tactics> {
    game: &'a G,
    evaluator: Evaluator<'a, G>,
    table: &'a Table,
    ordering: &'a mut Ordering,
    budget: Budget<'a>,
    path: Path,
    side: Side,
    skill: Skill,
    pruning: Pruning,
    seldepth: Depth,
}

impl<'a, G: Tactics> Context<'a, G> {
    pub fn new(
        problem: &'a Problem<G>,
        skill: Skill,
        table: &'a Table,
        ordering: &'a mut Ordering,
        budget: Budget<'a>,
    ) -> Self {
        let game = problem.game();
        Self {
            game,
            evaluator: Evaluator::new(game, problem.model()).blurred(skill.blur),
            table,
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
        self.evaluator.worth(position, self.side)
    }

    pub fn shares(&mut self, position: &Position<G>) -> Shares {
        self.evaluator.shares(position, self.side)
    }

    /// The chances that go with `shares`. How much of them is a draw is judged where `line` ends.
    pub fn chances(&mut self, shares: &Shares, mut position: Position<G>, line: &[Move]) -> Chances {
        let (mut line, mut end) = (line.iter(), position);
        self.path.reset();
        while !self.path.is_draw(&end, true) {
            self.path.push(end.key);
            loop {
                let Some(next) = line.next().and_then(|&legal| self.game.try_play(&position, legal)) else {
                    let drawishness = self.evaluator.drawishness(&end, self.side);
                    return self.evaluator.chances(shares, drawishness);
                };
                position = next;
                if !self.game.is_mid_turn(&position) {
                    break;
                }
            }
            end = position;
        }
        self.evaluator.chances(shares, 1.0)
    }

    pub fn is_partial(&self) -> bool {
        self.evaluator.is_partial()
    }

    pub fn table(&self) -> &'a Table {
        self.table
    }

    /// What is stored depends on the skill and, among many sides, on the root's side.
    pub fn table_key(&self, position: &Position<G>) -> u64 {
        position.key ^ self.skill.blur.salt ^ if self.is_many_sided() { mix(!(self.side.index() as u64)) } else { 0 }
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

    pub fn path(&self) -> &Path {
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
        self.path.reset();
    }

    /// The turns in the longest line so far.
    pub fn seldepth(&self) -> Depth {
        self.seldepth
    }

    pub fn note_depth(&mut self, turns: Depth) {
        self.seldepth = self.seldepth.max(turns);
    }
}
