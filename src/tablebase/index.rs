//! The index function, which gives every position its entry in a table, and its inverse.
//!
//! A table has a slice for each [`Material`]. A slice has a row for each way to put down the mover's
//! pieces, up to symmetry, and a row has a column for each way to put the rival's on the other cells.

use std::collections::HashMap;
use std::sync::Arc;

use super::grid::{Cells, Grid, Symmetries, Symmetry};
use super::material::{Material, Scope, View};
use super::orbits::Orbits;
use super::subsets::{Ranks, compress, expand, unrank};
use crate::hex::CellSet;
use crate::rules::{Haneto, Piece, PieceKind, Position, Rules};

pub(super) struct Slice {
    pub material: Material,
    pub group: Symmetries,
    pub orbits: Arc<Orbits>,
    pub columns: Ranks,
    pub first_entry: u64,
    /// Each view that has this material, with the symmetry that leads from it to here.
    pub views: Vec<(View, Symmetry)>,
}

impl Slice {
    /// How many positions each entry of `row` stands for.
    pub fn weight(&self, row: usize) -> u64 {
        self.views.len() as u64 * u64::from(self.group.count_ones() / self.orbits.rows[row].1.count_ones())
    }
}

pub(super) struct Index {
    pub game: Haneto,
    pub grid: Grid,
    pub slices: Vec<Slice>,
    pub entries: u64,
    /// By the captains in hand and the mover: the slice, and the symmetry that leads to it.
    slice_by_view: Vec<[Option<(usize, Symmetry)>; 2]>,
}

impl Index {
    pub fn new(game: Haneto, scope: Scope) -> Self {
        let (definition, mut known_orbits) = (game.definition(), HashMap::new());
        let (grid, slice_by_view) = (Grid::new(definition), vec![[None; 2]; 1 << definition.seats_in_use.len()]);
        let mut index = Self { game: game.clone(), grid, slices: Vec::new(), entries: 0, slice_by_view };
        for material in Material::all(scope, definition, &index.grid) {
            let (group, [own, rival]) = (material.group(&index.grid), material.pieces);
            let orbits =
                known_orbits.entry((group, own)).or_insert_with(|| Arc::new(Orbits::new(&index.grid, group, own)));
            let (columns, first_entry) = (Ranks::new(index.grid.size() - own, rival), index.entries);
            index.entries += orbits.rows.len() as u64 * columns.count as u64;
            index.slices.push(Slice {
                material,
                group,
                orbits: Arc::clone(orbits),
                columns,
                first_entry,
                views: Vec::new(),
            });
        }
        for view in scope.views(definition) {
            if let Some((slice, symmetry)) = index.slice_of(&Material::of(view, definition, &index.grid)) {
                index.slice_by_view[usize::from(view.in_hand)][view.mover.index()] = Some((slice, symmetry));
                index.slices[slice].views.push((view, symmetry));
            }
        }
        index
    }

    /// The slice of `material`, and the symmetry that leads to it.
    pub fn slice_of(&self, material: &Material) -> Option<(usize, Symmetry)> {
        let (canonical, symmetry) = material.canonical(&self.grid);
        Some((self.slices.iter().position(|slice| slice.material == canonical)?, symmetry))
    }

    /// Of a position at the start of a turn.
    pub fn entry(&self, position: &Position<Haneto>) -> Option<u64> {
        let (grid, board) = (&self.grid, &position.board);
        let (slice, to_slice) = self.slice_by_view[usize::from(board.in_hand)][position.player.index()]?;
        let (slice, own) = (&self.slices[slice], self.game.pieces_of(board, position.player));
        let (row, symmetry) = slice.orbits.find(grid.moved(grid.numbered(own), to_slice));
        let rival = grid.moved(grid.numbered(board.occupied ^ own), grid.product(to_slice, symmetry));
        let column = slice.columns.of(compress(rival, slice.orbits.rows[row].0));
        Some(slice.first_entry + row as u64 * slice.columns.count as u64 + column as u64)
    }

    /// One of the positions that `entry` stands for; `choice` says which.
    pub fn position(&self, entry: u64, choice: u64) -> Position<Haneto> {
        let slice = &self.slices[self.slices.partition_point(|slice| slice.first_entry <= entry) - 1];
        let (place, columns) = (entry - slice.first_entry, slice.columns.count as u64);
        let own = slice.orbits.rows[(place / columns) as usize].0;
        let rival = expand(unrank(place % columns, slice.material.pieces[1]), own);
        let (view, to_slice) = slice.views[choice as usize % slice.views.len()];
        self.set_up(view, [own, rival].map(|cells| self.grid.moved(cells, self.grid.inverse(to_slice))))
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
