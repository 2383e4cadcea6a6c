//! The transposition table. An entry is one atomic word, so threads share it without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::value::{Depth, Value};
use crate::rules::Move;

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

pub(crate) struct Transpositions {
    buckets: Box<[Bucket]>,
    /// The searches since it was cleared.
    searches: u64,
    /// An entry with a lower age is from before the last clearing, and counts as empty.
    first_age: u64,
    has_entries: bool,
    /// Whether the system has handed out its pages.
    is_resident: bool,
}

impl Transpositions {
    /// The system hands out zeroed pages as they are first used, so an idle table costs nothing.
    pub fn new(mebibytes: usize) -> Option<Self> {
        let buckets = mebibytes.checked_mul((1 << 20) / size_of::<Bucket>())?;
        bytemuck::try_zeroed_slice_box(buckets.max(1)).ok().map(Self::of)
    }

    /// One bucket, for a process that cannot have even the default size.
    pub fn smallest() -> Self {
        Self::of(Box::new([Bucket::default()]))
    }

    fn of(buckets: Box<[Bucket]>) -> Self {
        Self { buckets, searches: 0, first_age: 1, has_entries: false, is_resident: false }
    }

    /// After a few searches this only outdates their entries, so that a run of short searches does
    /// not spend its time wiping.
    pub fn clear(&mut self) {
        self.first_age += std::mem::take(&mut self.searches).min(AGES);
        if self.first_age > AGES {
            self.wipe();
        }
    }

    pub fn wipe(&mut self) {
        (self.searches, self.first_age) = (0, 1);
        if std::mem::take(&mut self.has_entries) {
            self.buckets.fill_with(Bucket::default);
        }
    }

    /// Writes to every page of a new table, so that the system counts them as used. Before each part,
    /// `may_go_on` is asked about the MiB that are left. Returns whether it got to the end.
    pub fn claim(&mut self, may_go_on: impl Fn(usize) -> bool) -> bool {
        const PART: usize = 64;
        const PAGE: usize = 4096 / size_of::<Bucket>();
        let mebibytes = self.bytes() >> 20;
        self.is_resident = true;
        for (done, part) in (0..).step_by(PART).zip(self.buckets.chunks((PART << 20) / size_of::<Bucket>())) {
            if !may_go_on(mebibytes - done) {
                return false;
            }
            part.iter().step_by(PAGE).for_each(|bucket| bucket[0].store(0, Relaxed));
        }
        true
    }

    pub(super) fn begin_search(&mut self) {
        (self.searches, self.has_entries, self.is_resident) = (self.searches + 1, true, true);
    }

    /// Gives its pages back to the system, for a search that needs the memory for a tree.
    pub(super) fn make_room(&mut self) {
        if let Some(fresh) = self.is_resident.then(|| Self::new(self.bytes() >> 20)).flatten() {
            *self = fresh;
        }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.buckets)
    }

    fn age(&self) -> u64 {
        self.first_age + self.searches.wrapping_sub(1) % AGES
    }

    /// How much an entry is worth keeping; nothing if it counts as empty.
    #[inline]
    fn worth(&self, old: Packed) -> Option<Depth> {
        let searches_ago = (self.age().wrapping_sub(old.age()) % AGES) as Depth;
        (old.age() >= self.first_age).then(|| old.entry().depth - 4 * searches_ago)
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
            .find(|packed| packed.is_for(key) && packed.age() >= self.first_age)
            .map(Packed::entry)
    }

    #[inline]
    pub(super) fn store(&self, key: u64, mut entry: Entry) {
        let (bucket, age) = (self.bucket(key), self.age());
        let (mut victim, mut least_worth) = (&bucket[0], Some(Depth::MAX));
        for slot in bucket {
            let old = Packed(slot.load(Relaxed));
            let worth = self.worth(old);
            if old.is_for(key) && worth.is_some() {
                if old.age() == age && entry.bound != Bound::Exact && old.entry().depth > entry.depth + 3 {
                    return;
                }
                if entry.best == Move::NONE {
                    entry.best = old.entry().best;
                }
                victim = slot;
                break;
            }
            if worth < least_worth {
                (victim, least_worth) = (slot, worth);
            }
        }
        victim.store(Packed::new(key, entry, age).0, Relaxed);
    }

    /// The thousandths that this search has filled, from a sample.
    pub(super) fn fullness(&self) -> u32 {
        let sample = self.buckets.as_flattened().iter().take(1000);
        sample.filter(|slot| Packed(slot.load(Relaxed)).age() == self.age()).count() as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_comes_back_whole_until_the_table_is_cleared() {
        let mut table = Transpositions::new(1).unwrap();
        for (key, searches) in (1..200).zip([1, 1, 1, 5, 40].into_iter().cycle()) {
            (0..searches).for_each(|_| table.begin_search());
            assert!((0..key).all(|earlier| table.probe(earlier).is_none()));
            let entry = Entry { best: Move::PASS, value: -Value::win_after(3), depth: -1, bound: Bound::Upper };
            table.store(key, entry);
            assert_eq!((table.probe(key), table.fullness()), (Some(entry), 1));
            table.clear();
        }
    }

    #[test]
    fn a_claim_ends_when_the_rest_is_no_longer_free() {
        let mut table = Transpositions::new(65).unwrap();
        assert!(table.claim(|left| [65, 1].contains(&left)) && !table.claim(|left| left != 1));
    }

    #[test]
    fn memory_that_cannot_be_had_is_refused() {
        assert!(
            Transpositions::new(usize::MAX).is_none() && std::hint::black_box(Transpositions::new(1 << 30)).is_none()
        );
    }
}
