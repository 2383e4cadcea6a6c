//! A table of exact values, as one search uses it.

use std::sync::atomic::{AtomicU64, Ordering};

use super::tactics::Tactics;
use super::value::MAX_DEPTH;
use crate::eval::exact::Value as Exact;
use crate::rules::{DrawRules, History, Position, Side};

/// Where more turns than these can come again, every win is taken to be in doubt and is checked.
const RECENT_TURNS: usize = 1000;

/// The value of a position at the start of a turn, with the draw rules left out.
type LookUp<G> = Box<dyn Fn(&Position<G>) -> Option<Exact> + Send + Sync>;

pub(crate) struct Oracle<G: Tactics> {
    look_up: LookUp<G>,
    hits: AtomicU64,
    draws: DrawRules,
    longest_win: u32,
    /// For each side, the shortest of its wins among the positions that draw if they stand once more.
    shortest_repeats: [u32; 2],
}

/// The side that wins, and in how many turns.
fn end_of<G: Tactics>(position: &Position<G>, value: Exact) -> Option<(usize, u32)> {
    Some((position.player.index() ^ usize::from(value < Exact::Draw), value.turns()?))
}

impl<G: Tactics> Oracle<G> {
    /// No win that `look_up` knows takes more turns than `longest_win`.
    pub fn new(look_up: LookUp<G>, longest_win: u32, history: &History<G>) -> Self {
        let (draws, mut shortest_repeats) = (history.game.definition().draws, [u32::MAX; 2]);
        let mut past = history.repeatable().take_while(|_| draws.repetitions != 0);
        for (position, _) in past.by_ref().take(RECENT_TURNS).filter(|&(_, times)| draws.is_repeated(times + 1)) {
            if let Some((winner, turns)) = look_up(&position).and_then(|value| end_of(&position, value)) {
                shortest_repeats[winner] = turns.min(shortest_repeats[winner]);
            }
        }
        if past.next().is_some() {
            shortest_repeats = [1; 2];
        }
        Self { look_up, hits: AtomicU64::new(0), draws, longest_win, shortest_repeats }
    }

    pub fn hits(&self) -> u64 {
        self.hits.load(Ordering::Relaxed)
    }

    #[inline]
    pub fn probe(&self, position: &Position<G>) -> Option<Exact> {
        (self.look_up)(position).inspect(|_| _ = self.hits.fetch_add(1, Ordering::Relaxed))
    }

    /// The only side that can win, if the table has one.
    pub fn possible_winner(&self, position: &Position<G>) -> Option<Side> {
        end_of(position, (self.look_up)(position)?).map(|(winner, _)| Side(winner as u8))
    }

    /// What the draw rules leave of the table's `value`, if that takes no search. They can only turn
    /// a win into a longer one, or into a draw.
    ///
    /// Every turn of the winner's brings the end nearer, so only a position of the game so far can
    /// come again, and only one that is nearer to that end.
    pub fn under_draw_rules(&self, game: &G, position: &Position<G>, value: Exact) -> Option<Exact> {
        let Some((winner, turns @ 1..)) = end_of(position, value) else { return Some(value) };
        if self.draws.is_too_quiet(position.quiet.saturating_add(turns - 1)) {
            (!game.can_reset_quiet_count(position)).then_some(Exact::Draw)
        } else {
            (turns < self.shortest_repeats[winner]).then_some(value)
        }
    }

    /// Whether a search from `position` can meet a win that the quiet limit cuts short.
    #[inline]
    pub fn depends_on_quiet_count(&self, position: &Position<G>) -> bool {
        self.draws.is_too_quiet(position.quiet.saturating_add(self.longest_win + MAX_DEPTH as u32))
    }
}
