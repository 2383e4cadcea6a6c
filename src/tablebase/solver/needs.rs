//! Estimates the memory and the disk that a solve needs, before it takes any.

use super::graph::liftings;
use super::retrograde::Verdict;
use super::stages::halves;
use crate::rules::{Game, Rules};
use crate::tablebase::slices::Slices;
use crate::tablebase::subsets::binomial;

const SAMPLE: u32 = 400;
/// What a position takes in a list.
const LIST_BYTES: f64 = 2.0;
/// For each position that is won in one turn, so many nodes may be in the frontier, and so many decided in all.
const FRONTIER_PER_QUICK_WIN: f64 = 1.5;
const DECIDED_PER_QUICK_WIN: f64 = 3.0;
/// Of lists and indices.
const BYTES_PER_ROW: f64 = 200.0;
const MIN_BYTES: f64 = 16e6;

/// In bytes.
pub(super) struct Needs {
    pub memory: f64,
    pub disk: f64,
}

/// The part of a slice's positions that are over or are won in one turn, rounded up. These are the most of all that
/// one step decides.
fn quick_wins(slices: &Slices, slice: usize) -> f64 {
    let (game, mut rng) = (&slices.game, fastrand::Rng::with_seed(1));
    let positions = (0..SAMPLE).map(|_| slices.position(slice, slices.random_placement(slice, 0, &mut rng), 0));
    let count = positions.filter(|position| game.winner(position).is_some() || game.winning_turn(position).is_some());
    (count.count() + 2) as f64 / f64::from(SAMPLE)
}

/// The bytes that one half of a stage keeps, the nodes of its graph, and those of its largest layer.
fn size_of_half(slices: &Slices, (slice, verdict): (usize, Verdict)) -> [f64; 3] {
    let ends = slices.after_a_turn(slice).into_iter().map(|end| (end, [0; 2]));
    let (mut bytes, mut nodes, mut largest) = (slices.placements(slice, [0; 2]) / 8.0, 0.0, 0.0_f64);
    for (slice, lifted) in ends.chain(liftings(slices, slice).map(|lifted| (slice, lifted))) {
        let (members, count) = (&slices.list[slice], slices.placements(slice, lifted));
        let rows = binomial(slices.grid.size(), members.material.pieces[0] - lifted[0])
            / u64::from(members.group.count_ones());
        let has_bits = verdict == Verdict::Loss || lifted != [0; 2];
        bytes += if has_bits { count / 8.0 } else { 0.0 } + rows as f64 * BYTES_PER_ROW;
        (nodes, largest) = (nodes + count, largest.max(count));
    }
    [bytes, nodes, largest]
}

impl Needs {
    pub fn of(slices: &Slices) -> Self {
        let (mut memory, mut disk) = (0.0_f64, 0.0);
        for winner in 0..slices.list.len() {
            let share = quick_wins(slices, winner);
            let [losses, wins] = halves(slices, winner).map(|half| size_of_half(slices, half));
            let frontier = losses[1].max(wins[1]) * (FRONTIER_PER_QUICK_WIN * share).min(1.0) * LIST_BYTES;
            memory = memory.max(losses[0] + wins[0] + losses[2].max(wins[2]) / 8.0 + frontier);
            disk += slices.placements(winner, [0; 2]) * (DECIDED_PER_QUICK_WIN * share).min(1.5) * LIST_BYTES;
        }
        Self { memory: memory + MIN_BYTES, disk: disk + MIN_BYTES }
    }
}
