//! Maps the columns of one row to those of another: the solver's inner loops.

use super::bits::{BitRow, ColumnList, Marks};
use crate::hex::CellSet;
use crate::tablebase::grid::{Cells, Image};
use crate::tablebase::subsets::{Ranks, subsets};

/// A column's pieces, six bits each: the place among the row's free cells, from 1.
type Members = u64;

pub(super) struct Columns {
    pub ranks: Ranks,
    members: Vec<Members>,
}

impl Columns {
    pub fn new(free_cells: usize, pieces: usize) -> Self {
        let members = |set: Cells| set.indices().fold(0, |members, place| members << 6 | Members::from(place + 1));
        Self { ranks: Ranks::new(free_cells, pieces), members: subsets(free_cells, pieces).map(members).collect() }
    }

    /// Marks each column of `fewer` that is one of `frontier` less a piece.
    pub fn mark_with_a_piece_lifted(&self, frontier: &ColumnList, fewer: &Self, marks: &mut Marks) {
        if frontier.is_empty() {
            return;
        }
        let (words, sets) = (marks.words(fewer.ranks.count), ColumnMap::of_cells((0..40).map(|place| 1 << place)));
        frontier.for_each(|column| {
            let set = sets.apply(self, column);
            for place in set.indices() {
                let lifted = fewer.ranks.of(set ^ 1 << place);
                words[lifted / 64] |= 1 << (lifted % 64);
            }
        });
    }
}

/// Above a set's bits, a sum counts the pieces that are missing and those that are in the way.
const MISSING: u64 = 1 << 40;
const IN_THE_WAY: u64 = 1 << 52;

/// One end of an edge between two rows.
#[derive(Clone, Copy)]
pub(super) struct End {
    /// The row's own pieces.
    pub own: Cells,
    /// The rival's pieces that must stand here, and are gone at the other end.
    pub extra: Cells,
}

/// Turns a column into a set by adding up what each of its pieces becomes, with no branch.
pub(super) struct ColumnMap {
    start: u64,
    parts: [u64; 64],
}

impl ColumnMap {
    /// Each free cell becomes the next of `parts`.
    pub fn of_cells(parts: impl Iterator<Item = u64>) -> Self {
        let mut map = Self { start: 0, parts: [0; 64] };
        map.parts[1..].iter_mut().zip(parts).for_each(|(place, part)| *place = part);
        map
    }

    /// Gives sets of the free cells of `to`. `image` takes the cells of `from` there.
    pub fn new(all: Cells, from: End, image: &Image, to: End) -> Self {
        let (mut bits, mut start) = ([IN_THE_WAY; 64], MISSING * u64::from(from.extra.count_ones()));
        for (place, cell) in (all & !to.own).indices().enumerate() {
            if to.extra.has(cell) {
                start += 1 << place;
            } else {
                bits[usize::from(cell) % 64] = 1 << place;
            }
        }
        let part = |cell| {
            if from.extra.has(cell) {
                MISSING.wrapping_neg()
            } else {
                bits[usize::from(image[usize::from(cell) % 64]) % 64]
            }
        };
        Self { start, ..Self::of_cells((all & !from.own).indices().map(part)) }
    }

    #[inline(always)]
    pub fn apply(&self, columns: &Columns, column: usize) -> u64 {
        let members = columns.members[column];
        let add = |sum: u64, piece: u32| sum.wrapping_add(self.parts[(members >> (6 * piece)) as usize % 64]);
        let six = (0..6).fold(self.start, add);
        if members >> 36 == 0 { six } else { (6..9).fold(six, add) }
    }
}

/// An edge between two rows, in either direction.
pub(super) struct Link<'a> {
    pub from: &'a Columns,
    pub map: ColumnMap,
    pub to: &'a Columns,
}

impl Link<'_> {
    /// Whether the link is open to `column`, and the column that it leads to, else the first.
    #[inline(always)]
    fn follow(&self, column: usize) -> (bool, usize) {
        let set = self.map.apply(self.from, column);
        (set < MISSING, std::hint::select_unpredictable(set < MISSING, self.to.ranks.of(set), 0))
    }

    pub fn mark(&self, frontier: &ColumnList, marks: &mut Marks) {
        let words = marks.words(self.to.ranks.count);
        frontier.for_each(|column| {
            let (is_open, column) = self.follow(column);
            words[column / 64] |= u64::from(is_open) << (column % 64);
        });
    }

    /// Moves from `list` to `found` the columns that lead to one whose bit in `known` is `wanted`.
    pub fn partition(&self, list: &mut Vec<u32>, known: BitRow<'_>, wanted: bool, found: &mut Vec<u32>) {
        let (mut kept, mut moved) = (0, found.len());
        found.resize(moved + list.len(), 0);
        for place in 0..list.len() {
            let column = list[place];
            let (is_open, target) = self.follow(column as usize);
            let is_found = is_open & (known.has(target) == wanted);
            (list[kept], found[moved]) = (column, column);
            (kept, moved) = (kept + usize::from(!is_found), moved + usize::from(is_found));
        }
        list.truncate(kept);
        found.truncate(moved);
    }
}
