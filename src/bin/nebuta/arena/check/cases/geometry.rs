//! Straight lines on a board.

use std::iter::successors;

use itertools::{Itertools, iproduct};
use nebuta::rules::Cell;

use super::generator::Generator;

const DIRECTIONS: [(i8, i8); 6] = [(1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1), (0, -1)];

pub struct Ray {
    pub origin: Cell,
    /// The cells of the board in one direction, those beyond a hole included.
    pub cells: Vec<Cell>,
    /// How many of them are joined to the origin, each a neighbour of the one before.
    pub joined: usize,
}

/// A jump that the board has room for.
#[derive(Clone)]
pub struct Jump {
    pub from: Cell,
    pub row: Vec<Cell>,
    pub to: Cell,
}

impl Generator<'_> {
    /// From every cell in every direction.
    pub fn rays(&self) -> Vec<Ray> {
        let cells = self.variant.cells();
        let touch = |(one, other): &(&Cell, &Cell)| {
            cells.binary_search(one).is_ok_and(|index| self.board.cells[index].neighbours.contains(&other.to_string()))
        };
        let ray = |(&origin, (files, ranks))| {
            let step =
                |cell: &Cell| Cell::new(cell.file().checked_add_signed(files)?, cell.rank().checked_add_signed(ranks)?);
            let line = successors(Some(origin), step).filter(|cell| cells.binary_search(cell).is_ok()).collect_vec();
            Ray { origin, cells: line[1..].to_vec(), joined: line.iter().tuple_windows().take_while(touch).count() }
        };
        iproduct!(cells, DIRECTIONS).map(ray).collect()
    }

    /// The jumps over one piece, those over two, and so on.
    pub fn jumps_by_length(&self) -> Vec<Vec<Jump>> {
        let rays = self.rays();
        let of_length = |length: usize| {
            let long_enough = rays.iter().filter(|ray| ray.joined > length);
            long_enough
                .map(|ray| Jump { from: ray.origin, row: ray.cells[..length].to_vec(), to: ray.cells[length] })
                .collect_vec()
        };
        (1..).map(of_length).take_while(|jumps| !jumps.is_empty()).collect()
    }

    /// Two cells one or two steps apart, and a third that is one or two steps from both.
    pub fn triangle(&mut self) -> Option<[Cell; 3]> {
        let (base, legs) = if self.is_haneto() { (1, 1) } else { (self.rng.u8(1..=2), self.rng.u8(1..=2)) };
        let mut corners: Vec<Cell> = Vec::new();
        for distance in [0, base, legs] {
            let fits = |cell: &Cell| corners.iter().all(|corner| corner.distance(*cell) == distance);
            let cells = self.variant.cells().iter().copied().filter(fits).collect_vec();
            corners.push(self.pick(&cells)?);
        }
        corners.try_into().ok()
    }
}
