//! The line from the root to the present node, for the draws that depend on it.

use crate::rules::{DrawRules, History, Occurrences, Position, Rules};

/// More past keys than this would leave the filter few bits clear.
const MOST_FILTERED: usize = 1024;

#[derive(Clone)]
pub(super) struct Path {
    rules: DrawRules,
    past: Occurrences,
    /// A bit for each past key's lowest bits, which spares nearly all lookups.
    past_filter: [u64; 64],
    /// The positions at the start of each turn after the root.
    keys: Vec<u64>,
}

impl Path {
    pub fn new<G: Rules>(history: &History<G>) -> Self {
        let rules = history.game.definition().draws;
        let (past, mut past_filter) = (history.occurrences().summary(), [0; 64]);
        match history.occurrences().repeatable() {
            _ if rules.repetitions == 0 => {}
            keys if keys.len() > MOST_FILTERED => past_filter.fill(u64::MAX),
            keys => keys.iter().for_each(|&key| past_filter[key as usize / 64 % 64] |= 1 << (key % 64)),
        }
        Self { rules, past, past_filter, keys: Vec::with_capacity(super::value::MAX_HEIGHT) }
    }

    pub fn reset(&mut self) {
        self.keys.clear();
    }

    #[inline]
    pub fn push(&mut self, key: u64) {
        self.keys.push(key);
    }

    #[inline]
    pub fn pop(&mut self) {
        self.keys.pop();
    }

    #[inline]
    fn times_in_game(&self, key: u64) -> u32 {
        if self.past_filter[key as usize / 64 % 64] >> (key % 64) & 1 == 0 {
            return 0;
        }
        self.past.times(key)
    }

    /// Whether `position`, at the start of the next turn, is drawn. With `early`, one return to
    /// a position of the line is enough: who chose it once will choose it again.
    #[inline]
    pub fn is_draw<G: Rules>(&self, position: &Position<G>, early: bool) -> bool {
        let times_in_line = self.keys.iter().filter(|&&key| key == position.key).count() as u32;
        let occurrences =
            if early && times_in_line > 0 { u32::MAX } else { 1 + times_in_line + self.times_in_game(position.key) };
        self.rules.draw(occurrences, position.quiet).is_some()
    }

    /// Whether the quiet limit can fall within `turns`, so that a stored value may not hold.
    #[inline]
    pub fn nears_quiet_limit<G: Rules>(&self, position: &Position<G>, turns: i32) -> bool {
        self.rules.is_too_quiet(position.quiet.saturating_add_signed(turns))
    }
}
