//! One step back: from the positions that end in n turns to those that end in n + 1.
//!
//! Only what has changed is followed backwards. A node is *good* for the mover once one way from it
//! is, and *bad* once all are, which is checked by following its ways forwards.

use std::ops::Range;
use std::sync::OnceLock;

use super::bits::{BitRows, Marks, News};
use super::columns::Carrier;
use super::graph::{Graph, Layer, Way};
use crate::hex::CellSet;
use crate::rules::MAX_SIDES;
use crate::tables::grid::Cells;
use crate::tables::parallel::share_out;
use crate::tables::subsets::{closed_up, opened_up, subsets};

/// So many scattered bits are fetched before the first is set.
const FETCHED_TOGETHER: usize = 64;

/// For each slice or layer, and each of its rows.
pub(super) type Batch = Vec<Vec<News>>;

/// Of a turn, for the player who makes it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Good,
    Bad,
}

#[derive(Default)]
struct Scratch {
    marks: Marks,
    /// What a mixed jump has pointed to.
    doubts: Marks,
    list: Vec<u32>,
    found: Vec<u32>,
    ways: Vec<Way>,
    places: Vec<usize>,
}

pub(super) struct Retrograde<'a> {
    graph: Graph<'a>,
    /// For each slice, the positions that have a value.
    decided: Vec<BitRows>,
    /// For each slice, the ends of turns whose positions have just got one.
    arrived: Vec<BitRows>,
    /// For each layer, by verdict. The good ends of whole turns are never asked for.
    known: Vec<[BitRows; 2]>,
}

impl<'a> Retrograde<'a> {
    /// `None` if there is not the memory.
    pub fn new(graph: Graph<'a>) -> Option<Self> {
        let bits =
            |layer: usize| BitRows::new(graph.layers[layer].orbits.rows.len(), graph.layers[layer].columns.ranks.count);
        let slices = 0..graph.layout.slices.len();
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

    /// Runs `work` for each row of `layers`, with the row's own pieces.
    fn each_row(
        &self,
        layers: Range<usize>,
        work: &(dyn Fn(&mut Scratch, usize, usize, Cells) -> News + Sync),
    ) -> Batch {
        let rows = |layer: usize| &self.graph.layers[layer].orbits.rows;
        let jobs: Vec<_> =
            layers.clone().flat_map(|layer| (0..rows(layer).len()).map(move |row| (layer, row))).collect();
        let results: Vec<OnceLock<News>> = jobs.iter().map(|_| OnceLock::new()).collect();
        share_out(jobs.len(), &|own_jobs| {
            let mut scratch = Scratch::default();
            for job in own_jobs {
                let (layer, row) = jobs[job];
                results[job].get_or_init(|| work(&mut scratch, layer, row, rows(layer)[row].0));
            }
        });
        let mut results = results.into_iter().map(|news| news.into_inner().unwrap_or_default());
        layers.map(|layer| results.by_ref().take(rows(layer).len()).collect()).collect()
    }

    /// The positions with a full centre that `player` has won: 0 is the mover, and 1 the rival.
    pub fn finished(&self, player: usize) -> Batch {
        let (layout, grid) = (self.graph.layout, &self.graph.layout.grid);
        self.each_row(self.slices(), &|_, slice, row, own| {
            let (rivals_part, mut counts) = (grid.centre & !own, [0; MAX_SIDES]);
            (counts[0], counts[1]) = ((grid.centre & own).count_ones(), rivals_part.count_ones());
            let others = layout.slices[slice].stock.pieces[1].checked_sub(counts[1] as usize);
            let Some(others) =
                others.filter(|_| layout.game.majority(counts).is_some_and(|side| side.index() == player))
            else {
                return News::default();
            };
            let (filled, free_cells) =
                (closed_up(rivals_part, own), grid.size() - (own | grid.centre).count_ones() as usize);
            let rank = |set| layout.slices[slice].columns.of(opened_up(set, filled) | filled) as u32;
            let columns: Vec<_> = subsets(free_cells, others).map(rank).collect();
            self.decided[slice].row(row).add(&columns);
            News::of(&columns)
        })
    }

    /// Takes in positions that an earlier run has decided.
    pub fn recall(&self, positions: &Batch) {
        self.each_row(self.slices(), &|_, slice, row, _| {
            self.decided[slice].row(row).add(&positions[slice][row].columns());
            News::default()
        });
    }

    /// Notes `positions` as the other player has left them, whose pieces are then the rows.
    pub fn arrive(&self, positions: &Batch) {
        let (layout, grid) = (self.graph.layout, &self.graph.layout.grid);
        let swapped: Vec<_> = layout.slices.iter().map(|slice| layout.way_to(&slice.stock.swapped())).collect();
        self.each_row(self.slices(), &|Scratch { places, .. }, slice, row, own| {
            let news = &positions[slice][row];
            let Some((other, way_in)) = swapped[slice].filter(|_| !news.is_empty()) else { return News::default() };
            let (from, to, arrived) = (&self.graph.layers[slice], &self.graph.layers[other], &self.arrived[other]);
            let rivals = Carrier::of_cells((grid.all() & !own).indices().map(|cell| grid.moved(1 << cell, way_in)));
            let images: Vec<_> =
                grid.symmetries().map(|symmetry| grid.moved(own, grid.product(way_in, symmetry))).collect();
            news.for_each(|column| {
                let (row, symmetry) = to.orbits.find(rivals.carry(&from.columns, column));
                let (rival, keeping) = to.orbits.rows[row];
                for kept in keeping.indices() {
                    let own = images[usize::from(grid.product(symmetry, kept))];
                    places.push(arrived.aim(row, to.columns.ranks.of(closed_up(own, rival))));
                }
                if places.len() >= FETCHED_TOGETHER {
                    places.drain(..).for_each(|place| arrived.insert(place));
                }
            });
            places.drain(..).for_each(|place| arrived.insert(place));
            News::default()
        });
    }

    /// Gives `verdict` to what has arrived and to the nodes that lead there, and returns each layer's news.
    pub fn spread(&self, verdict: Verdict) -> Batch {
        let mut news = self.each_row(self.slices(), &|Scratch { list, .. }, slice, row, _| {
            self.arrived[slice].row(row).drain_into(list);
            if verdict == Verdict::Bad {
                self.known[slice][verdict as usize].row(row).add(list);
            }
            News::of(list)
        });
        let lifted_count = |layer: &Layer| layer.lifted[0] + layer.lifted[1];
        for stage in self.graph.layers.chunk_by(|a, b| lifted_count(a) == lifted_count(b)).skip(1) {
            let lift = |scratch: &mut Scratch, layer, row, own| self.lift(scratch, verdict, &news, (layer, row, own));
            let more = self.each_row(news.len()..news.len() + stage.len(), &lift);
            news.extend(more);
        }
        news
    }

    /// Marks the columns from which `way` leads to news.
    fn follow_back(&self, (layer, own): (usize, Cells), way: &Way, news: &Batch, marks: &mut Marks) {
        let (edge, layers) = (self.graph.edge(own, way), &self.graph.layers);
        let news = &news[way.layer][edge.row];
        if !news.is_empty() {
            edge.backwards(&self.graph.layout.grid).mark(
                &layers[way.layer].columns,
                news,
                &layers[layer].columns,
                marks,
            );
        }
    }

    /// Moves from `list` to `found` the columns for which `way` is good or, under the other verdict, not yet bad.
    fn sift(
        &self,
        (layer, own): (usize, Cells),
        way: &Way,
        verdict: Verdict,
        list: &mut Vec<u32>,
        found: &mut Vec<u32>,
    ) {
        if !list.is_empty() {
            let (edge, layers) = (self.graph.edge(own, way), &self.graph.layers);
            let wanted = (self.known[way.layer][verdict as usize].row(edge.row), verdict == Verdict::Good);
            edge.forwards(&self.graph.layout.grid).sift(
                &layers[layer].columns,
                list,
                &layers[way.layer].columns,
                wanted,
                found,
            );
        }
    }

    fn lift(
        &self,
        scratch: &mut Scratch,
        verdict: Verdict,
        news: &Batch,
        (place, row, own): (usize, usize, Cells),
    ) -> News {
        let (Scratch { marks, list, found, .. }, graph) = (scratch, &self.graph);
        let (layer, known) = (&graph.layers[place], self.known[place][verdict as usize].row(row));
        let [own_lifted, rivals_lifted] = layer.lifted;
        if own_lifted > 0 {
            graph.relocations(place, own, 0).for_each(|way| self.follow_back((place, own), &way, news, marks));
        }
        if rivals_lifted > 0 {
            let before = graph.layer(layer.slice, [own_lifted, rivals_lifted - 1]);
            graph.layers[before].columns.mark_with_a_piece_lifted(&news[before][row], &layer.columns, marks);
        }
        // A jump cannot take every way from a mixed node, so any change among them may matter to it.
        marks.drain_into(Some(known).filter(|_| !layer.is_mixed()), list);
        let touched = layer.is_mixed().then(|| News::of(list));
        if verdict == Verdict::Bad && !list.is_empty() {
            for way in graph.relocations(place, own, usize::from(own_lifted == 0)) {
                found.clear();
                self.sift((place, own), &way, verdict, list, found);
            }
        }
        known.add(list);
        touched.unwrap_or_else(|| News::of(list))
    }

    /// The positions that `news` has won for the mover if it is good, or lost if it is bad.
    pub fn decide(&self, verdict: Verdict, news: &Batch) -> Batch {
        self.each_row(self.slices(), &|Scratch { marks, doubts, list, found, ways, .. }, slice, row, own| {
            let (decided, from) = (self.decided[slice].row(row), (slice, own));
            let is_sure = |way: &Way| verdict == Verdict::Good && !self.graph.layers[way.layer].is_mixed();
            self.graph.turns(slice, own, ways);
            ways.iter().for_each(|way| self.follow_back(from, way, news, if is_sure(way) { marks } else { doubts }));
            marks.drain_into(Some(decided), found);
            decided.add(found);
            doubts.drain_into(Some(decided), list);
            for way in ways.iter().filter(|way| !is_sure(way)) {
                let before = found.len();
                self.sift(from, way, verdict, list, found);
                if self.graph.layers[way.layer].is_mixed() && found.len() > before {
                    let mut unsure = found.split_off(before);
                    self.graph.endings(*way).for_each(|ending| self.sift(from, &ending, verdict, &mut unsure, found));
                    list.append(&mut unsure);
                }
            }
            let settled = if verdict == Verdict::Good { found } else { list };
            settled.sort();
            decided.add(settled);
            News::of(settled)
        })
    }
}
