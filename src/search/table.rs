//! The transposition table. An entry is one atomic word, so threads share it without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::value::{Depth, Value};
use crate::eval::Shares;
use crate::rules::{Move, mix};

type Bucket = [AtomicU64; 4];

const AGES: u64 = 1 << 6;
/// Divisible by every number of sides, so that an even share comes back as it went in.
const SHARE_STEPS: f32 = 65_520.0;

fn share_depth(second_word: u64) -> Depth {
    ((second_word >> 24) as u8).into()
}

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
        self.0 as u16 == key as u16 && self.0 != 0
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

pub(crate) struct Table {
    buckets: Box<[Bucket]>,
    /// The searches since it was cleared.
    searches: u64,
}

impl Table {
    /// The system hands out zeroed pages as they are first used, so an idle table costs nothing.
    pub fn new(mebibytes: usize) -> Option<Self> {
        let buckets = mebibytes.checked_mul((1 << 20) / size_of::<Bucket>())?;
        Some(Self { buckets: bytemuck::try_zeroed_slice_box(buckets.max(1)).ok()?, searches: 0 })
    }

    /// One bucket, for a process that cannot have even the default size.
    pub fn smallest() -> Self {
        Self { buckets: Box::new([Bucket::default()]), searches: 0 }
    }

    pub fn clear(&mut self) {
        // Wiping a small table is quicker than having its pages handed out again.
        const LARGEST_TO_WIPE: usize = 64;
        if std::mem::take(&mut self.searches) == 0 {
            return;
        }
        let mebibytes = size_of_val(&*self.buckets) >> 20;
        match (mebibytes > LARGEST_TO_WIPE).then(|| Self::new(mebibytes)).flatten() {
            Some(fresh) => *self = fresh,
            None => self.buckets.fill_with(Bucket::default),
        }
    }

    pub(super) fn begin_search(&mut self) {
        self.searches += 1;
    }

    #[inline]
    fn place(&self, key: u64) -> usize {
        ((u128::from(key) * self.buckets.len() as u128) >> 64) as usize
    }

    #[inline]
    fn bucket(&self, key: u64) -> &Bucket {
        &self.buckets[self.place(key)]
    }

    /// Starts to fetch the bucket, so that a probe a little later need not wait for memory.
    #[inline]
    pub(super) fn prefetch(&self, key: u64) {
        prefetch_index::prefetch_index(&self.buckets, self.place(key));
    }

    #[inline]
    pub(super) fn probe(&self, key: u64) -> Option<Entry> {
        self.bucket(key)
            .iter()
            .map(|slot| Packed(slot.load(Relaxed)))
            .find(|packed| packed.is_for(key))
            .map(Packed::entry)
    }

    #[inline]
    pub(super) fn store(&self, key: u64, mut entry: Entry) {
        let (bucket, age) = (self.bucket(key), self.searches % AGES);
        let (mut victim, mut least_worth) = (&bucket[0], Depth::MAX);
        for slot in bucket {
            let old = Packed(slot.load(Relaxed));
            if old.is_for(key) {
                if old.age() == age && entry.bound != Bound::Exact && old.entry().depth > entry.depth + 3 {
                    return;
                }
                if entry.best == Move::NONE {
                    entry.best = old.entry().best;
                }
                victim = slot;
                break;
            }
            let searches_ago = (age.wrapping_sub(old.age()) % AGES) as Depth;
            let worth = if old.0 == 0 { Depth::MIN } else { old.entry().depth - 4 * searches_ago };
            if worth < least_worth {
                (victim, least_worth) = (slot, worth);
            }
        }
        victim.store(Packed::new(key, entry, age).0, Relaxed);
    }

    /// Max^n keeps six shares, a depth and 24 bits of key in two words. The key is mixed with the
    /// first word, so that two threads' halves do not pass for one entry.
    fn share_slots(&self, key: u64) -> impl Iterator<Item = (&[AtomicU64], Option<u64>, u64)> {
        self.bucket(key).chunks_exact(2).map(move |slot| {
            let (first, second) = (slot[0].load(Relaxed), slot[1].load(Relaxed));
            (slot, (second != 0 && (key ^ mix(first) ^ second) & 0xff_ffff == 0).then_some(first), second)
        })
    }

    #[inline]
    pub(super) fn probe_shares(&self, key: u64) -> Option<(Shares, Depth)> {
        let (first, second) = self.share_slots(key).find_map(|(_, first, second)| Some((first?, second)))?;
        let bits = u128::from(second >> 32) << 64 | u128::from(first);
        Some((std::array::from_fn(|side| f32::from((bits >> (16 * side)) as u16) / SHARE_STEPS), share_depth(second)))
    }

    /// It takes the place of its own position, else of the shallower entry.
    #[inline]
    pub(super) fn store_shares(&self, key: u64, shares: Shares, depth: Depth) {
        let bits =
            shares.iter().rev().fold(0, |bits, share| bits << 16 | u128::from((share * SHARE_STEPS).round() as u16));
        let first = bits as u64;
        let second = ((bits >> 64) as u64) << 32 | u64::from(depth as u8) << 24 | (key ^ mix(first)) & 0xff_ffff;
        if let Some((slot, ..)) = self.share_slots(key).min_by_key(|&(_, own, old)| (own.is_none(), share_depth(old))) {
            slot[0].store(first, Relaxed);
            slot[1].store(second, Relaxed);
        }
    }

    /// The thousandths that are filled, from a sample: by this search, if the entries have ages.
    pub(super) fn fullness(&self, has_ages: bool) -> u32 {
        let sample = self.buckets.as_flattened().iter().take(1000).map(|slot| Packed(slot.load(Relaxed)));
        sample.filter(|packed| packed.0 != 0 && (!has_ages || packed.age() == self.searches % AGES)).count() as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_comes_back_whole_until_the_table_is_cleared() {
        let mut table = Table::new(1).unwrap();
        table.begin_search();
        let entry = Entry { best: Move::PASS, value: -Value::win_after(3), depth: -1, bound: Bound::Upper };
        table.store(7, entry);
        assert_eq!((table.probe(7), table.probe(8), table.fullness(true)), (Some(entry), None, 1));
        table.clear();
        assert_eq!(table.probe(7), None);
    }

    #[test]
    fn memory_that_cannot_be_had_is_refused() {
        assert!(Table::new(usize::MAX).is_none() && std::hint::black_box(Table::new(1 << 30)).is_none());
    }
}
