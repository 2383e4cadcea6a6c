//! The memory that the option `Hash` sets aside: one block, for the transposition table or for the tree of MCTS.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const LINE_WORDS: usize = 8;
const LINES_PER_MEBIBYTE: usize = (1 << 20) / size_of::<CacheLine>();

pub(super) type CacheLine = [AtomicU64; LINE_WORDS];

pub(crate) struct HashBlock {
    /// With room to begin at the start of a cache line.
    words: Box<[AtomicU64]>,
    /// Only so many of the first lines may be other than zero.
    used_lines: usize,
    holds_tree: bool,
}

impl HashBlock {
    /// The system hands out zeroed pages as they are first used, so an idle block costs nothing.
    pub fn new(mebibytes: usize) -> Option<Self> {
        let words = mebibytes.max(1).checked_mul(LINES_PER_MEBIBYTE * LINE_WORDS)?;
        bytemuck::try_zeroed_slice_box(words + LINE_WORDS - 1).ok().map(Self::of)
    }

    /// For a process that cannot have even the default size.
    pub fn smallest() -> Self {
        Self::of(bytemuck::zeroed_slice_box(LINES_PER_MEBIBYTE / 16 * LINE_WORDS + LINE_WORDS - 1))
    }

    fn of(words: Box<[AtomicU64]>) -> Self {
        Self { words, used_lines: 0, holds_tree: false }
    }

    pub(super) fn lines(&self) -> &[CacheLine] {
        let padding = self.words.as_ptr().align_offset(size_of::<CacheLine>()).min(LINE_WORDS - 1);
        self.words[padding..].as_chunks().0
    }

    /// Writes to every page of a new block, so that the system counts them as used. Before each part,
    /// `may_go_on` is asked about the MiB that are left. Returns whether it got to the end.
    pub fn claim(&mut self, may_go_on: impl Fn(usize) -> bool) -> bool {
        const PART_MEBIBYTES: usize = 64;
        const PAGE_LINES: usize = 4096 / size_of::<CacheLine>();
        let (lines, mebibytes) = (self.lines(), self.lines().len() / LINES_PER_MEBIBYTE);
        for (done, part) in (0..).step_by(PART_MEBIBYTES).zip(lines.chunks(PART_MEBIBYTES * LINES_PER_MEBIBYTE)) {
            if !may_go_on(mebibytes - done) {
                return false;
            }
            part.iter().step_by(PAGE_LINES).for_each(|line| line[0].store(0, Relaxed));
        }
        true
    }

    pub(super) fn wipe(&mut self) {
        self.lines()[..self.used_lines].as_flattened().iter().for_each(|word| word.store(0, Relaxed));
        (self.used_lines, self.holds_tree) = (0, false);
    }

    /// The block for a transposition table: with the entries of earlier searches, and with nothing of a tree.
    pub(super) fn for_table(&mut self) -> &[CacheLine] {
        if self.holds_tree {
            self.wipe();
        }
        self.used_lines = self.lines().len();
        self.lines()
    }

    /// Notes that a tree has been written to the first `lines`.
    pub(super) fn note_tree(&mut self, lines: usize) {
        (self.used_lines, self.holds_tree) = (self.used_lines.max(lines), true);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_claim_ends_when_the_rest_is_no_longer_free() {
        let mut hash = HashBlock::new(65).unwrap();
        assert!(hash.claim(|left| [65, 1].contains(&left)) && !hash.claim(|left| left != 1));
    }

    #[test]
    fn memory_that_cannot_be_had_is_refused() {
        assert!(HashBlock::new(usize::MAX).is_none() && std::hint::black_box(HashBlock::new(1 << 30)).is_none());
    }
}
