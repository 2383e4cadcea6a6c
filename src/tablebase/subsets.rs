//! The combinatorial number system: ranks the sets of one size, in the order of their bits as integers.

use super::grid::Cells;
use crate::hex::CellSet;

pub(super) fn binomial(of: usize, size: usize) -> u64 {
    (0..size).fold(1, |ways, chosen| ways * of.saturating_sub(chosen) as u64 / (chosen as u64 + 1))
}

/// The sets of `size` among the first `of` cells, by rank.
pub(super) fn subsets(of: usize, size: usize) -> impl Iterator<Item = Cells> {
    let next = |&set: &Cells| {
        let carried = set + (set & set.wrapping_neg());
        Some(carried | ((set ^ carried) >> 2).checked_shr(set.trailing_zeros())?)
    };
    std::iter::successors(Some((1 << size) - 1), next).take_while(move |set| set >> of == 0)
}

/// `set` with the cells of `gaps` taken out of the numbering, as PEXT would give it.
#[inline]
pub(super) fn compress(mut set: Cells, mut gaps: Cells) -> Cells {
    while gaps != 0 {
        let below = !gaps & (gaps - 1);
        (set, gaps) = (set & below | set >> 1 & !below, (gaps & (gaps - 1)) >> 1);
    }
    set
}

/// Undoes [`compress`], as PDEP would.
pub(super) fn expand(set: Cells, gaps: Cells) -> Cells {
    gaps.indices().fold(set, |set, gap| set & ((1 << gap) - 1) | set >> gap << (gap + 1))
}

/// The set of `size` that has `rank`.
pub(super) fn unrank(mut rank: u64, size: usize) -> Cells {
    (1..=size).rev().fold(0, |set, place| {
        let cell = (0..63).take_while(|&cell| binomial(cell, place) <= rank).last().unwrap_or(0);
        rank -= binomial(cell, place);
        set | 1 << cell
    })
}

/// A rank is a sum over the members, and each half of a set has a table of its part.
pub(super) struct Ranks {
    pub count: usize,
    half: usize,
    low: Vec<u32>,
    high: Vec<u32>,
}

impl Ranks {
    pub fn new(of: usize, size: usize) -> Self {
        let half = of.div_ceil(2);
        let (mut low, mut high) = (vec![0; 1 << half], vec![0; 1 << half]);
        let sum = |set: Cells, before: usize| {
            set.indices().zip(before + 1..).map(|(cell, place)| binomial(cell.into(), place) as u32).sum()
        };
        for members in 0..=size {
            subsets(half, members).for_each(|set| low[set as usize] = sum(set, 0));
            subsets(of - half, members).for_each(|set| high[set as usize] = sum(set << half, size - members));
        }
        Self { count: binomial(of, size) as usize, half, low, high }
    }

    /// Any number for a set of another size.
    #[inline(always)]
    pub fn of(&self, set: Cells) -> usize {
        let mask = self.low.len() - 1;
        self.low[set as usize & mask] as usize + self.high[(set >> self.half) as usize & mask] as usize
    }
}
