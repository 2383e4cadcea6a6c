//! A table of exact values, as one search uses it.

use std::sync::atomic::{AtomicU64, Ordering};

use super::tactics::Tactics;
use crate::rules::{History, Position};
use crate::tables::{Table, Value as Exact};

/// Whether a win or a loss, for which the draw rules were left out, holds under them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Certainty {
    Sure,
    /// The loser can hold out until the quiet limit.
    TooLate,
    Doubtful,
}

pub(super) struct Oracle {
    table: Table,
    hits: AtomicU64,
    /// For each side, the shortest of its wins among the positions that draw if they stand once more.
    shortest_repeats: [u32; 2],
}

/// The side that wins, and in how many turns.
fn end_of<G: Tactics>(position: &Position<G>, value: Exact) -> Option<(usize, u32)> {
    Some((position.player.index() ^ usize::from(value < Exact::Draw), value.turns()?))
}

impl Oracle {
    pub fn new<G: Tactics>(table: Table, history: &History<G>) -> Self {
        let (draws, mut shortest_repeats) = (history.game.definition().draws, [u32::MAX; 2]);
        for (position, _) in history.repeatable().filter(|&(_, times)| draws.is_repeated(times + 1)) {
            if let Some((winner, turns)) = G::exact(&table, position).and_then(|value| end_of(position, value)) {
                shortest_repeats[winner] = turns.min(shortest_repeats[winner]);
            }
        }
        Self { table, hits: AtomicU64::new(0), shortest_repeats }
    }

    pub fn hits(&self) -> u64 {
        self.hits.load(Ordering::Relaxed)
    }

    /// Of a position at the start of a turn.
    #[inline]
    pub fn probe<G: Tactics>(&self, position: &Position<G>) -> Option<Exact> {
        G::exact(&self.table, position).inspect(|_| _ = self.hits.fetch_add(1, Ordering::Relaxed))
    }

    /// Every turn of the winner's brings the end nearer, so only a position of the game so far can
    /// come again, and only one that is nearer to that end.
    pub fn certainty<G: Tactics>(&self, game: &G, position: &Position<G>, value: Exact) -> Certainty {
        let Some((winner, turns @ 1..)) = end_of(position, value) else { return Certainty::Sure };
        match game.definition().draws.is_too_quiet(position.quiet.saturating_add(turns - 1)) {
            true if game.can_end_quiet(position) => Certainty::Doubtful,
            true => Certainty::TooLate,
            false if self.shortest_repeats[winner] <= turns => Certainty::Doubtful,
            false => Certainty::Sure,
        }
    }
}
