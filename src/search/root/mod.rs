//! The whole turns that a search chooses between.

pub(super) mod exact;
mod listing;
pub(super) mod proofs;
pub(super) mod survey;
mod traps;

use std::cmp::Reverse;

use super::context::Context;
use super::tactics::Tactics;
use super::value::{Depth, Value};
use crate::eval::Shares;
use crate::rules::{Move, MoveLine, Position};
pub(super) use listing::candidates;

#[derive(Clone)]
pub(super) struct Proof {
    /// The side's turns until its win or, negated, its loss.
    pub mate: i32,
    /// The moves after the turn, to the end of the game.
    pub sequel: Vec<Move>,
}

#[derive(Clone)]
pub(super) struct Candidate<G: Tactics> {
    pub turn: MoveLine,
    pub position: Position<G>,
    pub value: Value,
    /// Among many sides, once it has been searched.
    pub shares: Option<Shares>,
    /// The moves that the search expects after the turn.
    pub sequel: Vec<Move>,
    pub proof: Option<Proof>,
}

pub(super) fn sort_best_first<G: Tactics>(candidates: &mut [Candidate<G>]) {
    candidates.sort_by_key(|candidate| Reverse((candidate.is_proven_win(), candidate.value)));
}

impl<G: Tactics> Candidate<G> {
    /// Judges a turn with no search. An open one is judged as if it ended here.
    fn at_a_glance(context: &mut Context<'_, G>, turn: MoveLine, position: Position<G>) -> Self {
        let (game, side) = (context.game(), context.side());
        let is_open = game.is_mid_turn(&position);
        let ended = if is_open { game.skip_turn(&position) } else { position };
        context.return_to_root();
        let value = match game.winner(&ended) {
            Some(winner) if winner == side || !is_open => Value::win_after(1).negated_unless(winner == side),
            None if !is_open && context.path().is_draw(&ended) => Value::DRAW,
            None if !is_open && context.skill().deepest > 0 && game.winning_turn(&ended).is_some() => {
                Value::win_after(2).negated_unless(game.side_to_move(&ended) == side)
            }
            _ => Value(context.worth(&ended)),
        };
        let proof = (value == Value::win_after(1)).then_some(Proof { mate: 1, sequel: Vec::new() });
        Self { turn, position, value, shares: None, sequel: Vec::new(), proof }
    }

    pub fn is_proven_win(&self) -> bool {
        self.proof.as_ref().is_some_and(|proof| proof.mate > 0)
    }

    /// Takes in a prover's `line`, which begins with this turn.
    fn set_proof(&mut self, mate: i32, line: &[MoveLine]) {
        if mate > 0 {
            self.value = Value::win_after(line.len() as Depth);
        }
        self.proof = Some(Proof { mate, sequel: line[1..].iter().flatten().copied().collect() });
    }
}

/// Puts `candidate` at `rank`, in place of any other turn to its position.
fn insert<G: Tactics>(candidates: &mut Vec<Candidate<G>>, rank: usize, candidate: Candidate<G>) {
    candidates.retain(|known| known.position.key != candidate.position.key);
    candidates.insert(rank.min(candidates.len()), candidate);
}
