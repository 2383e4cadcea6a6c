//! The board with its cells numbered from 0, its lines and its symmetries.

use crate::hex::{Cell, CellSet, Direction};
use crate::rules::Definition;

/// A bit for each cell, by its number.
pub(super) type Cells = u64;
/// A place in the grid's list of symmetries. The first moves nothing.
pub(super) type Symmetry = u8;
/// A bit for each of some symmetries.
pub(super) type Symmetries = u64;
/// Where each cell goes.
pub(super) type Image = [u8; 64];

pub(super) struct Grid {
    cells: Vec<Cell>,
    /// For each index in a position's sets, the cell's number.
    numbers: Image,
    /// For each number, the index.
    indices: Image,
    pub centre: Cells,
    /// For each cell, the cells along each line from it.
    pub rays: Vec<Vec<Vec<u8>>>,
    images: Vec<Image>,
    products: Vec<Vec<Symmetry>>,
}

pub(super) fn moved(cells: Cells, image: &Image) -> Cells {
    cells.indices().fold(0, |moved, cell| moved | 1 << image[usize::from(cell) % 64])
}

impl Grid {
    pub fn new(definition: &Definition) -> Self {
        let (cells, mut numbers, mut indices) = (definition.cells.clone(), [0; 64], [0; 64]);
        for (number, index) in (0..).zip(u64::of(cells.iter().copied()).indices()) {
            (numbers[usize::from(index)], indices[usize::from(number)]) = (number, index);
        }
        let number = |cell| numbers[u64::of([cell]).trailing_zeros() as usize];
        let rays_from = |&cell| Direction::ALL.map(|way| definition.line(cell, way).map(number).collect()).to_vec();
        let (rays, centre) =
            (cells.iter().map(rays_from).collect(), moved(u64::of(definition.centre().to_vec()), &numbers));
        let mut images = Vec::new();
        for symmetry in definition.symmetries() {
            images.push(std::array::from_fn(|place| cells.get(place).map_or(0, |&cell| number(symmetry(cell)))));
        }
        let mut grid = Self { cells, numbers, indices, centre, rays, images, products: Vec::new() };
        grid.products = grid.images.iter().map(|first| grid.products_of(first)).collect();
        grid
    }

    fn products_of(&self, first: &Image) -> Vec<Symmetry> {
        let product = |second: &Image| {
            let is_it = |image: &Image| (0..self.size()).all(|cell| image[cell] == second[usize::from(first[cell])]);
            self.images.iter().position(is_it).unwrap_or(0) as Symmetry
        };
        self.images.iter().map(product).collect()
    }

    pub fn size(&self) -> usize {
        self.cells.len()
    }

    pub fn all(&self) -> Cells {
        (1 << self.size()) - 1
    }

    /// A set of a position's.
    pub fn numbered(&self, set: u64) -> Cells {
        moved(set, &self.numbers)
    }

    /// Undoes [`numbered`](Self::numbered).
    pub fn unnumbered(&self, cells: Cells) -> u64 {
        moved(cells, &self.indices)
    }

    pub fn cell(&self, number: u8) -> Cell {
        self.cells[usize::from(number)]
    }

    pub fn symmetries(&self) -> std::ops::Range<Symmetry> {
        0..self.images.len() as Symmetry
    }

    pub fn image(&self, symmetry: Symmetry) -> &Image {
        &self.images[usize::from(symmetry)]
    }

    pub fn moved(&self, cells: Cells, symmetry: Symmetry) -> Cells {
        moved(cells, self.image(symmetry))
    }

    /// The one, and then the other.
    pub fn product(&self, first: Symmetry, second: Symmetry) -> Symmetry {
        self.products[usize::from(first)][usize::from(second)]
    }

    pub fn inverse(&self, symmetry: Symmetry) -> Symmetry {
        self.symmetries().find(|&other| self.product(symmetry, other) == 0).unwrap_or(0)
    }
}
