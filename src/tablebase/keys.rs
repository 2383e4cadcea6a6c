//! A position's *key* within its slice, which all its mirror images share.
//!
//! The board is read as a number in base 3, with a digit for each cell: 0 if it is empty, 1 for the mover's piece
//! and 2 for the rival's. The key is the least such number under the slice's symmetries.

use super::grid::{Grid, Symmetry};
use super::slices::{Placement, Slice};
use crate::hex::CellSet;

const MAX_SYMMETRIES: usize = 12;

/// The number of some pieces under each symmetry. Where there are fewer symmetries, they come round again.
#[derive(Clone, Copy, Default)]
pub(super) struct Images([u64; MAX_SYMMETRIES]);

impl Images {
    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.0.iter().fold(u64::MAX, |least, &image| least.min(image))
    }
}

/// What a piece of the mover's and one of the rival's add to the images, for each index in a position's sets.
pub(super) struct Keys(Box<[[Images; 64]; 2]>);

impl Keys {
    /// For the positions that `to_slice` takes into `slice`.
    pub fn new(grid: &Grid, slice: &Slice, to_slice: Symmetry) -> Self {
        let symmetries: Vec<_> = slice.group.indices().map(|kept| grid.product(to_slice, kept)).collect();
        let mut pieces = Box::new([[Images::default(); 64]; 2]);
        for (number, index) in grid.unnumbered(grid.all()).indices().enumerate() {
            let power = |place: usize| 3_u64.pow(grid.image(symmetries[place % symmetries.len()])[number].into());
            for (digit, pieces) in (1..).zip(pieces.iter_mut()) {
                pieces[usize::from(index)] = Images(std::array::from_fn(|place| digit * power(place)));
            }
        }
        Self(pieces)
    }

    /// With one more piece of `player`: 0 is the mover, and 1 the rival.
    #[inline(always)]
    pub fn with(&self, mut images: Images, player: usize, index: u8) -> Images {
        let piece = &self.0[player % 2][usize::from(index) % 64];
        for (image, part) in images.0.iter_mut().zip(piece.0) {
            *image = image.wrapping_add(part);
        }
        images
    }

    /// Of the mover's and the rival's pieces, as sets of a position's.
    #[inline]
    pub fn images(&self, [own, rival]: [u64; 2]) -> Images {
        let images = own.indices().fold(Images::default(), |images, index| self.with(images, 0, index));
        rival.indices().fold(images, |images, index| self.with(images, 1, index))
    }

    pub fn of_placement(&self, grid: &Grid, placement: Placement) -> u64 {
        self.images(placement.map(|cells| grid.unnumbered(cells))).key()
    }
}

/// The placement whose number is `key`.
pub(super) fn placement_of(grid: &Grid, mut key: u64) -> Placement {
    let mut by_digit = [0; 3];
    for cell in 0..grid.size() {
        by_digit[(key % 3) as usize] |= 1 << cell;
        key /= 3;
    }
    [by_digit[1], by_digit[2]]
}
