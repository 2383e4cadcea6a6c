//! Probes a tablebase for the positions that one game can come to.

use std::any::Any;
use std::sync::atomic::{AtomicU64, Ordering};

use super::{Table, Value};
use crate::rules::{DrawRules, History, Position, Rules, Side};

/// Where more turns than these can come again, every win is taken to be in doubt and is checked.
const RECENT_TURNS: usize = 1000;

pub(crate) struct Prober {
    table: Table,
    hits: AtomicU64,
    draws: DrawRules,
    longest_win: u32,
    /// For each side, the shortest of its wins among the positions that draw if they stand once more.
    shortest_repeats: [u32; 2],
}

/// The side that wins, and in how many turns.
fn end_of<G: Rules>(position: &Position<G>, value: Value) -> Option<(usize, u32)> {
    Some((position.player.index() ^ usize::from(value < Value::Draw), value.turns()?))
}

impl Prober {
    /// `table` must be for the rules of `history`.
    pub fn new<G: Rules>(table: Table, history: &History<G>) -> Self {
        let longest_win = table.tallies().iter().filter_map(|tally| tally.value.turns()).max().unwrap_or(0);
        let draws = history.game.definition().draws;
        let mut prober = Self { table, hits: AtomicU64::new(0), draws, longest_win, shortest_repeats: [u32::MAX; 2] };
        let mut past = history.repeatable().take_while(|_| draws.repetitions != 0);
        for (position, _) in past.by_ref().take(RECENT_TURNS).filter(|&(_, times)| draws.is_repeated(times + 1)) {
            if let Some((winner, turns)) = prober.look_up(&position).and_then(|value| end_of(&position, value)) {
                prober.shortest_repeats[winner] = turns.min(prober.shortest_repeats[winner]);
            }
        }
        if past.next().is_some() {
            prober.shortest_repeats = [1; 2];
        }
        prober
    }

    pub fn hits(&self) -> u64 {
        self.hits.load(Ordering::Relaxed)
    }

    fn look_up<G: Rules>(&self, position: &Position<G>) -> Option<Value> {
        self.table.probe((position as &dyn Any).downcast_ref()?)
    }

    /// The value of a position at the start of a turn, with the draw rules left out.
    pub fn probe<G: Rules>(&self, position: &Position<G>) -> Option<Value> {
        self.look_up(position).inspect(|_| _ = self.hits.fetch_add(1, Ordering::Relaxed))
    }

    /// The only side that can force a win, if the table has one.
    pub fn possible_winner<G: Rules>(&self, position: &Position<G>) -> Option<Side> {
        end_of(position, self.look_up(position)?).map(|(winner, _)| Side(winner as u8))
    }

    /// What the draw rules leave of the table's `value`, if that takes no search. They can only turn
    /// a win into a longer one, or into a draw.
    ///
    /// Every turn of the winner's brings the end nearer, so only a position of the game so far can
    /// come again, and only one that is nearer to that end.
    pub fn under_draw_rules<G: Rules>(&self, game: &G, position: &Position<G>, value: Value) -> Option<Value> {
        let Some((winner, turns @ 1..)) = end_of(position, value) else { return Some(value) };
        if self.draws.is_too_quiet(position.quiet.saturating_add(turns - 1)) {
            (!game.can_reset_quiet_count(position)).then_some(Value::Draw)
        } else {
            (turns < self.shortest_repeats[winner]).then_some(value)
        }
    }

    /// Whether a search of `depth` turns from `position` can meet a win that the quiet limit cuts short.
    #[inline]
    pub fn depends_on_quiet_count<G: Rules>(&self, position: &Position<G>, depth: u32) -> bool {
        self.draws.is_too_quiet(position.quiet.saturating_add(self.longest_win + depth))
    }
}
