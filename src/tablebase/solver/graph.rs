//! The turns of Haneto as edges between rows, each for all of a row's columns at once.
//!
//! A *layer* has a slice's positions as the mover leaves them, with so many of each player's pieces
//! lifted off. A lifted piece may go anywhere, so every jump that lifts it leads to one node, whose
//! own edges put it down again.

use std::sync::Arc;

use super::columns::{ColumnMap, Columns, End, Link};
use crate::hex::CellSet;
use crate::rules::Rules;
use crate::tablebase::grid::{Cells, Grid, Symmetry};
use crate::tablebase::index::Index;
use crate::tablebase::orbits::Orbits;
use crate::tablebase::slices::{Slice, Slices};

/// The mover's pieces, and the rival's.
pub(super) type Lifted = [usize; 2];

pub(super) struct Layer {
    pub slice: usize,
    pub lifted: Lifted,
    pub orbits: Arc<Orbits>,
    pub columns: Columns,
}

impl Layer {
    pub fn new(index: &Index<'_>, slice: usize, lifted: Lifted) -> Self {
        let (grid, Slice { material, group, .. }) = (&index.slices.grid, &index.slices.list[slice]);
        let [own, rival] = [0, 1].map(|player| material.pieces[player] - lifted[player]);
        let orbits = match lifted[0] {
            0 => Arc::clone(&index.shapes[slice].orbits),
            _ => Arc::new(Orbits::new(grid, *group, own)),
        };
        Self { slice, lifted, orbits, columns: Columns::new(grid.size() - own, rival) }
    }

    /// Whether pieces of both players are lifted.
    pub fn is_mixed(&self) -> bool {
        self.lifted[0] > 0 && self.lifted[1] > 0
    }
}

/// What a turn, or a part of one, does to a row.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub layer: usize,
    /// Leads into the layer's slice.
    to_slice: Symmetry,
    /// The mover's pieces afterwards.
    own: Cells,
    /// The rival's pieces that it takes off, and those that it puts down.
    taken: Cells,
    given: Cells,
    /// The cells that a jump passes.
    passed: Cells,
}

/// A row of a layer, with the mover's pieces in it.
#[derive(Clone, Copy)]
pub(super) struct Row {
    pub layer: usize,
    pub number: usize,
    pub own: Cells,
}

/// An edge that has found the row that it leads to.
pub(super) struct Route<'a> {
    pub row: usize,
    grid: &'a Grid,
    symmetry: Symmetry,
    near: (&'a Columns, End),
    far: (&'a Columns, End),
}

impl<'a> Route<'a> {
    fn link(&self, (from, start): (&'a Columns, End), symmetry: Symmetry, (to, end): (&'a Columns, End)) -> Link<'a> {
        Link { from, map: ColumnMap::new(self.grid.all(), start, self.grid.image(symmetry), end), to }
    }

    pub fn forwards(&self) -> Link<'a> {
        self.link(self.near, self.symmetry, self.far)
    }

    pub fn backwards(&self) -> Link<'a> {
        self.link(self.far, self.grid.inverse(self.symmetry), self.near)
    }
}

/// The turns from the positions of one slice.
pub(super) struct Graph<'a> {
    pub index: &'a Index<'a>,
    pub grid: &'a Grid,
    /// First the slice itself, then the slices after a drop, and then the slice with ever more pieces lifted.
    pub layers: Vec<Layer>,
    /// For each number of the mover's and of the rival's pieces lifted.
    places: [[usize; 6]; 6],
    /// Where a captain is dropped, the layer then, and the symmetry that leads into it.
    drops: Vec<(Cells, usize, Symmetry)>,
}

/// The ways in which pieces of `slice` can be jumped, the fewest first.
pub(super) fn liftings(slices: &Slices, slice: usize) -> impl Iterator<Item = Lifted> {
    let (pieces, most) = (slices.list[slice].material.pieces, slices.game.definition().longest_jump());
    (1..=most)
        .flat_map(|count| (0..=count).map(move |own| [own, count - own]))
        .filter(move |&[own, rival]| own < pieces[0] && rival <= pieces[1])
}

impl<'a> Graph<'a> {
    pub fn new(index: &'a Index<'a>, slice: usize) -> Self {
        let (reached, mut places) = (index.slices.after_a_turn(slice), [[0; 6]; 6]);
        let mut layers: Vec<_> = reached.iter().map(|&slice| Layer::new(index, slice, [0; 2])).collect();
        for lifted in liftings(index.slices, slice) {
            places[lifted[0]][lifted[1]] = layers.len();
            layers.push(Layer::new(index, slice, lifted));
        }
        let edge =
            |(cells, after, to_slice)| Some((cells, reached.iter().position(|&slice| slice == after)?, to_slice));
        let drops = index.slices.drops(slice).into_iter().filter_map(edge).collect();
        Self { index, grid: &index.slices.grid, layers, places, drops }
    }

    pub fn layer(&self, [own, rival]: Lifted) -> usize {
        self.places[own][rival]
    }

    pub fn route(&self, from: Row, edge: &Edge) -> Route<'_> {
        let (grid, to) = (self.grid, &self.layers[edge.layer]);
        let (row, symmetry) = to.orbits.find(grid.moved(edge.own, edge.to_slice));
        let symmetry = grid.product(edge.to_slice, symmetry);
        let near = End { own: from.own, extra: edge.taken };
        let far = End { own: to.orbits.rows[row].0, extra: grid.moved(edge.given, symmetry) };
        Route { row, grid, symmetry, near: (&self.layers[from.layer].columns, near), far: (&to.columns, far) }
    }

    /// The turns from a row of the slice. The cheap ones come first.
    pub fn turns(&self, own: Cells, edges: &mut Vec<Edge>) {
        let (material, mut in_reach) = (&self.index.slices.list[self.layers[0].slice].material, 0);
        let stay = Edge { layer: 0, to_slice: 0, own, taken: 0, given: 0, passed: 0 };
        edges.clear();
        for from in own.indices() {
            for ray in &self.grid.rays[usize::from(from)] {
                let (mut passed, mut lifted) = (0, [0; 2]);
                for &to in ray {
                    if !own.has(to) && lifted[1] <= material.pieces[1] {
                        let (layer, after) = (self.layer(lifted), own & !passed ^ 1 << from | 1 << to);
                        edges.push(Edge { layer, own: after, taken: passed & !own, passed, ..stay });
                    }
                    passed |= 1 << to;
                    lifted[usize::from(!own.has(to))] += 1;
                }
                in_reach |= passed & !own;
            }
        }
        for &(cells, layer, to_slice) in &self.drops {
            edges.extend((cells & !own).indices().map(|to| Edge { layer, to_slice, own: own | 1 << to, ..stay }));
            in_reach |= cells & !own;
        }
        // The mover passes when the rival stands on every cell that a piece could go to.
        if in_reach.count_ones() as usize <= material.pieces[1] {
            edges.push(Edge { taken: in_reach, given: in_reach, ..stay });
        }
        edges.sort_by_key(|edge| edge.layer);
    }

    /// The ways to put down one lifted piece of `player` on one of `cells`, after `before`.
    fn placings(&self, before: Edge, player: usize, cells: Cells) -> impl Iterator<Item = Edge> {
        let mut lifted = self.layers[before.layer].lifted;
        lifted[player] -= 1;
        let edge = Edge { layer: self.layer(lifted), ..before };
        (self.grid.all() & cells & !before.own).indices().map(move |cell| match player {
            0 => Edge { own: edge.own | 1 << cell, ..edge },
            _ => Edge { given: 1 << cell, ..edge },
        })
    }

    /// The edges from a row that has a piece of `player` lifted.
    pub fn relocations(&self, Row { layer, own, .. }: Row, player: usize) -> impl Iterator<Item = Edge> {
        self.placings(Edge { layer, to_slice: 0, own, taken: 0, given: 0, passed: 0 }, player, Cells::MAX)
    }

    /// The true edges after a jump over pieces of both players. Those cannot merely change places,
    /// since the first to move needs an empty cell. So the rival's stay, or some piece leaves the line.
    pub fn endings(&self, jump: Edge) -> impl Iterator<Item = Edge> {
        let [own, _] = self.layers[jump.layer].lifted;
        let rivals_stay = Edge { layer: self.layer([own, 0]), given: jump.taken, ..jump };
        [0, 1].into_iter().flat_map(move |player| self.placings(jump, player, !jump.passed)).chain([rivals_stay])
    }
}
