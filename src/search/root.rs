//! The whole turns that a search chooses between.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::context::Context;
use super::problem::Problem;
use super::tactics::Tactics;
use super::value::Value;
use crate::eval::Shares;
use crate::rules::{Move, MoveLine, Position};

/// Of the half-done relocations of one jump, this many are carried a step further.
const BEAM_WIDTH: usize = 6;
/// Of the endings of one jump, this many are searched.
const ENDINGS_KEPT: usize = 24;

#[derive(Clone)]
pub(super) struct Candidate<G: Tactics> {
    pub turn: MoveLine,
    pub position: Position<G>,
    pub value: Value,
    /// Among many sides, once it has been searched.
    pub shares: Option<Shares>,
    /// The moves that the search expects after the turn.
    pub sequel: Vec<Move>,
    /// Once proved: the side's turns until its win or, negated, its loss.
    pub mate: Option<i32>,
}

pub(super) fn sort_best_first<G: Tactics>(candidates: &mut [Candidate<G>]) {
    candidates.sort_by_key(|candidate| Reverse(candidate.value));
}

pub(super) fn candidates<G: Tactics>(
    context: &mut Context<'_, G>,
    problem: &Problem<G>,
    at_least: usize,
) -> Vec<Candidate<G>> {
    Lister { context }.candidates(problem.root(), problem.openers(), at_least)
}

struct Lister<'c, 'a, G: Tactics> {
    context: &'c mut Context<'a, G>,
}

impl<G: Tactics> Lister<'_, '_, G> {
    /// The turns that begin with one of `openers`, best first by a glance, no two to the same
    /// position. A jump has too many endings to search, so only the likeliest are kept, but at
    /// least `at_least` where it has so many.
    fn candidates(&mut self, root: &Position<G>, openers: &[MoveLine], at_least: usize) -> Vec<Candidate<G>> {
        let (mut candidates, mut seen) = (Vec::new(), HashSet::new());
        for opener in openers {
            let position = self.context.game().play_all(root, opener);
            let is_decided = !opener.is_empty() && !self.context.game().is_mid_turn(&position);
            // A win comes first, so that no other way to its position can crowd it out.
            if let Some(win) = (!is_decided).then(|| self.context.game().winning_turn(&position)).flatten() {
                let win = self.glance(
                    opener.iter().copied().chain(win.clone()).collect(),
                    self.context.game().play_all(&position, &win),
                );
                candidates.extend(seen.insert(win.position.key).then_some(win));
            }
            let starts = if opener.is_empty() && !self.context.game().is_mid_turn(root) {
                self.successors(&MoveLine::new(), root).collect()
            } else {
                vec![(opener.clone(), position)]
            };
            for start in starts {
                candidates.extend(self.endings(start, at_least, &mut seen));
            }
        }
        sort_best_first(&mut candidates);
        candidates
    }

    fn successors<'p>(
        &self,
        turn: &'p MoveLine,
        position: &'p Position<G>,
    ) -> impl Iterator<Item = (MoveLine, Position<G>)> + use<'p, G> {
        let game = self.context.game().clone();
        let moves = game.legal_moves(position).into_iter();
        moves.map(move |legal| (turn.iter().copied().chain([legal]).collect(), game.play_unchecked(position, legal)))
    }

    /// A beam search through the relocations that can follow `start`.
    fn endings(
        &mut self,
        start: (MoveLine, Position<G>),
        at_least: usize,
        seen: &mut HashSet<u64>,
    ) -> Vec<Candidate<G>> {
        let (width, kept) = if self.context.prunes() {
            (BEAM_WIDTH.max(at_least.min(64)), ENDINGS_KEPT.max(at_least))
        } else {
            (usize::MAX, usize::MAX)
        };
        let (mut endings, mut reached, mut level) = (Vec::new(), HashSet::new(), vec![start]);
        while !level.is_empty() {
            let mut open = Vec::new();
            for (turn, position) in level {
                if !seen.contains(&position.key) && reached.insert(position.key) {
                    let list = if self.context.game().is_mid_turn(&position) { &mut open } else { &mut endings };
                    list.push(self.glance(turn, position));
                }
            }
            sort_best_first(&mut open);
            level = open.iter().take(width).flat_map(|half| self.successors(&half.turn, &half.position)).collect();
        }
        sort_best_first(&mut endings);
        endings.truncate(kept);
        seen.extend(endings.iter().map(|candidate| candidate.position.key));
        endings
    }

    /// Judges a turn with no search. An open one is judged as if it ended here.
    fn glance(&mut self, turn: MoveLine, position: Position<G>) -> Candidate<G> {
        let is_open = self.context.game().is_mid_turn(&position);
        let ended = if is_open { self.context.game().skip_turn(&position) } else { position };
        let value = match self.context.game().winner(&ended) {
            Some(winner) if winner == self.context.side() || !is_open => {
                Value::win_after(1).negated_unless(winner == self.context.side())
            }
            None if !is_open && self.context.path().is_draw(&ended, false) => Value::DRAW,
            None if !is_open
                && self.context.skill().deepest > 0
                && self.context.game().winning_turn(&ended).is_some() =>
            {
                Value::win_after(2).negated_unless(self.context.game().side_to_move(&ended) == self.context.side())
            }
            _ => Value(self.context.worth(&ended)),
        };
        let mate = (value == Value::win_after(1)).then_some(1);
        Candidate { turn, position, value, shares: None, sequel: Vec::new(), mate }
    }
}
