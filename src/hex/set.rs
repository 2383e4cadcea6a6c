//! Sets of cells as bits.

use super::{Cell, Direction};

/// A set of cells in an integer, one bit each, at index `STRIDE × rank + file`.
pub(crate) trait CellSet: Copy {
    const STRIDE: u8;

    fn single(index: u8) -> Self;
    fn has(self, index: u8) -> bool;
    /// Every cell moved `steps` steps. Only for one step is the board's mask enough to drop
    /// the cells that left it.
    fn shifted_by(self, direction: Direction, steps: i32) -> Self;
    fn indices(self) -> impl Iterator<Item = u8>;
    /// The cells that fit this width. Others are left out.
    fn of(cells: impl IntoIterator<Item = Cell>) -> Self;
    /// All that is one step from a cell of the set, on the board or not.
    fn adjacent(self) -> Self;

    #[inline(always)]
    fn shifted(self, direction: Direction) -> Self {
        self.shifted_by(direction, 1)
    }

    /// The bit index of `cell`, if the set is wide enough for it.
    fn index_of(cell: Cell) -> Option<u8> {
        (cell.file() < Self::STRIDE && cell.rank() < Self::STRIDE).then(|| Self::STRIDE * cell.rank() + cell.file())
    }

    /// The bit index of `cell`, if it is in the set.
    fn find(self, cell: Cell) -> Option<u8> {
        Self::index_of(cell).filter(|&index| self.has(index))
    }

    fn cell_at(index: u8) -> Cell {
        Cell::from_index(index, Self::STRIDE)
    }

    fn cells(self) -> impl Iterator<Item = Cell> {
        self.indices().map(Self::cell_at)
    }
}

macro_rules! cell_set {
    ($bits:ty, $stride:literal, $index:ident => $single:expr) => {
        impl CellSet for $bits {
            const STRIDE: u8 = $stride;

            #[inline(always)]
            fn single($index: u8) -> Self {
                $single
            }

            #[inline(always)]
            fn has(self, index: u8) -> bool {
                self & Self::single(index) != 0
            }

            #[inline(always)]
            fn shifted_by(self, direction: Direction, steps: i32) -> Self {
                let offset = direction.offset(Self::STRIDE) * steps;
                if offset > 0 { self << offset } else { self >> -offset }
            }

            #[inline(always)]
            fn indices(mut self) -> impl Iterator<Item = u8> {
                std::iter::from_fn(
                    #[inline(always)]
                    move || {
                        if self == 0 {
                            return None;
                        }
                        let index = self.trailing_zeros() as u8;
                        self &= self - 1;
                        Some(index)
                    },
                )
            }

            fn of(cells: impl IntoIterator<Item = Cell>) -> Self {
                cells.into_iter().filter_map(Self::index_of).fold(0, |set, index| set | Self::single(index))
            }

            #[inline(always)]
            fn adjacent(self) -> Self {
                Direction::ALL.into_iter().fold(0, |set, direction| set | self.shifted(direction))
            }
        }
    };
}

/// Looking one up is quicker than a shift of 128 bits.
static WIDE_SINGLES: [u128; 128] = {
    let (mut singles, mut index) = ([0; 128], 0);
    while index < 128 {
        (singles[index], index) = (1 << index, index + 1);
    }
    singles
};

cell_set!(u64, 8, index => 1 << (index % 64));
cell_set!(u128, 11, index => WIDE_SINGLES[usize::from(index) % 128]);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_masked_shift_is_a_step_on_the_largest_boards() {
        let (small, large) = (u64::of(Cell::hexagon(4)), u128::of(Cell::hexagon(6)));
        assert_eq!((small.count_ones(), large.count_ones()), (37, 91));
        for direction in Direction::ALL {
            for cell in small.cells() {
                assert_eq!(u64::of([cell]).shifted(direction) & small, u64::of(cell.step(direction)) & small);
            }
            for cell in large.cells() {
                assert_eq!(u128::of([cell]).shifted(direction) & large, u128::of(cell.step(direction)) & large);
            }
        }
    }
}
