//! Counts sequences of actions, to check and to time move generation.

use std::sync::atomic::{AtomicBool, Ordering};

use fearless_simd::Level;

use super::{Action, Position, Rules};
use crate::host;
use crate::vector::with_vectors;

struct Counter<'a, G> {
    game: &'a G,
    level: Level,
    stop: &'a AtomicBool,
}

impl<G: Rules> Counter<'_, G> {
    fn is_stopped(&self) -> bool {
        host::listen();
        self.stop.load(Ordering::Relaxed)
    }

    fn leaves(&self, position: &Position<G>, depth: u32) -> Option<u128> {
        match depth {
            0 => Some(1),
            1 => Some(self.game.count_moves(position).into()),
            2 => Some(with_vectors!(self.level, _ => self.leaves_two_deep(position)).into()),
            _ if self.is_stopped() => None,
            _ => {
                let moves = self.game.legal_moves(position);
                moves.iter().map(|&legal| self.leaves(&self.game.play_unchecked(position, legal), depth - 1)).sum()
            }
        }
    }

    /// Nearly all time is spent here, so this alone is compiled for each kind of processor.
    #[inline(always)]
    fn leaves_two_deep(&self, position: &Position<G>) -> u32 {
        let mut leaves = 0;
        self.game.for_each_move(
            position,
            #[inline(always)]
            |legal| leaves += self.game.count_moves(&self.game.play_unchecked(position, legal)),
        );
        leaves
    }
}

/// The number of sequences of `depth` actions, or `None` once `stop` is set. `report` gets the
/// share of each first action.
pub(crate) fn divide<G: Rules>(
    game: &G,
    position: &Position<G>,
    depth: u32,
    stop: &AtomicBool,
    mut report: impl FnMut(Action, u128),
) -> Option<u128> {
    let Some(rest) = depth.checked_sub(1) else { return Some(1) };
    let counter = Counter { game, level: Level::new(), stop };
    let shares = game.sorted_moves(position).into_iter().map(|legal| {
        let leaves = counter.leaves(&game.play_unchecked(position, legal), rest)?;
        report(game.action(legal), leaves);
        Some(leaves)
    });
    shares.sum()
}
