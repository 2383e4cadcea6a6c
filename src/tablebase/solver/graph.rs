//! The turns of Haneto as edges between rows, each for all of a row's columns at once.
//!
//! A *layer* has a slice's positions as the mover leaves them, with so many of each player's pieces
//! lifted off. A lifted piece may go anywhere, so every jump that lifts it leads to one node, whose
//! own edges put it down again.

use std::collections::HashMap;
use std::sync::Arc;

use super::columns::{ColumnMap, Columns, End, Link};
use crate::hex::CellSet;
use crate::rules::Rules;
use crate::tablebase::grid::{Cells, Grid, Symmetry};
use crate::tablebase::index::Index;
use crate::tablebase::material::Material;
use crate::tablebase::orbits::Orbits;

/// The mover's pieces, and the rival's.
pub(super) type Lifted = [usize; 2];

pub(super) struct Layer {
    pub slice: usize,
    pub lifted: Lifted,
    pub orbits: Arc<Orbits>,
    pub columns: Arc<Columns>,
}

impl Layer {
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

pub(super) struct Graph<'a> {
    pub index: &'a Index,
    /// First those with nothing lifted, in the order of the slices; then ever more.
    pub layers: Vec<Layer>,
    /// For each slice, and each number of the mover's and of the rival's pieces lifted.
    places: Vec<[[usize; 6]; 6]>,
    /// For each slice: where a captain is dropped, the slice then, and the symmetry that leads into it.
    drops: Vec<Vec<(Cells, usize, Symmetry)>>,
}

/// The ways in which `count` pieces can be jumped.
pub(super) fn liftings(material: &Material, count: usize) -> impl Iterator<Item = Lifted> {
    (0..=count)
        .map(move |own| [own, count - own])
        .filter(|&[own, rival]| own < material.pieces[0] && rival <= material.pieces[1])
}

impl<'a> Graph<'a> {
    pub fn new(index: &'a Index) -> Self {
        let (grid, mut layers, mut places) = (&index.grid, Vec::new(), vec![[[0; 6]; 6]; index.slices.len()]);
        let (mut known_orbits, mut known_columns) = (HashMap::new(), HashMap::new());
        for count in 0..=index.game.definition().longest_jump() {
            for (place, slice) in index.slices.iter().enumerate() {
                for lifted in liftings(&slice.material, count) {
                    let [own, rival] = [0, 1].map(|player| slice.material.pieces[player] - lifted[player]);
                    let orbits = known_orbits
                        .entry((slice.group, own))
                        .or_insert_with(|| Arc::new(Orbits::new(grid, slice.group, own)));
                    let columns = known_columns
                        .entry((own, rival))
                        .or_insert_with(|| Arc::new(Columns::new(grid.size() - own, rival)));
                    places[place][lifted[0]][lifted[1]] = layers.len();
                    layers.push(Layer { slice: place, lifted, orbits: orbits.clone(), columns: columns.clone() });
                }
            }
        }
        let drops_of = |material: &Material| {
            let edge = |(cells, after)| index.slice_of(&after).map(|(slice, to_slice)| (cells, slice, to_slice));
            material.drops().filter_map(edge).collect()
        };
        Self { index, layers, places, drops: index.slices.iter().map(|slice| drops_of(&slice.material)).collect() }
    }

    pub fn layer(&self, slice: usize, [own, rival]: Lifted) -> usize {
        self.places[slice][own][rival]
    }

    pub fn route(&self, from: Row, edge: &Edge) -> Route<'_> {
        let (grid, to) = (&self.index.grid, &self.layers[edge.layer]);
        let (row, symmetry) = to.orbits.find(grid.moved(edge.own, edge.to_slice));
        let symmetry = grid.product(edge.to_slice, symmetry);
        let near = End { own: from.own, extra: edge.taken };
        let far = End { own: to.orbits.rows[row].0, extra: grid.moved(edge.given, symmetry) };
        Route { row, grid, symmetry, near: (&self.layers[from.layer].columns, near), far: (&to.columns, far) }
    }

    /// The turns from a row of `slice`. The cheap ones come first.
    pub fn turns(&self, slice: usize, own: Cells, edges: &mut Vec<Edge>) {
        let (material, mut in_reach) = (&self.index.slices[slice].material, 0);
        let stay = Edge { layer: slice, to_slice: 0, own, taken: 0, given: 0, passed: 0 };
        edges.clear();
        for from in own.indices() {
            for ray in &self.index.grid.rays[usize::from(from)] {
                let (mut passed, mut lifted) = (0, [0; 2]);
                for &to in ray {
                    if !own.has(to) && lifted[1] <= material.pieces[1] {
                        let (layer, after) = (self.layer(slice, lifted), own & !passed ^ 1 << from | 1 << to);
                        edges.push(Edge { layer, own: after, taken: passed & !own, passed, ..stay });
                    }
                    passed |= 1 << to;
                    lifted[usize::from(!own.has(to))] += 1;
                }
                in_reach |= passed & !own;
            }
        }
        for &(cells, layer, to_slice) in &self.drops[slice] {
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
        let Layer { slice, mut lifted, .. } = self.layers[before.layer];
        lifted[player] -= 1;
        let edge = Edge { layer: self.layer(slice, lifted), ..before };
        (self.index.grid.all() & cells & !before.own).indices().map(move |cell| match player {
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
        let Layer { slice, lifted: [own, _], .. } = self.layers[jump.layer];
        let rivals_stay = Edge { layer: self.layer(slice, [own, 0]), given: jump.taken, ..jump };
        [0, 1].into_iter().flat_map(move |player| self.placings(jump, player, !jump.passed)).chain([rivals_stay])
    }
}
