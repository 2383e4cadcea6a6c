//! One step back: from the positions that end in n turns to those that end in n + 1.
//!
//! Only the *frontier*, which is what the last step has decided, is followed backwards. A node is a win for the mover
//! once one edge from it is, and a loss once all are, which is checked by following its edges forwards.

use std::ops::Range;
use std::sync::OnceLock;

use super::bits::{BitRows, ColumnList, Marks};
use super::columns::ColumnMap;
use super::graph::{Edge, Graph, Layer, Row};
use crate::hex::CellSet;
use crate::rules::MAX_SIDES;
use crate::tablebase::parallel::in_parallel;
use crate::tablebase::subsets::{compress, expand, subsets};

/// So many scattered bits are fetched before the first is set.
const FETCHED_TOGETHER: usize = 64;

/// For each slice or layer, and each of its rows.
pub(super) type Batch = Vec<Vec<ColumnList>>;

/// Of a turn, for the player who makes it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Win,
    Loss,
}

#[derive(Default)]
struct Scratch {
    marks: Marks,
    /// What a mixed jump has pointed to.
    doubts: Marks,
    list: Vec<u32>,
    found: Vec<u32>,
    edges: Vec<Edge>,
    places: Vec<usize>,
}

pub(super) struct Retrograde<'a> {
    graph: Graph<'a>,
    /// For each slice, the positions that have a value.
    decided: Vec<BitRows>,
    /// For each slice, the ends of turns whose positions have just got one.
    arrived: Vec<BitRows>,
    /// For each layer, by verdict. The winning ends of whole turns are never asked for.
    known: Vec<[BitRows; 2]>,
}

impl<'a> Retrograde<'a> {
    /// `None` if there is not the memory.
    pub fn new(graph: Graph<'a>) -> Option<Self> {
        let bits =
            |layer: usize| BitRows::new(graph.layers[layer].orbits.rows.len(), graph.layers[layer].columns.ranks.count);
        let slices = 0..graph.index.slices.len();
        let both =
            |layer| Some([if slices.contains(&layer) { BitRows::new(0, 0) } else { bits(layer) }?, bits(layer)?]);
        let known = (0..graph.layers.len()).map(both).collect::<Option<_>>()?;
        let (decided, arrived) =
            (slices.clone().map(bits).collect::<Option<_>>()?, slices.map(bits).collect::<Option<_>>()?);
        Some(Self { graph, decided, arrived, known })
    }

    fn slices(&self) -> Range<usize> {
        0..self.decided.len()
    }

    fn each_row(&self, layers: Range<usize>, work: &(dyn Fn(&mut Scratch, Row) -> ColumnList + Sync)) -> Batch {
        let rows = |layer: usize| &self.graph.layers[layer].orbits.rows;
        let jobs: Vec<_> =
            layers.clone().flat_map(|layer| (0..rows(layer).len()).map(move |row| (layer, row))).collect();
        let results: Vec<OnceLock<ColumnList>> = jobs.iter().map(|_| OnceLock::new()).collect();
        in_parallel(jobs.len(), &|own_jobs| {
            let mut scratch = Scratch::default();
            for job in own_jobs {
                let (layer, number) = jobs[job];
                results[job].get_or_init(|| work(&mut scratch, Row { layer, number, own: rows(layer)[number].0 }));
            }
        });
        let mut results = results.into_iter().map(|frontier| frontier.into_inner().unwrap_or_default());
        layers.map(|layer| results.by_ref().take(rows(layer).len()).collect()).collect()
    }

    /// The positions with a full centre that `player` has won: 0 is the mover, and 1 the rival.
    pub fn terminal_positions(&self, player: usize) -> Batch {
        let (index, grid) = (self.graph.index, &self.graph.index.grid);
        self.each_row(self.slices(), &|_, Row { layer: slice, number: row, own }| {
            let (rivals_part, mut counts) = (grid.centre & !own, [0; MAX_SIDES]);
            (counts[0], counts[1]) = ((grid.centre & own).count_ones(), rivals_part.count_ones());
            let others = index.slices[slice].material.pieces[1].checked_sub(counts[1] as usize);
            let Some(others) =
                others.filter(|_| index.game.majority(counts).is_some_and(|side| side.index() == player))
            else {
                return ColumnList::default();
            };
            let (filled, free_cells) =
                (compress(rivals_part, own), grid.size() - (own | grid.centre).count_ones() as usize);
            let rank = |set| index.slices[slice].columns.of(expand(set, filled) | filled) as u32;
            let columns: Vec<_> = subsets(free_cells, others).map(rank).collect();
            self.decided[slice].row(row).add(&columns);
            ColumnList::of(&columns)
        })
    }

    /// Takes in positions that an earlier run has decided.
    pub fn restore(&self, positions: &Batch) {
        self.each_row(self.slices(), &|_, row| {
            self.decided[row.layer].row(row.number).add(&positions[row.layer][row.number].columns());
            ColumnList::default()
        });
    }

    /// Notes `positions` as the other player has left them, whose pieces are then the rows.
    pub fn arrive(&self, positions: &Batch) {
        let (index, grid) = (self.graph.index, &self.graph.index.grid);
        let swapped: Vec<_> = index.slices.iter().map(|slice| index.slice_of(&slice.material.swapped())).collect();
        self.each_row(self.slices(), &|Scratch { places, .. }, Row { layer: slice, number: row, own }| {
            let frontier = &positions[slice][row];
            let Some((other, to_slice)) = swapped[slice].filter(|_| !frontier.is_empty()) else {
                return ColumnList::default();
            };
            let (from, to, arrived) = (&self.graph.layers[slice], &self.graph.layers[other], &self.arrived[other]);
            let rivals = ColumnMap::of_cells((grid.all() & !own).indices().map(|cell| grid.moved(1 << cell, to_slice)));
            let images: Vec<_> =
                grid.symmetries().map(|symmetry| grid.moved(own, grid.product(to_slice, symmetry))).collect();
            frontier.for_each(|column| {
                let (row, symmetry) = to.orbits.find(rivals.apply(&from.columns, column));
                let (rival, stabiliser) = to.orbits.rows[row];
                for kept in stabiliser.indices() {
                    let own = images[usize::from(grid.product(symmetry, kept))];
                    places.push(arrived.prefetch(row, to.columns.ranks.of(compress(own, rival))));
                }
                if places.len() >= FETCHED_TOGETHER {
                    places.drain(..).for_each(|place| arrived.insert(place));
                }
            });
            places.drain(..).for_each(|place| arrived.insert(place));
            ColumnList::default()
        });
    }

    /// Gives `verdict` to what has arrived and to the nodes that lead there, and returns each layer's frontier.
    pub fn propagate(&self, verdict: Verdict) -> Batch {
        let mut frontier = self.each_row(self.slices(), &|Scratch { list, .. }, row| {
            self.arrived[row.layer].row(row.number).drain_into(list);
            if verdict == Verdict::Loss {
                self.known[row.layer][verdict as usize].row(row.number).add(list);
            }
            ColumnList::of(list)
        });
        let lifted_count = |layer: &Layer| layer.lifted[0] + layer.lifted[1];
        for stage in self.graph.layers.chunk_by(|a, b| lifted_count(a) == lifted_count(b)).skip(1) {
            let lift = |scratch: &mut Scratch, row| self.lift(scratch, verdict, &frontier, row);
            let more = self.each_row(frontier.len()..frontier.len() + stage.len(), &lift);
            frontier.extend(more);
        }
        frontier
    }

    /// Marks the columns from which `edge` leads to the frontier.
    fn follow_back(&self, from: Row, edge: &Edge, frontier: &Batch, marks: &mut Marks) {
        let route = self.graph.route(from, edge);
        let columns = &frontier[edge.layer][route.row];
        if !columns.is_empty() {
            route.backwards().mark(columns, marks);
        }
    }

    /// Moves from `list` to `found` the columns for which `edge` wins or, under the other verdict, does not yet lose.
    fn partition(&self, from: Row, edge: &Edge, verdict: Verdict, list: &mut Vec<u32>, found: &mut Vec<u32>) {
        if !list.is_empty() {
            let route = self.graph.route(from, edge);
            let known = self.known[edge.layer][verdict as usize].row(route.row);
            route.forwards().partition(list, known, verdict == Verdict::Win, found);
        }
    }

    /// The frontier of a row with pieces lifted, from that of the layers with one piece fewer lifted.
    fn lift(&self, scratch: &mut Scratch, verdict: Verdict, frontier: &Batch, row: Row) -> ColumnList {
        let (Scratch { marks, list, found, .. }, graph) = (scratch, &self.graph);
        let (layer, known) = (&graph.layers[row.layer], self.known[row.layer][verdict as usize].row(row.number));
        let [own_lifted, rivals_lifted] = layer.lifted;
        if own_lifted > 0 {
            graph.relocations(row, 0).for_each(|edge| self.follow_back(row, &edge, frontier, marks));
        }
        if rivals_lifted > 0 {
            let before = graph.layer(layer.slice, [own_lifted, rivals_lifted - 1]);
            graph.layers[before].columns.mark_with_a_piece_lifted(&frontier[before][row.number], &layer.columns, marks);
        }
        // A jump cannot take every edge from a mixed node, so any change among them may matter to it.
        marks.drain_into(Some(known).filter(|_| !layer.is_mixed()), list);
        let touched = layer.is_mixed().then(|| ColumnList::of(list));
        if verdict == Verdict::Loss && !list.is_empty() {
            for edge in graph.relocations(row, usize::from(own_lifted == 0)) {
                found.clear();
                self.partition(row, &edge, verdict, list, found);
            }
        }
        known.add(list);
        touched.unwrap_or_else(|| ColumnList::of(list))
    }

    /// The positions that `frontier` has won or lost for the mover, as `verdict` says.
    pub fn decide(&self, verdict: Verdict, frontier: &Batch) -> Batch {
        self.each_row(self.slices(), &|Scratch { marks, doubts, list, found, edges, .. }, from| {
            let decided = self.decided[from.layer].row(from.number);
            let is_sure = |edge: &Edge| verdict == Verdict::Win && !self.graph.layers[edge.layer].is_mixed();
            self.graph.turns(from.layer, from.own, edges);
            edges
                .iter()
                .for_each(|edge| self.follow_back(from, edge, frontier, if is_sure(edge) { marks } else { doubts }));
            marks.drain_into(Some(decided), found);
            decided.add(found);
            doubts.drain_into(Some(decided), list);
            for edge in edges.iter().filter(|edge| !is_sure(edge)) {
                let before = found.len();
                self.partition(from, edge, verdict, list, found);
                if self.graph.layers[edge.layer].is_mixed() && found.len() > before {
                    let mut unsure = found.split_off(before);
                    self.graph
                        .endings(*edge)
                        .for_each(|ending| self.partition(from, &ending, verdict, &mut unsure, found));
                    list.append(&mut unsure);
                }
            }
            let settled = if verdict == Verdict::Win { found } else { list };
            settled.sort();
            decided.add(settled);
            ColumnList::of(settled)
        })
    }
}
