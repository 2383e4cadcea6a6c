//! The place of every position in a table.
//!
//! A table has a slice for each stock. A slice has a row for each way to put down the mover's
//! pieces, up to symmetry, and a row has a column for each way to put the rival's on the other cells.

use std::collections::HashMap;
use std::sync::Arc;

use super::grid::{Cells, Grid, Symmetries, Symmetry};
use super::orbits::Orbits;
use super::stock::{Scope, Stock, View};
use super::subsets::{Ranks, closed_up, opened_up, set_of_rank};
use crate::hex::CellSet;
use crate::rules::{Haneto, Piece, PieceKind, Position, Rules};

pub(super) struct Slice {
    pub stock: Stock,
    pub group: Symmetries,
    pub orbits: Arc<Orbits>,
    pub columns: Ranks,
    pub first_entry: u64,
    /// Each view that has this stock, with the symmetry that leads from it to here.
    pub views: Vec<(View, Symmetry)>,
}

impl Slice {
    /// How many positions each entry of `row` stands for.
    pub fn weight(&self, row: usize) -> u64 {
        self.views.len() as u64 * u64::from(self.group.count_ones() / self.orbits.rows[row].1.count_ones())
    }
}

pub(super) struct Layout {
    pub game: Haneto,
    pub grid: Grid,
    pub slices: Vec<Slice>,
    pub entries: u64,
    /// By the captains in hand and the mover: the slice, and the symmetry that leads to it.
    ways_in: Vec<[Option<(usize, Symmetry)>; 2]>,
}

impl Layout {
    pub fn new(game: Haneto, scope: Scope) -> Self {
        let (definition, mut known_orbits) = (game.definition(), HashMap::new());
        let (grid, ways_in) = (Grid::new(definition), vec![[None; 2]; 1 << definition.seats_in_use.len()]);
        let mut layout = Self { game: game.clone(), grid, slices: Vec::new(), entries: 0, ways_in };
        for stock in Stock::all(scope, definition, &layout.grid) {
            let (group, [own, rival]) = (stock.group(&layout.grid), stock.pieces);
            let orbits =
                known_orbits.entry((group, own)).or_insert_with(|| Arc::new(Orbits::new(&layout.grid, group, own)));
            let (columns, first_entry) = (Ranks::new(layout.grid.size() - own, rival), layout.entries);
            layout.entries += orbits.rows.len() as u64 * columns.count as u64;
            layout.slices.push(Slice {
                stock,
                group,
                orbits: Arc::clone(orbits),
                columns,
                first_entry,
                views: Vec::new(),
            });
        }
        for view in scope.views(definition) {
            if let Some((slice, symmetry)) = layout.way_to(&Stock::of(view, definition, &layout.grid)) {
                layout.ways_in[usize::from(view.in_hand)][view.mover.index()] = Some((slice, symmetry));
                layout.slices[slice].views.push((view, symmetry));
            }
        }
        layout
    }

    /// The slice of `stock`, and the symmetry that leads to it.
    pub fn way_to(&self, stock: &Stock) -> Option<(usize, Symmetry)> {
        let (least, symmetry) = stock.least(&self.grid);
        Some((self.slices.iter().position(|slice| slice.stock == least)?, symmetry))
    }

    /// Of a position at the start of a turn.
    pub fn entry(&self, position: &Position<Haneto>) -> Option<u64> {
        let (grid, board) = (&self.grid, &position.board);
        let (slice, way_in) = self.ways_in[usize::from(board.in_hand)][position.player.index()]?;
        let (slice, own) = (&self.slices[slice], self.game.pieces_of(board, position.player));
        let (row, symmetry) = slice.orbits.find(grid.moved(grid.numbered(own), way_in));
        let rival = grid.moved(grid.numbered(board.occupied ^ own), grid.product(way_in, symmetry));
        let column = slice.columns.of(closed_up(rival, slice.orbits.rows[row].0));
        Some(slice.first_entry + row as u64 * slice.columns.count as u64 + column as u64)
    }

    /// One of the positions that `entry` stands for; `choice` says which.
    pub fn position(&self, entry: u64, choice: u64) -> Position<Haneto> {
        let slice = &self.slices[self.slices.partition_point(|slice| slice.first_entry <= entry) - 1];
        let (place, columns) = (entry - slice.first_entry, slice.columns.count as u64);
        let own = slice.orbits.rows[(place / columns) as usize].0;
        let rival = opened_up(set_of_rank(place % columns, slice.stock.pieces[1]), own);
        let (view, way_in) = slice.views[choice as usize % slice.views.len()];
        self.set_up(view, [own, rival].map(|cells| self.grid.moved(cells, self.grid.inverse(way_in))))
    }

    fn set_up(&self, view: View, own_and_rival: [Cells; 2]) -> Position<Haneto> {
        let (definition, mut cells, mut pieces) =
            (self.game.definition(), own_and_rival.map(Cells::indices), Vec::new());
        for (team, _) in definition.teams() {
            let kinds =
                definition.full_set(team).filter(|&kind| kind != PieceKind::Captain || view.in_hand >> team.0 & 1 == 0);
            let cells = &mut cells[usize::from(definition.player_of(team) != view.mover)];
            pieces.extend(kinds.zip(cells).map(|(kind, cell)| Piece { team, cell: self.grid.cell(cell), kind }));
        }
        self.game.position_of(pieces.into_iter(), view.mover)
    }
}
