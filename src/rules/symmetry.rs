//! The turns and reflections that take a board onto itself.

use super::Definition;
use crate::hex::{Cell, Direction};

/// Where each of the sorted `cells` goes when the board is turned, perhaps reflected, and pushed back onto itself.
fn turned(cells: &[Cell], sixths: u8, is_reflected: bool) -> Option<Vec<Cell>> {
    let place = |cell: &Cell| (i32::from(cell.rank()), i32::from(cell.file()));
    let turn = |cell: &Cell| {
        let (rank, file) = (0..sixths).fold(place(cell), |(rank, file), _| (file, file - rank));
        if is_reflected { (file, rank) } else { (rank, file) }
    };
    let (first, first_turned) = (place(cells.first()?), cells.iter().map(turn).min()?);
    let pushed = |(rank, file)| (rank - first_turned.0 + first.0, file - first_turned.1 + first.1);
    cells.iter().map(|cell| cells.iter().copied().find(|other| place(other) == pushed(turn(cell)))).collect()
}

impl Definition {
    /// Each keeps the board, its centre and its lines, and leaves a cell off the board where it is. The first moves
    /// nothing. Stored tables depend on their order.
    pub fn symmetries(&self) -> impl Iterator<Item = impl Fn(Cell) -> Cell> {
        let mut images = Vec::new();
        for symmetry in 0..12 {
            images.extend(turned(&self.cells, symmetry / 2, symmetry % 2 == 1).filter(|image| !images.contains(image)));
        }
        let moving =
            move |image: Vec<Cell>| move |cell| self.cells.binary_search(&cell).map_or(cell, |place| image[place]);
        images.into_iter().map(moving).filter(|image| self.is_kept_by(image))
    }

    fn is_kept_by(&self, image: &impl Fn(Cell) -> Cell) -> bool {
        let keeps_line = |cell, way| {
            Direction::ALL.into_iter().any(|other| self.line(cell, way).map(image).eq(self.line(image(cell), other)))
        };
        self.centre().iter().all(|&cell| self.centre().contains(&image(cell)))
            && self.cells.iter().all(|&cell| Direction::ALL.into_iter().all(|way| keeps_line(cell, way)))
    }
}
