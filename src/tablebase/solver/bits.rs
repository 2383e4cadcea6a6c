//! Sets of columns: as bits for all rows, as bits for one row, and as a short list.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::hex::CellSet;

/// A bit for each column of each row. Threads write different rows, except through [`insert`](Self::insert).
pub(super) struct BitRows {
    width: usize,
    words: Vec<AtomicU64>,
}

impl BitRows {
    pub fn new(rows: usize, columns: usize) -> Option<Self> {
        let width = columns.div_ceil(64);
        Some(Self { width, words: bytemuck::try_zeroed_vec(rows * width).ok()? })
    }

    /// For other rows, which fit in the same memory. All bits must be clear.
    pub fn reshape(&mut self, columns: usize) {
        self.width = columns.div_ceil(64);
    }

    pub fn row(&self, row: usize) -> BitRow<'_> {
        BitRow(&self.words[row * self.width..][..self.width])
    }

    /// The place of a bit, which is fetched meanwhile.
    #[inline]
    pub fn prefetch(&self, row: usize, column: usize) -> usize {
        prefetch_index::prefetch_index(&self.words, row * self.width + column / 64);
        64 * row * self.width + column
    }

    #[inline]
    pub fn insert(&self, place: usize) {
        self.words[place / 64].fetch_or(1 << (place % 64), Relaxed);
    }
}

#[derive(Clone, Copy)]
pub(super) struct BitRow<'a>(&'a [AtomicU64]);

impl BitRow<'_> {
    #[inline(always)]
    pub fn has(self, column: usize) -> bool {
        self.0[column / 64].load(Relaxed) >> (column % 64) & 1 != 0
    }

    pub fn add(self, columns: &[u32]) {
        for &column in columns {
            let word = &self.0[column as usize / 64];
            word.store(word.load(Relaxed) | 1 << (column % 64), Relaxed);
        }
    }

    /// Moves the row's columns into `list`.
    pub fn drain_into(self, list: &mut Vec<u32>) {
        list.clear();
        for (place, word) in self.0.iter().enumerate() {
            let bits = word.load(Relaxed);
            if bits != 0 {
                word.store(0, Relaxed);
                list_bits(place, bits, list);
            }
        }
    }
}

#[inline(always)]
fn list_bits(place: usize, bits: u64, list: &mut Vec<u32>) {
    for bit in bits.indices() {
        list.push(64 * place as u32 + u32::from(bit));
    }
}

/// The columns of the row in hand that something has pointed to.
#[derive(Default)]
pub(super) struct Marks {
    words: Vec<u64>,
    is_used: bool,
}

impl Marks {
    pub fn words(&mut self, columns: usize) -> &mut [u64] {
        self.is_used = true;
        self.words.resize(columns.div_ceil(64), 0);
        &mut self.words
    }

    /// Empties itself, and lists what `known` does not have.
    pub fn drain_into(&mut self, known: Option<BitRow<'_>>, list: &mut Vec<u32>) {
        list.clear();
        if std::mem::take(&mut self.is_used) {
            for (place, word) in self.words.iter_mut().enumerate().filter(|(_, word)| **word != 0) {
                let known = known.map_or(0, |known| known.0[place].load(Relaxed));
                list_bits(place, std::mem::take(word) & !known, list);
            }
        }
    }
}

/// Rising columns, delta-coded: each is its distance from the one before.
#[derive(Default)]
pub(super) struct ColumnList(pub Box<[u16]>);

/// A distance that leads to no column, only nearer to one.
const STRIDE: u16 = u16::MAX;

impl ColumnList {
    pub fn of(columns: &[u32]) -> Self {
        let (mut gaps, mut last) = (Vec::with_capacity(columns.len()), 0);
        for &column in columns {
            while column - last >= STRIDE.into() {
                gaps.push(STRIDE);
                last += u32::from(STRIDE);
            }
            gaps.push((column - std::mem::replace(&mut last, column)) as u16);
        }
        Self(gaps.into())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn count(&self) -> u64 {
        self.0.iter().filter(|&&gap| gap != STRIDE).count() as u64
    }

    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(usize)) {
        let mut column = 0;
        for &gap in &self.0 {
            column += usize::from(gap);
            if gap != STRIDE {
                visit(column);
            }
        }
    }

    pub fn columns(&self) -> Vec<u32> {
        let mut columns = Vec::new();
        self.for_each(|column| columns.push(column as u32));
        columns
    }
}

#[cfg(test)]
mod tests {
    use super::ColumnList;

    #[test]
    fn a_list_keeps_columns_however_far_apart() {
        let columns = [0, 1, 65_535, 131_070, 131_071, 196_607, 900_000];
        assert_eq!((ColumnList::of(&columns).columns(), ColumnList::of(&columns).count()), (columns.to_vec(), 7));
    }
}
