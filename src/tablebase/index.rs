//! Numbers every position, for the solver and for tables of format 1. Its number is its *entry*.
//!
//! A slice has a row for each way to put down the mover's pieces, up to symmetry, and a row has a column for each
//! way to put the rival's on the other cells.

use std::collections::HashMap;
use std::sync::Arc;

use super::orbits::Orbits;
use super::slices::{Placement, Slices};
use super::subsets::{binomial, expand, unrank};

/// The rows and columns of one slice.
pub(super) struct Shape {
    pub orbits: Arc<Orbits>,
    pub columns: usize,
    first_entry: u64,
}

pub(super) struct Index<'a> {
    pub slices: &'a Slices,
    /// One for each slice.
    pub shapes: Vec<Shape>,
    pub entries: u64,
}

impl<'a> Index<'a> {
    pub fn new(slices: &'a Slices) -> Self {
        let (mut index, mut known_orbits) = (Self { slices, shapes: Vec::new(), entries: 0 }, HashMap::new());
        for slice in &slices.list {
            let (grid, [own, rival]) = (&slices.grid, slice.material.pieces);
            let orbits = known_orbits.entry((slice.group, own));
            let orbits = Arc::clone(orbits.or_insert_with(|| Arc::new(Orbits::new(grid, slice.group, own))));
            let (columns, first_entry) = (binomial(grid.size() - own, rival), index.entries);
            index.entries += orbits.rows.len() as u64 * columns;
            index.shapes.push(Shape { orbits, columns: columns as usize, first_entry });
        }
        index
    }

    /// How many positions each entry of `row` stands for.
    pub fn weight(&self, slice: usize, row: usize) -> u64 {
        let ((_, stabiliser), slice) = (self.shapes[slice].orbits.rows[row], &self.slices.list[slice]);
        slice.views.len() as u64 * u64::from(slice.group.count_ones() / stabiliser.count_ones())
    }

    pub fn placement(&self, slice: usize, row: usize, column: usize) -> Placement {
        let (own, _) = self.shapes[slice].orbits.rows[row];
        [own, expand(unrank(column as u64, self.slices.list[slice].material.pieces[1]), own)]
    }

    /// The slice of `entry`, and its placement there.
    pub fn locate(&self, entry: u64) -> (usize, Placement) {
        let slice = self.shapes.partition_point(|shape| shape.first_entry <= entry) - 1;
        let (place, columns) = (entry - self.shapes[slice].first_entry, self.shapes[slice].columns as u64);
        (slice, self.placement(slice, (place / columns) as usize, (place % columns) as usize))
    }
}
