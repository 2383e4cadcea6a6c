//! Rollouts: quick random rounds after a root move, where a side can win only if its rivals err.
//!
//! The tree can follow few of the ways that several rivals may take, and the evaluation knows only roughly which
//! threats outlast them. So each root move's shares are moved towards the mean of its rollouts.

use std::array::from_fn;
use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::aimless::after_aimless_turn;
use crate::eval::{Shares, shares_of_win};
use crate::rules::{Position, Side, mix};
use crate::search::heuristics::Heuristics;
use crate::search::limits::Options;
use crate::search::request::SearchRequest;
use crate::search::threads::ThreadData;
use crate::search::time::Stopped;

/// A root move gets so many with each playout, until it has them all. After that the tree has all the nodes.
const ROLLOUTS_PER_PLAYOUT: u32 = 32;
const MAX_ROLLOUTS: u32 = 4096;
/// The tree's shares count for so many rollouts, and for this part of those that were played.
const TREE_WEIGHT: f32 = 50.0;
const TREE_WEIGHT_PER_ROLLOUT: f32 = 0.25;
/// Rollouts have no plan, so they must not outvote what the tree is sure of. They move the searcher's share s by at
/// most this times s × (1 − s).
const MAX_SHIFT: f32 = 0.25;

#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    rollouts: u32,
    sums: Shares,
}

impl Tally {
    fn add_playout(&mut self, sums: &Shares) -> Self {
        self.rollouts += ROLLOUTS_PER_PLAYOUT;
        self.sums = from_fn(|side| self.sums[side] + sums[side]);
        *self
    }

    /// The `tree`'s shares of a root move of `side`, moved towards the mean of these rollouts.
    pub fn blend(&self, tree: &Shares, side: Side) -> Shares {
        let (rollouts, own) = (self.rollouts as f32, tree[side.index()]);
        let gaps: Shares = from_fn(|side| self.sums[side] / rollouts - tree[side]);
        let weight = rollouts / (rollouts + TREE_WEIGHT + TREE_WEIGHT_PER_ROLLOUT * rollouts);
        let weight = weight.min(MAX_SHIFT * own * (1.0 - own) / gaps[side.index()].abs());
        from_fn(|side| tree[side] + weight * gaps[side])
    }
}

/// Those of all threads, by the key that the root move leads to.
#[derive(Default)]
pub(super) struct Rollouts(Mutex<HashMap<u64, Tally>>);

/// The rivals play aimlessly from `position` until the searcher is to move, and there it is evaluated.
fn roll_out<G: Heuristics>(
    thread: &mut ThreadData<'_, G>,
    mut position: Position<G>,
    rng: &mut fastrand::Rng,
) -> Result<Shares, Stopped> {
    let (game, searcher) = (thread.game, thread.request.side);
    while game.side_to_move(&position) != searcher {
        position = after_aimless_turn(game, &position, rng, &mut thread.time)?;
        if let Some(winner) = game.winner(&position) {
            return Ok(shares_of_win(winner));
        }
    }
    let wins = game.winning_turn(&position).is_some();
    Ok(if wins { shares_of_win(searcher) } else { thread.evaluator.shares(&position, searcher) })
}

impl Rollouts {
    /// None unless the search is to win against rivals who err. Reviews and several lines want a deep tree instead.
    pub fn if_wanted<G: Heuristics>(request: &SearchRequest<G>) -> Option<Self> {
        let plays_to_win = request.options.skill_level >= Options::FULL_SKILL && request.options.multi_pv == 1;
        (request.game.mcts_params().rivals_err && request.sets_traps && request.prunes && plays_to_win)
            .then(Self::default)
    }

    fn tallies(&self) -> MutexGuard<'_, HashMap<u64, Tally>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Plays one playout's rollouts after the root move that leads to `position`, and returns all that it has had.
    /// Its `visits` choose the random numbers, so a search can be repeated.
    pub fn play<G: Heuristics>(
        &self,
        thread: &mut ThreadData<'_, G>,
        position: &Position<G>,
        visits: u32,
    ) -> Result<Tally, Stopped> {
        let mut tally = self.tallies().get(&position.key).copied().unwrap_or_default();
        let mut rng = fastrand::Rng::with_seed(mix(position.key ^ u64::from(visits)));
        if tally.rollouts < MAX_ROLLOUTS {
            let mut sums = Shares::default();
            for _ in 0..ROLLOUTS_PER_PLAYOUT {
                let shares = roll_out(thread, *position, &mut rng)?;
                sums = from_fn(|side| sums[side] + shares[side]);
            }
            // Other threads may have added theirs meanwhile.
            tally = self.tallies().entry(position.key).or_default().add_playout(&sums);
        }
        Ok(tally)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::even_shares;

    fn blended(tree: Shares, mean: Shares, rollouts: u32) -> Shares {
        Tally { rollouts, sums: mean.map(|share| share * rollouts as f32) }.blend(&tree, Side(0))
    }

    #[test]
    fn more_rollouts_count_for_more_but_never_outvote_the_tree() {
        let (even, hopeful) = (even_shares(4), [0.28, 0.24, 0.24, 0.24, 0.0, 0.0]);
        let [few, many] = [ROLLOUTS_PER_PLAYOUT, MAX_ROLLOUTS].map(|rollouts| blended(even, hopeful, rollouts));
        assert!([0.25, few[0], many[0], 0.28].is_sorted_by(|a, b| a < b), "{few:?} {many:?}");
        assert!((many.iter().sum::<f32>() - 1.0).abs() < 1e-5);
        assert!(blended(even, shares_of_win(Side(0)), MAX_ROLLOUTS)[0] < 0.3);
        for sure in [Side(0), Side(1)].map(shares_of_win) {
            assert_eq!([even, sure].map(|mean| blended(sure, mean, MAX_ROLLOUTS)), [sure; 2]);
        }
    }
}
