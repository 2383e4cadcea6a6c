//! The search for two sides: one iteration over the root's candidates.

mod alpha_beta;
mod margins;
mod moves;
pub(super) mod quiescence;
mod relocations;

use super::budget::Stopped;
use super::context::Context;
use super::root::Candidate;
use super::tactics::Tactics;
use super::value::{Depth, Value, Window};
use crate::rules::Move;
use alpha_beta::{AlphaBeta, Node};
use margins::{ASPIRATION_DEPTH, ASPIRATION_MARGIN, LEAST_ROOT_DEPTH, late_move_reduction};

/// Brings the best of `candidates` to the front, with its value. It looks near the last value
/// first, and further afield only if the value is not there.
pub(super) fn settle_rank<G: Tactics>(
    context: &mut Context<'_, G>,
    candidates: &mut [Candidate<G>],
    depth: Depth,
) -> Result<(), Stopped> {
    let guess = candidates[0].value;
    if candidates[0].is_proven_win() {
        return Ok(());
    }
    let mut margin = ASPIRATION_MARGIN;
    let aspires = context.prunes() && depth >= ASPIRATION_DEPTH && !guess.is_decisive();
    let mut window = if aspires { Window { alpha: guess - margin, beta: guess + margin } } else { Window::FULL };
    loop {
        let value = search_candidates(context, candidates, depth, window)?;
        margin *= 2;
        if value <= window.alpha {
            window.alpha = (value - margin).max(Window::FULL.alpha);
        } else if value >= window.beta {
            window.beta = (value + margin).min(Window::FULL.beta);
        } else {
            return Ok(());
        }
    }
}

fn search_candidates<G: Tactics>(
    context: &mut Context<'_, G>,
    candidates: &mut [Candidate<G>],
    depth: Depth,
    mut window: Window,
) -> Result<Value, Stopped> {
    let prunes = context.prunes();
    let mut search = AlphaBeta::new(context);
    let (node, mut best) = (Node::root(depth), -Value::INFINITE);
    for place in 0..candidates.len() {
        let candidate = &mut candidates[place];
        let last = candidate.turn.last().copied().unwrap_or(Move::NONE);
        let value = if place == 0 {
            search.value_after(true, last, &candidate.position, node, window)?
        } else {
            let reduction = if prunes {
                (late_move_reduction(&G::SELECTIVITY, depth, place as i32) - 1).min(depth - LEAST_ROOT_DEPTH)
            } else {
                0
            };
            search.value_of_later_move(true, (last, &candidate.position), node, window, reduction)?
        };
        best = best.max(value);
        if value > window.alpha {
            window.alpha = value;
            candidate.value = value;
            candidate.sequel.clear();
            candidate.sequel.extend(search.sequel());
            candidates[..=place].rotate_right(1);
            if value >= window.beta {
                break;
            }
        }
    }
    Ok(best)
}

/// Whether `candidate` is worth more than `least` at `depth`.
pub(super) fn scout<G: Tactics>(
    context: &mut Context<'_, G>,
    candidate: &mut Candidate<G>,
    depth: Depth,
    least: Value,
) -> Result<bool, Stopped> {
    let (mut search, last) = (AlphaBeta::without_lines(context), candidate.turn.last().copied().unwrap_or(Move::NONE));
    candidate.value = search.value_after(true, last, &candidate.position, Node::root(depth), Window::above(least))?;
    Ok(candidate.value > least)
}
