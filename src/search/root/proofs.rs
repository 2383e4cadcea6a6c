//! Has the prover confirm the ends that a search has seen.

use std::ops::RangeInclusive;

use super::{Candidate, insert};
use crate::search::budget::Stopped;
use crate::search::context::Context;
use crate::search::problem::Problem;
use crate::search::prover::{Claim, Prover};
use crate::search::tactics::Tactics;
use crate::search::value::{Depth, Value};

/// A proof may cost this many nodes more than the search has so far.
pub(in crate::search) const ALLOWANCE: u64 = 300_000;
/// A worth at which the search among many sides has probably seen the end.
const NEARLY_CERTAIN: i32 = 700;
/// Such a suspicion is worth this many nodes, and one in so many of the search's.
const SUSPICION_ALLOWANCE: u64 = 500;
const SUSPICION_SHARE: u64 = 8;

/// What a value from a search of `depth` claims, and within how many turns of the root's side.
fn claim_of<G: Tactics>(problem: &Problem<G>, value: Value, depth: Depth) -> Option<(Claim, u32)> {
    let (game, root) = (problem.game(), problem.root());
    let is_suspected = game.sides() > 2 && value.0.abs() >= NEARLY_CERTAIN;
    let turns_to_end = value.turns_to_end().or(is_suspected.then_some(depth + 1))?;
    let positions = std::iter::successors(Some(*root), |position| Some(game.skip_turn(position)));
    let own_turns =
        positions.take(turns_to_end as usize).filter(|turn| game.side_to_move(turn) == game.side_to_move(root));
    Some((if value > Value::DRAW { Claim::Win } else { Claim::Loss }, own_turns.count() as u32))
}

/// Proves what it can of the `shown` candidates. `all_lose` gets the mate score once every turn is
/// proved to lose.
pub(in crate::search) fn prove<G: Tactics>(
    context: &mut Context<'_, G>,
    problem: &Problem<G>,
    shown: &mut [Candidate<G>],
    depth: Depth,
    all_lose: &mut Option<i32>,
) -> Result<(), Stopped> {
    let (nodes, lines) = (context.budget().nodes(), shown.len() as u64);
    for (rank, candidate) in shown.iter_mut().enumerate() {
        let Some((claim, most)) = claim_of(problem, candidate.value, depth) else { continue };
        // A suspicion is tried at every length, and with less effort.
        let (fewest, allowance) = if candidate.value.is_decisive() {
            (most, ALLOWANCE + nodes)
        } else {
            (1, SUSPICION_ALLOWANCE + nodes / SUSPICION_SHARE)
        };
        let mut prover = Prover::new(context, claim, allowance / lines);
        for turns in fewest..=most {
            let mate = if claim == Claim::Win { turns as i32 } else { -(turns as i32) };
            if candidate.proof.as_ref().is_none_or(|proof| proof.mate.unsigned_abs() > turns) {
                let Some(line) = prover.proof(&candidate.turn, &candidate.position, turns)? else { continue };
                candidate.set_proof(mate, &line);
            }
            if claim == Claim::Win || rank > 0 || all_lose.is_some_and(|known| known >= mate) {
                break;
            }
            let loses = |all, (opener, position)| Ok(all && prover.proof(opener, &position, turns)?.is_some());
            if problem.openers().try_fold(true, loses)? {
                *all_lose = Some(mate);
                break;
            }
        }
    }
    Ok(())
}

/// Tries every turn, also those that are no candidates, for the shortest win within `turns` that
/// `allowance` nodes can prove and that is shorter than any known.
pub(in crate::search) fn find_mate<G: Tactics>(
    context: &mut Context<'_, G>,
    problem: &Problem<G>,
    candidates: &mut Vec<Candidate<G>>,
    turns: RangeInclusive<u32>,
    allowance: u64,
) -> Result<(), Stopped> {
    let best = &candidates[0];
    let known = best.proof.as_ref().and_then(|proof| u32::try_from(proof.mate).ok()).unwrap_or(u32::MAX);
    let mut prover = Prover::new(context, Claim::Win, allowance);
    for turns in turns.take_while(|&turns| turns < known) {
        let openers = [(&best.turn, best.position)].into_iter().chain(problem.openers());
        let found =
            openers.map(|(opener, position)| prover.proof(opener, &position, turns)).find_map(Result::transpose);
        if let Some(line) = found.transpose()? {
            let position = problem.game().play_all(problem.root(), &line[0]);
            let mut win = Candidate::at_a_glance(context, line[0].clone(), position);
            win.set_proof(turns as i32, &line);
            insert(candidates, 0, win);
            break;
        }
    }
    Ok(())
}
