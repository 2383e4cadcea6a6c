//! Without pruning, both searches give the values of plain ones.

use super::{afresh, endings, has_short_jumps, model, sample, search};
use crate::eval::{Evaluator, Shares, worth_of_share};
use crate::rules::testing::VARIANTS;
use crate::rules::{GameState, History, Side, with_history};
use crate::search::many_sided::max_n::{FADING, MOST_SLACKS, OWN_SLACK, RIVAL_SLACK};
use crate::search::problem::Pruning;
use crate::search::two_sided::alpha_beta::EXACT_CAPTURES;
use crate::search::value::Value;
use crate::search::{Limits, Score, Tactics};

/// The value for `side`. `None` once it has visited `allowance` positions.
fn minimax<G: Tactics>(history: &History<G>, side: Side, depth: i32, turns: i32, allowance: &mut u32) -> Option<Value> {
    *allowance = allowance.checked_sub(1)?;
    let (game, position) = (&history.game, &history.position);
    if let Some(outcome) = history.outcome() {
        return Some(
            outcome.winner.map_or(Value::DRAW, |winner| Value::win_after(turns).negated_unless(winner == side)),
        );
    }
    let is_ours = game.side_to_move(position) == side;
    if depth <= 0 && game.winning_turn(position).is_some() {
        return Some(Value::win_after(turns + 1).negated_unless(is_ours));
    }
    let mut values =
        Vec::from_iter((depth <= 0).then(|| Value(Evaluator::new(game, &model(game)).worth(position, side))));
    if depth > 0 || G::HAS_CAPTURES && depth > -EXACT_CAPTURES {
        if !has_short_jumps(history, 3) {
            return None;
        }
        for next in endings(history).iter().filter(|next| depth > 0 || next.position.quiet == 0) {
            values.push(minimax(next, side, depth - 1, turns + 1, allowance)?);
        }
    }
    if is_ours { values.into_iter().max() } else { values.into_iter().min() }
}

#[test]
fn without_pruning_the_value_is_that_of_minimax() {
    let mut compared = [0; 4];
    for state in VARIANTS.iter().map(GameState::new).chain(sample(1, 37)) {
        with_history!(&state.history, history => {
            let (history, side) = (afresh(history), state.side());
            // With one legal turn there is nothing to search for.
            for depth in (1..=3).filter(|_| state.legal_actions().len() > 1 && state.variant().sides() == 2) {
                let Some(expected) = minimax(&history, side, depth, 0, &mut 30_000) else { break };
                let found = search(&history, Limits::with_depth(depth as u32), Pruning::Off).score;
                match found {
                    Score::Cp(cp) => assert_eq!(Value(cp), expected, "depth {depth} in {}", state.fen()),
                    Score::Mate(mate) => assert!(expected.is_decisive() && (mate > 0) == (expected > Value::DRAW)),
                }
                compared[depth as usize] += 1;
            }
        });
    }
    assert!(compared[1] > 30 && compared[2] > 15 && compared[3] > 2, "{compared:?}");
}

/// Every side's share when each mover prefers its own, as the search models that.
fn max_n<G: Tactics>(history: &History<G>, side: Side, depth: i32, allowance: &mut u32) -> Option<Shares> {
    *allowance = allowance.checked_sub(1)?;
    let (game, mover) = (&history.game, history.game.side_to_move(&history.position));
    let winner =
        history.outcome().map(|outcome| outcome.winner).or(game.winning_turn(&history.position).map(|_| Some(mover)));
    if let Some(winner) = winner {
        return Some(std::array::from_fn(|side| {
            winner.map_or(1.0 / game.sides() as f32, |winner| f32::from(winner.index() == side))
        }));
    }
    if depth == 0 {
        return Some(Evaluator::new(game, &model(game)).shares(&history.position, side));
    }
    // A first action counts once, as its best ending.
    let mut choices = Vec::new();
    for first in has_short_jumps(history, 2).then(|| game.legal_moves(&history.position))? {
        let mut begun = history.clone();
        begun.push(first);
        let ends = if begun.is_mid_turn() { endings(&begun) } else { vec![begun] };
        let ends: Option<Vec<Shares>> = ends.iter().map(|next| max_n(next, side, depth - 1, allowance)).collect();
        choices.push(ends?.into_iter().max_by(|a, b| a[mover.index()].total_cmp(&b[mover.index()]))?);
    }
    let best = choices.iter().map(|shares| shares[mover.index()]).fold(0.0, f32::max);
    let gap = |shares: &Shares| (best - shares[mover.index()]) / if mover == side { OWN_SLACK } else { RIVAL_SLACK };
    let weight = |shares: &Shares| if gap(shares) < MOST_SLACKS { (-gap(shares)).exp() } else { 0.0 };
    let total: f32 = choices.iter().map(weight).sum();
    let mean = |side: usize| choices.iter().map(|shares| weight(shares) * shares[side]).sum::<f32>() / total;
    Some(std::array::from_fn(|side| (1.0 - FADING) * mean(side) + FADING / game.sides() as f32))
}

#[test]
fn without_pruning_the_value_among_many_sides_is_that_of_plain_max_n() {
    let mut compared = [0; 4];
    let states = VARIANTS.iter().map(GameState::new).chain(sample(1, 37));
    for state in states.filter(|state| state.variant().sides() > 2 && state.legal_actions().len() > 1) {
        with_history!(&state.history, history => {
            let (history, side) = (afresh(history), state.side());
            for depth in (1..=3).filter(|_| has_short_jumps(&history, 2)) {
                let mut allowance = 20_000;
                let shares = endings(&history).into_iter().map(|next| Some(max_n(&next, side, depth - 1, &mut allowance)?[side.index()]));
                let Some(shares) = shares.collect::<Option<Vec<f32>>>() else { break };
                let expected = worth_of_share(shares.into_iter().fold(0.0, f32::max), state.variant().sides());
                if let Score::Cp(found) = search(&history, Limits::with_depth(depth as u32), Pruning::Off).score {
                    assert!((found - expected).abs() <= 1, "{found}, not {expected}, at depth {depth} in {}", state.fen());
                    compared[depth as usize] += 1;
                }
            }
        });
    }
    assert!(compared[1] > 15 && compared[2] > 8 && compared[3] > 3, "{compared:?}");
}
