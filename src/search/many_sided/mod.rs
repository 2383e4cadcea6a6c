//! The search for three or more sides: one iteration over the root's candidates.

mod branches;
pub(super) mod max_n;

use super::budget::Stopped;
use super::context::Context;
use super::root::Candidate;
use super::tactics::Tactics;
use super::value::{Depth, Value};
use crate::eval::{Shares, all_to, worth_of_share};
use crate::rules::Position;
use branches::{Branch, SETTLED};
use max_n::MaxN;

fn set_shares<G: Tactics>(context: &Context<'_, G>, candidate: &mut Candidate<G>, shares: Shares) {
    if !candidate.is_proven_win() {
        candidate.value = Value(worth_of_share(shares[context.side().index()], context.game().sides()));
        candidate.shares = Some(shares);
    }
}

/// Sorts `candidates`, and gives the best `shown` their lines.
pub(super) fn settle<G: Tactics>(
    context: &mut Context<'_, G>,
    root: &Position<G>,
    candidates: &mut [Candidate<G>],
    shown: usize,
    depth: Depth,
) -> Result<(), Stopped> {
    context.return_to_root();
    let mut branches = Vec::new();
    for candidate in candidates.iter() {
        context.count_node()?;
        let branch = Branch::new(context, candidate.turn.clone(), &candidate.position, true);
        branches.push(if candidate.is_proven_win() {
            Branch { shares: all_to(context.side()), depth: SETTLED, ..branch }
        } else {
            branch
        });
    }
    let searched = MaxN::new(context).deepen(root, &mut branches, depth - 1, shown);
    // An unfinished iteration is believed only when a turn that it has searched in full stands first.
    if searched.is_err() && (shown > 1 || branches[0].depth < depth - 1) {
        return searched;
    }
    for (rank, branch) in branches.iter().enumerate() {
        let place = candidates[rank..].iter().position(|candidate| candidate.position.key == branch.key).unwrap_or(0);
        candidates[rank..=rank + place].rotate_right(1);
        set_shares(context, &mut candidates[rank], branch.shares);
    }
    searched?;
    for (candidate, branch) in candidates[..shown].iter_mut().zip(branches) {
        candidate.sequel = MaxN::new(context).expected_line(candidate.position, branch.depth);
    }
    Ok(())
}

/// Whether `candidate` is worth more than `least` at `depth`.
pub(super) fn scout<G: Tactics>(
    context: &mut Context<'_, G>,
    candidate: &mut Candidate<G>,
    depth: Depth,
    least: Value,
) -> Result<bool, Stopped> {
    context.return_to_root();
    context.count_node()?;
    let branch = Branch::new(context, candidate.turn.clone(), &candidate.position, true);
    let shares = if branch.depth < depth - 1 {
        MaxN::new(context).search(&candidate.position, depth - 1)?
    } else {
        branch.shares
    };
    set_shares(context, candidate, shares);
    Ok(candidate.value > least)
}
