//! Chooses among the root's turns by a table of exact values.

use std::cmp::Reverse;

use super::{Candidate, Proof};
use crate::rules::{Endings, Move, MoveLine, Position, extended};
use crate::search::budget::Stopped;
use crate::search::context::Context;
use crate::search::oracle::{Certainty, Oracle};
use crate::search::problem::Problem;
use crate::search::tactics::Tactics;
use crate::search::value::Value;
use crate::tables::Value as Exact;

/// So many probes are made whatever the limits, and between looks at the clock.
const PROBES_AT_A_TIME: u64 = 4096;

pub(in crate::search) struct Lookup<'c, 'a, G: Tactics> {
    pub context: &'c mut Context<'a, G>,
    pub problem: &'a Problem<G>,
    pub oracle: &'a Oracle,
}

/// Every turn from `position`, those with few endings first.
fn turns<G: Tactics>(
    game: &G,
    begun: &MoveLine,
    position: &Position<G>,
) -> impl Iterator<Item = (MoveLine, Position<G>)> {
    let next = |legal| (extended(begun, legal), game.play_unchecked(position, legal));
    let (mut open, whole): (Vec<_>, Vec<_>) =
        game.legal_moves(position).into_iter().map(next).partition(|(_, next)| game.is_mid_turn(next));
    open.sort_by_key(|(_, next)| game.count_moves(next));
    whole.into_iter().chain(open.into_iter().flat_map(move |(turn, next)| Endings::new(game, turn, next)))
}

impl<G: Tactics> Lookup<'_, '_, G> {
    /// For the player whose turn has led to `end`. It fails if the table has met damage.
    fn value_of_turn(&self, end: &Position<G>) -> Result<Exact, Stopped> {
        if self.oracle.hits() % PROBES_AT_A_TIME == PROBES_AT_A_TIME - 1 && self.context.budget().is_urgent() {
            return Err(Stopped);
        }
        self.oracle.probe(end).map(Exact::a_turn_earlier).ok_or(Stopped)
    }

    fn is_drawn_at_once(&self, end: &Position<G>) -> bool {
        self.problem.game().winner(end).is_none() && self.problem.path().is_draw(end, false)
    }

    fn value_of_root_turn(&self, end: &Position<G>) -> Result<Exact, Stopped> {
        if self.is_drawn_at_once(end) { Ok(Exact::Draw) } else { self.value_of_turn(end) }
    }

    /// The moves of perfect play from `position` to the end.
    fn line(&self, mut position: Position<G>) -> Result<Vec<Move>, Stopped> {
        let (game, mut line) = (self.problem.game(), Vec::new());
        while game.winner(&position).is_none() {
            let wanted = self.oracle.probe(&position).ok_or(Stopped)?;
            let is_best = |(turn, end)| {
                self.value_of_turn(&end).map(|value| (value == wanted).then_some((turn, end))).transpose()
            };
            let (turn, end) = turns(game, &MoveLine::new(), &position).find_map(is_best).ok_or(Stopped)??;
            line.extend(turn);
            position = end;
        }
        Ok(line)
    }

    /// Gives `candidate` its value and, if it is shown and the draw rules allow one, its proof.
    fn score(&self, candidate: &mut Candidate<G>, value: Exact, is_shown: bool) {
        let (game, end) = (self.problem.game(), &candidate.position);
        let left = match value {
            Exact::Win(turns) => Exact::Loss(turns - 1),
            Exact::Loss(turns) => Exact::Win(turns - 1),
            Exact::Draw => Exact::Draw,
        };
        let certainty = self.oracle.certainty(game, end, left);
        candidate.value = if certainty == Certainty::TooLate { Value::DRAW } else { Value::of_exact(value, 0) };
        if let Some(turns) = value.turns().filter(|_| is_shown && certainty == Certainty::Sure)
            && let Ok(sequel) = self.line(*end)
        {
            let is_win = value > Exact::Draw;
            candidate.value = Value::win_after(turns as i32).negated_unless(is_win);
            candidate.proof = Some(Proof { mate: turns.div_ceil(2) as i32 * if is_win { 1 } else { -1 }, sequel });
        }
    }

    /// Where the table lacks the root, a turn may still lead to a win that it has.
    pub fn prove_wins(&self, candidates: &mut [Candidate<G>]) {
        for candidate in candidates {
            if let Ok(value @ Exact::Win(_)) = self.value_of_root_turn(&candidate.position) {
                self.score(candidate, value, true);
            }
        }
    }

    /// Adds the turns that beat the last one shown. Even the best may be none of the candidates.
    fn add_better_turns(&mut self, judged: &mut Vec<(Exact, Candidate<G>)>, shown: usize) -> Result<(), Stopped> {
        let (game, root) = (self.problem.game(), self.problem.root());
        let best = (!game.is_mid_turn(root)).then(|| self.oracle.probe(root)).flatten();
        // A lost player must look at every turn, since one may draw by repetition.
        let best = best.filter(|&best| best >= Exact::Draw);
        for (opener, position) in
            self.problem.openers().filter(|(opener, next)| opener.is_empty() || game.is_mid_turn(next))
        {
            for (turn, end) in turns(game, opener, &position) {
                let least = judged[shown - 1].0;
                if best.is_some_and(|best| least >= best) {
                    return Ok(());
                }
                let value = self.value_of_root_turn(&end)?;
                if value > least && judged[..shown].iter().all(|(_, known)| known.position.key != end.key) {
                    let rank = judged.partition_point(|&(known, _)| known >= value);
                    judged.insert(rank, (value, Candidate::at_a_glance(self.context, turn, end)));
                }
            }
        }
        Ok(())
    }

    /// Sorts `candidates` by their exact values, and gives the best `shown` their lines. Returns whether
    /// every turn was looked at that could be better, or `None` if the table cannot say.
    pub fn settle(&mut self, candidates: &mut Vec<Candidate<G>>, shown: usize) -> Option<bool> {
        let value = |candidate: &Candidate<G>| {
            let value = self.oracle.probe(&candidate.position)?.a_turn_earlier();
            Some((if self.is_drawn_at_once(&candidate.position) { Exact::Draw } else { value }, candidate.clone()))
        };
        let mut judged = candidates.iter().map(value).collect::<Option<Vec<_>>>()?;
        judged.sort_by_key(|&(value, _)| Reverse(value));
        let is_complete = self.add_better_turns(&mut judged, shown).is_ok();
        let draws = judged.partition_point(|&(value, _)| value > Exact::Draw)
            ..judged.partition_point(|&(value, _)| value >= Exact::Draw);
        candidates.clear();
        for (rank, (value, mut candidate)) in judged.into_iter().enumerate() {
            self.score(&mut candidate, value, rank < shown);
            candidates.push(candidate);
        }
        if draws.start < shown {
            super::traps::sort(self.context, self.oracle, &mut candidates[draws]);
        }
        Some(is_complete)
    }
}
