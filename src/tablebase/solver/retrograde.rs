//! One step back: from the positions that end in n turns to the wins, or the losses, of one slice that end in n + 1.
//!
//! Only the *frontier*, which is what the last step has decided, is followed backwards. A node is a win for the mover
//! once one edge from it is, and a loss once all are, which is checked by following its edges forwards.

use std::io;
use std::ops::Range;
use std::sync::OnceLock;

use super::bits::{BitRows, ColumnList, Marks};
use super::columns::ColumnMap;
use super::graph::{Edge, Graph, Layer, Row};
use crate::hex::CellSet;
use crate::rules::MAX_SIDES;
use crate::tablebase::Value;
use crate::tablebase::parallel::in_parallel;
use crate::tablebase::subsets::{compress, expand, subsets};

/// So many scattered bits are fetched before the first is set.
const FETCHED_TOGETHER: usize = 64;

/// Some positions of one slice or layer, row by row.
pub(super) type Batch = Vec<ColumnList>;

/// Of a turn, for the player who makes it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Win,
    Loss,
}

impl Verdict {
    pub fn value(self, turns: u32) -> Value {
        if self == Self::Win { Value::Win(turns) } else { Value::Loss(turns) }
    }

    /// For the other player.
    pub fn opposite(self) -> Self {
        if self == Self::Win { Self::Loss } else { Self::Win }
    }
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

type RowWork<'a> = dyn Fn(&mut Scratch, Row) -> ColumnList + Sync + 'a;

/// Does `work` for each row of those `layers` that have these `numbers`.
fn each_row(layers: &[Layer], numbers: Range<usize>, work: &RowWork<'_>) -> Vec<Batch> {
    let rows = |layer: usize| &layers[layer].orbits.rows;
    let jobs: Vec<_> = numbers.clone().flat_map(|layer| (0..rows(layer).len()).map(move |row| (layer, row))).collect();
    let results: Vec<OnceLock<ColumnList>> = jobs.iter().map(|_| OnceLock::new()).collect();
    in_parallel(jobs.len(), &|own_jobs| {
        let mut scratch = Scratch::default();
        for job in own_jobs {
            let (layer, number) = jobs[job];
            results[job].get_or_init(|| work(&mut scratch, Row { layer, number, own: rows(layer)[number].0 }));
        }
    });
    let mut results = results.into_iter().map(|frontier| frontier.into_inner().unwrap_or_default());
    numbers.map(|layer| results.by_ref().take(rows(layer).len()).collect()).collect()
}

/// Finds the positions of one slice that have one verdict.
pub(super) struct Retrograde<'a> {
    graph: Graph<'a>,
    verdict: Verdict,
    /// The positions that have been found, and those in which the game is over.
    decided: BitRows,
    /// For each layer, the nodes that have the verdict. The winning ends of whole turns are never asked for.
    known: Vec<BitRows>,
}

impl<'a> Retrograde<'a> {
    /// `None` if there is not the memory.
    pub fn new(graph: Graph<'a>, verdict: Verdict) -> Option<Self> {
        let bits = |layer: &Layer| BitRows::new(layer.orbits.rows.len(), layer.columns.ranks.count);
        let known = |layer: &Layer| match (layer.lifted, verdict) {
            ([0, 0], Verdict::Win) => BitRows::new(0, 0),
            _ => bits(layer),
        };
        let (known, decided) = (graph.layers.iter().map(known).collect::<Option<_>>()?, bits(&graph.layers[0])?);
        Some(Self { graph, verdict, decided, known })
    }

    fn each_row_of(&self, layer: usize, work: &RowWork<'_>) -> Batch {
        each_row(&self.graph.layers, layer..layer + 1, work).pop().unwrap_or_default()
    }

    /// The positions with a full centre that have the verdict.
    pub fn terminal_positions(&self) -> Batch {
        let (slices, grid, layer) = (self.graph.index.slices, self.graph.grid, &self.graph.layers[0]);
        self.each_row_of(0, &|_, Row { number: row, own, .. }| {
            let (rivals_part, mut counts) = (grid.centre & !own, [0; MAX_SIDES]);
            (counts[0], counts[1]) = ((grid.centre & own).count_ones(), rivals_part.count_ones());
            let others = slices.list[layer.slice].material.pieces[1].checked_sub(counts[1] as usize);
            let Some((others, winner)) = others.zip(slices.game.majority(counts)) else { return ColumnList::default() };
            let (filled, free_cells) =
                (compress(rivals_part, own), grid.size() - (own | grid.centre).count_ones() as usize);
            let rank = |set| layer.columns.ranks.of(expand(set, filled) | filled) as u32;
            let columns: Vec<_> = subsets(free_cells, others).map(rank).collect();
            self.decided.row(row).add(&columns);
            let has_verdict = (winner.index() == 0) == (self.verdict == Verdict::Win);
            ColumnList::of(if has_verdict { &columns } else { &[] })
        })
    }

    /// Takes in positions that an earlier run has found.
    pub fn restore(&self, positions: &Batch) {
        self.each_row_of(0, &|_, row| {
            self.decided.row(row.number).add(&positions[row.number].columns());
            ColumnList::default()
        });
    }

    /// Marks in `arrived` the nodes of layer `to` that are these `positions` of the rival's. The other player's pieces
    /// are then the rows.
    fn arrive(&self, positions: &Batch, to: &Layer, arrived: &BitRows) {
        let (index, grid) = (self.graph.index, self.graph.grid);
        let (rivals_slice, _) = index.slices.swapped(to.slice);
        let (from, (_, to_slice)) = ([Layer::new(index, rivals_slice, [0; 2])], index.slices.swapped(rivals_slice));
        each_row(&from, 0..1, &|Scratch { places, .. }, Row { number: row, own, .. }| {
            if positions[row].is_empty() {
                return ColumnList::default();
            }
            let rivals = ColumnMap::of_cells((grid.all() & !own).indices().map(|cell| grid.moved(1 << cell, to_slice)));
            let images: Vec<_> =
                grid.symmetries().map(|symmetry| grid.moved(own, grid.product(to_slice, symmetry))).collect();
            positions[row].for_each(|column| {
                let (row, symmetry) = to.orbits.find(rivals.apply(&from[0].columns, column));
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

    /// Gives the verdict to the ends of turns that the last step has decided and to the nodes that lead there, and
    /// returns each layer's frontier. `decided_in` gives those positions of a slice, with the rival to move.
    pub fn propagate(
        &self,
        decided_in: &dyn Fn(usize) -> io::Result<Batch>,
        arrived: &mut BitRows,
    ) -> io::Result<Vec<Batch>> {
        let (layers, mut frontier) = (&self.graph.layers, Vec::new());
        for (number, layer) in layers.iter().enumerate().take_while(|(_, layer)| layer.lifted == [0; 2]) {
            arrived.reshape(layer.columns.ranks.count);
            self.arrive(&decided_in(self.graph.index.slices.swapped(layer.slice).0)?, layer, arrived);
            frontier.push(self.each_row_of(number, &|Scratch { list, .. }, row| {
                arrived.row(row.number).drain_into(list);
                if self.verdict == Verdict::Loss {
                    self.known[number].row(row.number).add(list);
                }
                ColumnList::of(list)
            }));
        }
        let lifted_count = |layer: &Layer| layer.lifted[0] + layer.lifted[1];
        for stage in layers.chunk_by(|a, b| lifted_count(a) == lifted_count(b)).skip(1) {
            let lift = |scratch: &mut Scratch, row| self.lift(scratch, &frontier, row);
            let more = each_row(layers, frontier.len()..frontier.len() + stage.len(), &lift);
            frontier.extend(more);
        }
        Ok(frontier)
    }

    /// Marks the columns from which `edge` leads to the frontier.
    fn follow_back(&self, from: Row, edge: &Edge, frontier: &[Batch], marks: &mut Marks) {
        let route = self.graph.route(from, edge);
        let columns = &frontier[edge.layer][route.row];
        if !columns.is_empty() {
            route.backwards().mark(columns, marks);
        }
    }

    /// Moves from `list` to `found` the columns for which `edge` wins or, under the other verdict, does not yet lose.
    fn partition(&self, from: Row, edge: &Edge, list: &mut Vec<u32>, found: &mut Vec<u32>) {
        if !list.is_empty() {
            let route = self.graph.route(from, edge);
            let known = self.known[edge.layer].row(route.row);
            route.forwards().partition(list, known, self.verdict == Verdict::Win, found);
        }
    }

    /// The frontier of a row with pieces lifted, from that of the layers with one piece fewer lifted.
    fn lift(&self, scratch: &mut Scratch, frontier: &[Batch], row: Row) -> ColumnList {
        let (Scratch { marks, list, found, .. }, graph) = (scratch, &self.graph);
        let (layer, known) = (&graph.layers[row.layer], self.known[row.layer].row(row.number));
        let [own_lifted, rivals_lifted] = layer.lifted;
        if own_lifted > 0 {
            graph.relocations(row, 0).for_each(|edge| self.follow_back(row, &edge, frontier, marks));
        }
        if rivals_lifted > 0 {
            let before = graph.layer([own_lifted, rivals_lifted - 1]);
            graph.layers[before].columns.mark_with_a_piece_lifted(&frontier[before][row.number], &layer.columns, marks);
        }
        // A jump cannot take every edge from a mixed node, so any change among them may matter to it.
        marks.drain_into(Some(known).filter(|_| !layer.is_mixed()), list);
        let touched = layer.is_mixed().then(|| ColumnList::of(list));
        if self.verdict == Verdict::Loss && !list.is_empty() {
            for edge in graph.relocations(row, usize::from(own_lifted == 0)) {
                found.clear();
                self.partition(row, &edge, list, found);
            }
        }
        known.add(list);
        touched.unwrap_or_else(|| ColumnList::of(list))
    }

    /// The positions to which `frontier` gives the verdict.
    pub fn decide(&self, frontier: &[Batch]) -> Batch {
        self.each_row_of(0, &|Scratch { marks, doubts, list, found, edges, .. }, from| {
            let (decided, verdict) = (self.decided.row(from.number), self.verdict);
            let is_sure = |edge: &Edge| verdict == Verdict::Win && !self.graph.layers[edge.layer].is_mixed();
            self.graph.turns(from.own, edges);
            edges
                .iter()
                .for_each(|edge| self.follow_back(from, edge, frontier, if is_sure(edge) { marks } else { doubts }));
            marks.drain_into(Some(decided), found);
            decided.add(found);
            doubts.drain_into(Some(decided), list);
            for edge in edges.iter().filter(|edge| !is_sure(edge)) {
                let before = found.len();
                self.partition(from, edge, list, found);
                if self.graph.layers[edge.layer].is_mixed() && found.len() > before {
                    let mut unsure = found.split_off(before);
                    self.graph.endings(*edge).for_each(|ending| self.partition(from, &ending, &mut unsure, found));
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
