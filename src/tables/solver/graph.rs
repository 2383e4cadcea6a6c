//! The turns of Haneto as ways between rows, each for all of a row's columns at once.
//!
//! A *layer* has a slice's positions as the mover leaves them, with so many of each player's pieces
//! lifted off. A lifted piece may go anywhere, so every jump that lifts it leads to one node, whose
//! own ways put it down again.

use std::collections::HashMap;
use std::sync::Arc;

use super::columns::{Carrier, Columns, End};
use crate::hex::CellSet;
use crate::rules::Rules;
use crate::tables::grid::{Cells, Grid, Symmetry};
use crate::tables::layout::Layout;
use crate::tables::orbits::Orbits;
use crate::tables::stock::Stock;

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
pub(super) struct Way {
    pub layer: usize,
    /// Leads into the layer's slice.
    way_in: Symmetry,
    /// The mover's pieces afterwards.
    own: Cells,
    /// The rival's pieces that it takes off, and those that it puts down.
    taken: Cells,
    given: Cells,
    /// The cells that a jump passes.
    passed: Cells,
}

/// A way that has found its row.
pub(super) struct Edge {
    pub row: usize,
    symmetry: Symmetry,
    near: End,
    far: End,
}

impl Edge {
    pub fn forwards(&self, grid: &Grid) -> Carrier {
        Carrier::new(grid.all(), self.near, grid.image(self.symmetry), self.far)
    }

    pub fn backwards(&self, grid: &Grid) -> Carrier {
        Carrier::new(grid.all(), self.far, grid.image(grid.inverse(self.symmetry)), self.near)
    }
}

pub(super) struct Graph<'a> {
    pub layout: &'a Layout,
    /// First those with nothing lifted, in the order of the slices; then ever more.
    pub layers: Vec<Layer>,
    /// For each slice, and each number of the mover's and of the rival's pieces lifted.
    places: Vec<[[usize; 6]; 6]>,
    /// For each slice: where a captain is dropped, the slice then, and the symmetry that leads into it.
    drops: Vec<Vec<(Cells, usize, Symmetry)>>,
}

/// The ways in which `count` pieces can be jumped.
pub(super) fn liftings(stock: &Stock, count: usize) -> impl Iterator<Item = Lifted> {
    (0..=count)
        .map(move |own| [own, count - own])
        .filter(|&[own, rival]| own < stock.pieces[0] && rival <= stock.pieces[1])
}

impl<'a> Graph<'a> {
    pub fn new(layout: &'a Layout) -> Self {
        let (grid, mut layers, mut places) = (&layout.grid, Vec::new(), vec![[[0; 6]; 6]; layout.slices.len()]);
        let (mut known_orbits, mut known_columns) = (HashMap::new(), HashMap::new());
        for count in 0..=layout.game.definition().longest_jump() {
            for (place, slice) in layout.slices.iter().enumerate() {
                for lifted in liftings(&slice.stock, count) {
                    let [own, rival] = [0, 1].map(|player| slice.stock.pieces[player] - lifted[player]);
                    let orbits = known_orbits
                        .entry((slice.group, own))
                        .or_insert_with(|| Arc::new(Orbits::new(grid, slice.group, own)));
                    let columns = known_columns
                        .entry((own, rival))
                        .or_insert_with(|| Arc::new(Columns::new(grid.size() - own, rival)));
                    places[place][lifted[0]][lifted[1]] = layers.len();
                    layers.push(Layer {
                        slice: place,
                        lifted,
                        orbits: Arc::clone(orbits),
                        columns: Arc::clone(columns),
                    });
                }
            }
        }
        let drops_of = |stock: &Stock| {
            let way = |(cells, after)| layout.way_to(&after).map(|(slice, way_in)| (cells, slice, way_in));
            stock.drops().filter_map(way).collect()
        };
        Self { layout, layers, places, drops: layout.slices.iter().map(|slice| drops_of(&slice.stock)).collect() }
    }

    pub fn layer(&self, slice: usize, [own, rival]: Lifted) -> usize {
        self.places[slice][own][rival]
    }

    /// `way` as it goes from the row that has `own`.
    pub fn edge(&self, own: Cells, way: &Way) -> Edge {
        let (grid, orbits) = (&self.layout.grid, &self.layers[way.layer].orbits);
        let (row, symmetry) = orbits.find(grid.moved(way.own, way.way_in));
        let symmetry = grid.product(way.way_in, symmetry);
        let far = End { own: orbits.rows[row].0, extra: grid.moved(way.given, symmetry) };
        Edge { row, symmetry, near: End { own, extra: way.taken }, far }
    }

    /// The turns from a row of `slice`. The cheap ones come first.
    pub fn turns(&self, slice: usize, own: Cells, ways: &mut Vec<Way>) {
        let (stock, mut in_reach) = (&self.layout.slices[slice].stock, 0);
        let stay = Way { layer: slice, way_in: 0, own, taken: 0, given: 0, passed: 0 };
        ways.clear();
        for from in own.indices() {
            for ray in &self.layout.grid.rays[usize::from(from)] {
                let (mut passed, mut lifted) = (0, [0; 2]);
                for &to in ray {
                    if !own.has(to) && lifted[1] <= stock.pieces[1] {
                        let (layer, after) = (self.layer(slice, lifted), own & !passed ^ 1 << from | 1 << to);
                        ways.push(Way { layer, own: after, taken: passed & !own, passed, ..stay });
                    }
                    passed |= 1 << to;
                    lifted[usize::from(!own.has(to))] += 1;
                }
                in_reach |= passed & !own;
            }
        }
        for &(cells, layer, way_in) in &self.drops[slice] {
            ways.extend((cells & !own).indices().map(|to| Way { layer, way_in, own: own | 1 << to, ..stay }));
            in_reach |= cells & !own;
        }
        // The mover passes when the rival stands on every cell that a piece could go to.
        if in_reach.count_ones() as usize <= stock.pieces[1] {
            ways.push(Way { taken: in_reach, given: in_reach, ..stay });
        }
        ways.sort_by_key(|way| way.layer);
    }

    /// The ways to put down one lifted piece of `player` on one of `cells`, after `before`.
    fn placings(&self, before: Way, player: usize, cells: Cells) -> impl Iterator<Item = Way> {
        let Layer { slice, mut lifted, .. } = self.layers[before.layer];
        lifted[player] -= 1;
        let way = Way { layer: self.layer(slice, lifted), ..before };
        (self.layout.grid.all() & cells & !before.own).indices().map(move |cell| match player {
            0 => Way { own: way.own | 1 << cell, ..way },
            _ => Way { given: 1 << cell, ..way },
        })
    }

    /// The ways on from a row of `layer`, which has a piece of `player` lifted.
    pub fn relocations(&self, layer: usize, own: Cells, player: usize) -> impl Iterator<Item = Way> {
        self.placings(Way { layer, way_in: 0, own, taken: 0, given: 0, passed: 0 }, player, Cells::MAX)
    }

    /// The true ways on from a jump over pieces of both players. Those cannot merely change places,
    /// since the first to move needs an empty cell. So the rival's stay, or some piece leaves the line.
    pub fn endings(&self, jump: Way) -> impl Iterator<Item = Way> {
        let Layer { slice, lifted: [own, _], .. } = self.layers[jump.layer];
        let rivals_stay = Way { layer: self.layer(slice, [own, 0]), given: jump.taken, ..jump };
        [0, 1].into_iter().flat_map(move |player| self.placings(jump, player, !jump.passed)).chain([rivals_stay])
    }
}
