//! The transposition table (TT). An entry is one atomic word, so threads share it without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::rules::{Move, Position};
use crate::search::hash::HashBlock;
use crate::search::heuristics::Heuristics;
use crate::search::request::SearchRequest;
use crate::search::value::{Depth, Value};

type Bucket = [AtomicU64; 4];

/// The ages that the searches since the last clearing go round. An entry has room for twice as many.
const AGES: u64 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    Lower = 1,
    Upper = 2,
    Exact = 3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    /// May belong to another position with a like key: check it before playing it.
    pub best: Move,
    pub value: Value,
    pub depth: Depth,
    pub bound: Bound,
}

/// From the lowest bit: 16 of the key, 16 of move, 16 of value, 8 of depth, 2 of bound, 6 of age.
#[derive(Clone, Copy)]
struct Packed(u64);

impl Packed {
    fn new(key: u64, entry: Entry, age: u64) -> Self {
        let (best, value, depth) =
            (u64::from(entry.best.0), u64::from(entry.value.0 as u16), u64::from(entry.depth as u8));
        Self(key & 0xffff | best << 16 | value << 32 | depth << 48 | (entry.bound as u64) << 56 | age << 58)
    }

    fn is_for(self, key: u64) -> bool {
        self.0 as u16 == key as u16
    }

    fn age(self) -> u64 {
        self.0 >> 58
    }

    fn entry(self) -> Entry {
        Entry {
            best: Move((self.0 >> 16) as u16),
            value: Value(((self.0 >> 32) as i16).into()),
            depth: ((self.0 >> 48) as i8).into(),
            bound: match self.0 >> 56 & 3 {
                1 => Bound::Lower,
                2 => Bound::Upper,
                _ => Bound::Exact,
            },
        }
    }
}

/// The key under which a position is stored. Its value depends on the evaluation noise.
#[inline]
pub(super) fn tt_key<G: Heuristics>(request: &SearchRequest<G>, position: &Position<G>) -> u64 {
    position.key ^ request.skill.noise.salt
}

/// Counts the searches, whose entries are told apart by their age.
#[derive(Default)]
pub(in crate::search) struct Generations {
    /// The searches since the table was cleared.
    searches: u64,
    /// An entry of this age or lower is from before that, and counts as empty.
    cleared_age: u64,
}

impl Generations {
    /// After a few searches this only outdates their entries, so that a run of short searches does
    /// not spend its time wiping.
    pub fn clear(&mut self, hash: &mut HashBlock) {
        self.cleared_age += std::mem::take(&mut self.searches).min(AGES);
        if self.cleared_age >= AGES {
            self.cleared_age = 0;
            hash.wipe();
        }
    }

    pub fn next_search<'h>(&mut self, hash: &'h mut HashBlock) -> TranspositionTable<'h> {
        let age = self.cleared_age + 1 + self.searches % AGES;
        self.searches += 1;
        TranspositionTable {
            buckets: hash.for_table().as_flattened().as_chunks().0,
            age,
            cleared_age: self.cleared_age,
        }
    }
}

/// The table as one search sees it.
#[derive(Clone, Copy)]
pub(in crate::search) struct TranspositionTable<'h> {
    buckets: &'h [Bucket],
    age: u64,
    cleared_age: u64,
}

impl TranspositionTable<'_> {
    /// The replacement scheme: deep and recent entries are kept. An empty one has no priority at all.
    #[inline]
    fn priority(&self, old: Packed) -> Option<Depth> {
        let searches_ago = (self.age.wrapping_sub(old.age()) % AGES) as Depth;
        (old.age() > self.cleared_age).then(|| old.entry().depth - 4 * searches_ago)
    }

    #[inline]
    fn index(&self, key: u64) -> usize {
        ((u128::from(key) * self.buckets.len() as u128) >> 64) as usize
    }

    #[inline]
    fn bucket(&self, key: u64) -> &Bucket {
        &self.buckets[self.index(key)]
    }

    /// Starts to fetch the bucket, so that a probe a little later need not wait for memory.
    #[inline]
    pub(super) fn prefetch(&self, key: u64) {
        prefetch_index::prefetch_index(self.buckets, self.index(key));
    }

    #[inline]
    pub(super) fn probe(&self, key: u64) -> Option<Entry> {
        self.bucket(key)
            .iter()
            .map(|slot| Packed(slot.load(Relaxed)))
            .find(|packed| packed.is_for(key) && packed.age() > self.cleared_age)
            .map(Packed::entry)
    }

    #[inline]
    pub(super) fn store(&self, key: u64, mut entry: Entry) {
        let (bucket, age) = (self.bucket(key), self.age);
        let (mut victim, mut lowest_priority) = (&bucket[0], Some(Depth::MAX));
        for slot in bucket {
            let old = Packed(slot.load(Relaxed));
            let priority = self.priority(old);
            if old.is_for(key) && priority.is_some() {
                if old.age() == age && entry.bound != Bound::Exact && old.entry().depth > entry.depth + 3 {
                    return;
                }
                if entry.best == Move::NONE {
                    entry.best = old.entry().best;
                }
                victim = slot;
                break;
            }
            if priority < lowest_priority {
                (victim, lowest_priority) = (slot, priority);
            }
        }
        victim.store(Packed::new(key, entry, age).0, Relaxed);
    }

    /// The thousandths that this search has filled, from a sample.
    pub(super) fn hashfull(&self) -> u32 {
        let sample = self.buckets.as_flattened().iter().take(1000);
        sample.filter(|slot| Packed(slot.load(Relaxed)).age() == self.age).count() as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_comes_back_whole_until_the_table_is_cleared() {
        let (mut hash, mut generations) = (HashBlock::new(1).unwrap(), Generations::default());
        for (key, searches) in (1..200).zip([1, 1, 1, 5, 40].into_iter().cycle()) {
            (1..searches).for_each(|_| _ = generations.next_search(&mut hash));
            let table = generations.next_search(&mut hash);
            assert!((0..key).all(|earlier| table.probe(earlier).is_none()));
            let entry = Entry { best: Move::PASS, value: -Value::win_in(3), depth: -1, bound: Bound::Upper };
            table.store(key, entry);
            assert_eq!((table.probe(key), table.hashfull()), (Some(entry), 1));
            generations.clear(&mut hash);
        }
    }
}
