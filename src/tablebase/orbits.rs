//! Symmetry reduction: one set of cells stands for its whole orbit under a group of symmetries.

use super::grid::{Cells, Grid, Symmetries, Symmetry};
use super::subsets::{Ranks, subsets};
use crate::hex::CellSet;

const SYMMETRY_BITS: u32 = 4;
const UNSEEN: u32 = u32::MAX;

pub(super) struct Orbits {
    /// The least set of each orbit, and its stabiliser: the symmetries that leave it as it is.
    pub rows: Vec<(Cells, Symmetries)>,
    ranks: Ranks,
    /// For each set by rank, its row and a symmetry that takes it to that row's.
    places: Vec<u32>,
}

impl Orbits {
    pub fn new(grid: &Grid, group: Symmetries, size: usize) -> Self {
        let (ranks, mut rows) = (Ranks::new(grid.size(), size), Vec::new());
        let mut places = vec![UNSEEN; ranks.count];
        for (rank, set) in subsets(grid.size(), size).enumerate() {
            if places[rank] == UNSEEN {
                let mut stabiliser = 0;
                for symmetry in group.indices() {
                    let image = grid.moved(set, symmetry);
                    stabiliser |= Symmetries::from(image == set) << symmetry;
                    places[ranks.of(image)] = (rows.len() as u32) << SYMMETRY_BITS | u32::from(grid.inverse(symmetry));
                }
                rows.push((set, stabiliser));
            }
        }
        Self { rows, ranks, places }
    }

    /// The row of `set`, and a symmetry that takes `set` to that row's.
    #[inline]
    pub fn find(&self, set: Cells) -> (usize, Symmetry) {
        let place = self.places[self.ranks.of(set)];
        ((place >> SYMMETRY_BITS) as usize, (place % (1 << SYMMETRY_BITS)) as Symmetry)
    }
}
