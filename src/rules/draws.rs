//! The two kinds of draw, by repetition and by the quiet limit, and how a search detects them.

use super::{History, Occurrences, Position, Reason, Rules};

/// More past keys than this would leave the filter few bits clear.
const MAX_FILTERED_KEYS: usize = 1024;

/// When a game is drawn. 0 turns a rule off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct DrawRules {
    pub quiet_limit: u32,
    pub repetitions: u32,
}

impl DrawRules {
    /// Why a position at the start of a turn, which nobody has won, is drawn.
    #[inline]
    pub fn draw(self, occurrences: u32, quiet: u32) -> Option<Reason> {
        self.is_repeated(occurrences)
            .then_some(Reason::Repetition)
            .or(self.is_too_quiet(quiet).then_some(Reason::Quiet))
    }

    #[inline]
    pub fn is_too_quiet(self, quiet: u32) -> bool {
        self.quiet_limit != 0 && quiet >= self.quiet_limit
    }

    #[inline]
    pub fn is_repeated(self, occurrences: u32) -> bool {
        self.repetitions != 0 && occurrences >= self.repetitions
    }
}

/// The positions of a game so far, and a stack of those of the line that a search is in.
#[derive(Clone)]
pub(crate) struct DrawDetector {
    rules: DrawRules,
    past: Occurrences,
    /// A bit for each past key's lowest bits, which spares nearly all lookups.
    past_filter: [u64; 64],
    /// The keys at the start of each turn after the root.
    line: Vec<u64>,
}

impl DrawDetector {
    pub fn new<G: Rules>(history: &History<G>) -> Self {
        let rules = history.game.definition().draws;
        let (past, mut past_filter) = (history.occurrences().summary(), [0; 64]);
        match history.occurrences().repeatable() {
            _ if rules.repetitions == 0 => {}
            keys if keys.len() > MAX_FILTERED_KEYS => past_filter.fill(u64::MAX),
            keys => keys.iter().for_each(|&key| past_filter[key as usize / 64 % 64] |= 1 << (key % 64)),
        }
        Self { rules, past, past_filter, line: Vec::new() }
    }

    /// A search that was stopped leaves its line behind.
    pub fn return_to_root(&mut self) {
        self.line.clear();
    }

    #[inline]
    pub fn push(&mut self, key: u64) {
        self.line.push(key);
    }

    #[inline]
    pub fn pop(&mut self) {
        self.line.pop();
    }

    #[inline]
    fn times_in_line(&self, key: u64) -> u32 {
        self.line.iter().filter(|&&other| other == key).count() as u32
    }

    #[inline]
    fn times_in_game(&self, key: u64) -> u32 {
        if self.past_filter[key as usize / 64 % 64] >> (key % 64) & 1 == 0 {
            return 0;
        }
        self.past.times(key)
    }

    /// Whether the rules draw `position`, if the next turn starts there.
    #[inline]
    pub fn is_draw<G: Rules>(&self, position: &Position<G>) -> bool {
        let occurrences = 1 + self.times_in_line(position.key) + self.times_in_game(position.key);
        self.rules.draw(occurrences, position.quiet).is_some()
    }

    /// As [`Self::is_draw`], but twofold repetition within the line is enough: who chose it once will again.
    #[inline]
    pub fn is_likely_draw<G: Rules>(&self, position: &Position<G>) -> bool {
        let is_twofold = self.times_in_line(position.key) > 0;
        let occurrences = if is_twofold { u32::MAX } else { 1 + self.times_in_game(position.key) };
        self.rules.draw(occurrences, position.quiet).is_some()
    }

    /// Whether the quiet limit can fall within `turns`, so that a stored value may not hold.
    #[inline]
    pub fn nears_quiet_limit<G: Rules>(&self, position: &Position<G>, turns: i32) -> bool {
        self.rules.is_too_quiet(position.quiet.saturating_add_signed(turns))
    }
}
