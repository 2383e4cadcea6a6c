//! How often each position has stood in a game.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

/// Up to so many keys, a scan is quicker than the upkeep of a table.
const MAX_SCANNED: usize = 512;

/// The keys of the positions at the start of each turn. No position comes back after a drop or a capture, so
/// only the keys since then are searched: by a scan, or in a table once they are many.
#[derive(Clone, Debug, Default)]
pub(crate) struct Occurrences {
    keys: Vec<u64>,
    /// The lowest bits of each key, which are quicker to scan.
    tags: Vec<u16>,
    /// Where the keys since the last drop or capture begin.
    quiet_start: usize,
    /// So many of the first keys are in `counts`.
    counted: usize,
    counts: Arc<HashMap<u64, u32>>,
}

impl Occurrences {
    #[inline]
    fn scan_start(&self) -> usize {
        self.quiet_start.max(self.counted)
    }

    /// For a position that can still come.
    #[inline]
    pub fn times(&self, key: u64) -> u32 {
        let start = self.scan_start();
        // Without an early exit, this becomes vector code.
        let has_tag = self.tags[start..].iter().fold(false, |found, &tag| found | (tag == key as u16));
        let scanned = if has_tag { self.keys[start..].iter().filter(|&&other| other == key).count() } else { 0 };
        scanned as u32 + self.counts.get(&key).copied().unwrap_or(0)
    }

    /// The keys of the positions that can come again.
    pub fn repeatable(&self) -> &[u64] {
        &self.keys[self.quiet_start..]
    }

    /// A copy that is good for [`times`](Self::times) alone, and costs no more in a long game.
    pub fn summary(&self) -> Self {
        let start = self.scan_start();
        let (keys, tags) = (self.keys[start..].to_vec(), self.tags[start..].to_vec());
        Self { keys, tags, quiet_start: 0, counted: 0, counts: self.counts.clone() }
    }

    pub(super) fn reserve(&mut self, turns: usize) {
        self.keys.reserve(turns);
        self.tags.reserve(turns);
    }

    /// Adds a position whose quiet count is `quiet`, and gives how often it has now stood.
    #[inline]
    pub(super) fn push(&mut self, key: u64, quiet: u32) -> u32 {
        self.quiet_start = self.keys.len().saturating_sub(quiet as usize);
        if self.keys.len() - self.scan_start() >= MAX_SCANNED {
            self.count_all();
        }
        let times = 1 + self.times(key);
        self.keys.push(key);
        self.tags.push(key as u16);
        times
    }

    #[cold]
    fn count_all(&mut self) {
        let counts = Arc::make_mut(&mut self.counts);
        self.keys[self.counted..].iter().for_each(|&key| *counts.entry(key).or_default() += 1);
        self.counted = self.keys.len();
    }

    /// Takes back `turns` positions, which leaves a quiet count of `quiet`.
    pub(super) fn take_back(&mut self, turns: usize, quiet: u32) {
        let length = self.keys.len() - turns;
        for &key in &self.keys[length.min(self.counted)..self.counted] {
            if let Entry::Occupied(mut count) = Arc::make_mut(&mut self.counts).entry(key) {
                *count.get_mut() -= 1;
                if *count.get() == 0 {
                    count.remove();
                }
            }
        }
        self.keys.truncate(length);
        self.tags.truncate(length);
        (self.counted, self.quiet_start) = (self.counted.min(length), length.saturating_sub(quiet as usize + 1));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_exact_through_long_quiet_runs_captures_and_undos() {
        let (mut rng, mut occurrences) = (fastrand::Rng::with_seed(1), Occurrences::default());
        // Each key with its quiet count. Many share a tag, and none outlives a capture.
        let (mut line, mut most_counted) = (vec![(0, 0)], 0);
        occurrences.push(0, 0);
        for _ in 0..8000 {
            let (last, quiet) = line[line.len() - 1];
            let era = last >> 32;
            if rng.u32(..20) == 0 {
                let most = if rng.u32(..100) == 0 { 700 } else { 5 };
                let turns = rng.usize(..line.len().min(most));
                line.truncate(line.len() - turns);
                occurrences.take_back(turns, line[line.len() - 1].1);
            } else {
                let (era, quiet) = if rng.u32(..700) == 0 { (era + 1, 0) } else { (era, quiet + 1) };
                let key = era << 32 | rng.u64(..4) << 16 | rng.u64(..100);
                line.push((key, quiet));
                assert_eq!(occurrences.push(key, quiet), occurrences.times(key));
            }
            let key = line[line.len() - 1].0;
            let times = line.iter().filter(|&&(other, _)| other == key).count() as u32;
            assert_eq!((occurrences.times(key), occurrences.summary().times(key)), (times, times));
            assert!(occurrences.summary().keys.len() <= MAX_SCANNED);
            most_counted = most_counted.max(occurrences.counted);
        }
        assert!(most_counted > 2 * MAX_SCANNED);
    }
}
