//! The first candidates: every first action, and the likeliest endings of each jump.

use std::collections::HashSet;

use super::{Candidate, sort_best_first};
use crate::rules::{MoveLine, Position, successors};
use crate::search::context::Context;
use crate::search::problem::Problem;
use crate::search::tactics::Tactics;

/// Of the half-done relocations of one jump, this many are carried a step further: as a rule, and
/// among many sides with more teams than these.
const BEAM_WIDTHS: [usize; 2] = [10, 6];
const FEW_TEAMS: usize = 3;
/// As many for `MultiPV`.
const WIDEST_BEAM: usize = 64;
/// Of the endings of one jump, this many are candidates from the start. Among many sides each one costs the others depth.
const ENDINGS_KEPT: [usize; 2] = [60, 24];

/// A beam search through the relocations that can follow `start`.
fn endings<G: Tactics>(
    context: &mut Context<'_, G>,
    start: (MoveLine, Position<G>),
    at_least: usize,
    seen: &mut HashSet<u64>,
) -> Vec<Candidate<G>> {
    let (width, kept) = if context.prunes() {
        let kind = usize::from(context.is_many_sided() && context.game().definition().seats_in_use.len() > FEW_TEAMS);
        (BEAM_WIDTHS[kind].max(at_least.min(WIDEST_BEAM)), ENDINGS_KEPT[kind].max(at_least))
    } else {
        (usize::MAX, usize::MAX)
    };
    let (game, mut endings, mut reached, mut level) = (context.game(), Vec::new(), HashSet::new(), vec![start]);
    while !level.is_empty() {
        let mut open = Vec::new();
        for (turn, position) in level {
            if !seen.contains(&position.key) && reached.insert(position.key) {
                let list = if game.is_mid_turn(&position) { &mut open } else { &mut endings };
                list.push(Candidate::at_a_glance(context, turn, position));
            }
        }
        sort_best_first(&mut open);
        level = open.iter().take(width).flat_map(|half| successors(game, half.turn.clone(), half.position)).collect();
    }
    sort_best_first(&mut endings);
    endings.truncate(kept);
    seen.extend(endings.iter().map(|candidate| candidate.position.key));
    endings
}

/// Best first by a glance, and no two to the same position. A jump has `at_least` endings among
/// them if it has so many. It takes no nodes, so there is an answer under any limit.
pub(in crate::search) fn candidates<G: Tactics>(
    context: &mut Context<'_, G>,
    problem: &Problem<G>,
    at_least: usize,
) -> Vec<Candidate<G>> {
    let (game, mut candidates, mut seen) = (problem.game(), Vec::new(), HashSet::new());
    let mut starts = Vec::new();
    for (opener, position) in problem.openers() {
        let is_whole = !opener.is_empty() && !game.is_mid_turn(&position);
        // A win comes first, so that no other way to its position can crowd it out.
        if let Some(win) = (!is_whole).then(|| game.winning_turn(&position)).flatten() {
            let (turn, end) = (opener.iter().chain(&win).copied().collect(), game.play_all(&position, &win));
            candidates.extend(seen.insert(end.key).then(|| Candidate::at_a_glance(context, turn, end)));
        }
        if opener.is_empty() && !game.is_mid_turn(&position) {
            starts.extend(successors(game, opener.clone(), position));
        } else {
            starts.push((opener.clone(), position));
        }
    }
    for (turn, position) in starts {
        if game.is_mid_turn(&position) {
            candidates.extend(endings(context, (turn, position), at_least, &mut seen));
        } else if seen.insert(position.key) {
            candidates.push(Candidate::at_a_glance(context, turn, position));
        }
    }
    sort_best_first(&mut candidates);
    candidates
}
