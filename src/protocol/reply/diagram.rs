//! The drawing of `d`: the pieces, and beside them the names of the cells.

use crate::rules::{Cell, GameState};

/// Characters from one column to the next. A cell is two columns wide.
const COLUMN_WIDTH: usize = 2;

fn draw(cells: &[Cell], label: impl Fn(Cell) -> String) -> Vec<String> {
    let leftmost = cells.iter().map(|cell| cell.column()).min().unwrap_or(0);
    let ranks = cells.first().map_or(0, |cell| cell.rank())..=cells.last().map_or(0, |cell| cell.rank());
    let row = |rank| {
        cells.iter().filter(|cell| cell.rank() == rank).fold(String::new(), |row, &cell| {
            let indent = (cell.column() - leftmost) as usize * COLUMN_WIDTH;
            format!("{row:indent$}{}", label(cell))
        })
    };
    ranks.rev().map(row).collect()
}

/// The lines that `d` prints.
pub fn diagram(game: &GameState) -> Vec<String> {
    let (variant, pieces) = (game.variant(), game.pieces());
    let contents = draw(variant.cells(), |cell| match pieces.iter().find(|piece| piece.cell == cell) {
        Some(piece) => format!("{}{}", piece.kind.letter(), piece.team),
        None if variant.centre().contains(&cell) => "*".into(),
        None => ".".into(),
    });
    let names = draw(variant.cells(), |cell| cell.to_string());
    let width = names.iter().map(String::len).max().unwrap_or(0) + 2 * COLUMN_WIDTH;
    contents
        .iter()
        .zip(names)
        .map(|(contents, names)| format!("{contents:width$}{names}").trim_end().to_owned())
        .collect()
}
