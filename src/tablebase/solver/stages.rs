//! The order of a solve.
//!
//! A *stage* finds the wins of one slice, and the losses of the same slice with the other player to move. These depend
//! only on each other and on the slices after a drop. So the stages go from the most pieces to the fewest, and only
//! one is in memory at a time.

use super::bits::BitRows;
use super::checkpoint::Checkpoint;
use super::graph::Graph;
use super::retrograde::{Retrograde, Verdict};
use crate::tablebase::index::Index;
use crate::tablebase::slices::Slices;
use crate::tablebase::{TableError, Value};

/// How far a solve has come.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The stage that is at work, from 1. Each has the positions with certain captains in hand and one winner.
    pub stage: usize,
    /// How many there are.
    pub stages: usize,
    /// Every position of this stage that ends within so many turns is known, and is in the checkpoint.
    pub turns: u32,
    /// Those that end in just so many.
    pub positions: u64,
    /// Whether these come from the checkpoint of an earlier run.
    pub is_restored: bool,
}

/// The slice of the stage's loser and that of its winner, each with its verdict.
pub(super) fn halves(slices: &Slices, winner: usize) -> [(usize, Verdict); 2] {
    [(slices.swapped(winner).0, Verdict::Loss), (winner, Verdict::Win)]
}

struct Stage<'s, 'a> {
    index: &'a Index<'a>,
    checkpoint: &'s mut Checkpoint<'a>,
    halves: [(usize, Verdict); 2],
}

impl Stage<'_, '_> {
    fn positions(&self, slice: usize, value: Value) -> Option<u64> {
        self.checkpoint.records.get(&(slice, value)).map(|record| record.positions)
    }

    /// Whether a turn from a half's slice can lead to its verdict, with a number of turns left that `is_length` takes.
    fn has_source(&self, (slice, verdict): (usize, Verdict), is_length: &dyn Fn(u32) -> bool) -> bool {
        let slices = self.index.slices;
        let sources: Vec<_> = slices.after_a_turn(slice).into_iter().map(|end| slices.swapped(end).0).collect();
        self.checkpoint.records.iter().any(|(&(slice, value), record)| {
            let has_length =
                value.turns().is_some_and(|turns| is_length(turns) && value == verdict.opposite().value(turns));
            record.positions > 0 && has_length && sources.contains(&slice)
        })
    }

    /// How many positions end in just so many turns, if the checkpoint has them all.
    fn known_positions(&self, turns: u32) -> Option<u64> {
        self.halves.iter().map(|&(slice, verdict)| self.positions(slice, verdict.value(turns))).sum()
    }

    fn ends_with(&self, turns: u32) -> bool {
        !self.halves.iter().any(|&half| self.has_source(half, &|length| length >= turns))
    }

    /// Finds the positions of one half that end in so many turns, or takes them from the checkpoint.
    fn step(
        &mut self,
        half: usize,
        retrograde: &Retrograde<'_>,
        turns: u32,
        arrived: &mut BitRows,
    ) -> Result<(), TableError> {
        let (slice, verdict) = self.halves[half];
        let (value, checkpoint) = (verdict.value(turns), &*self.checkpoint);
        let is_known = self.positions(slice, value).is_some();
        let found = match turns.checked_sub(1) {
            None => retrograde.terminal_positions(),
            Some(left) if self.has_source((slice, verdict), &|length| length == left) => {
                let frontier =
                    retrograde.propagate(&|slice| checkpoint.read(slice, verdict.opposite().value(left)), arrived)?;
                if is_known {
                    retrograde.restore(&checkpoint.read(slice, value)?);
                    return Ok(());
                }
                retrograde.decide(&frontier)
            }
            Some(_) => checkpoint.no_positions(slice),
        };
        if !is_known {
            self.checkpoint.append(slice, value, &found)?;
        }
        Ok(())
    }

    fn solve(
        &mut self,
        no_memory: &dyn Fn() -> TableError,
        report: &mut dyn FnMut(u32, u64, bool),
    ) -> Result<(), TableError> {
        let known: Vec<_> = (0..).map_while(|turns| Some((turns, self.known_positions(turns)?))).collect();
        known.last().into_iter().for_each(|&(turns, positions)| report(turns, positions, true));
        if known.iter().any(|&(turns, _)| self.ends_with(turns)) {
            return Ok(());
        }
        let index = self.index;
        let [Some(losses), Some(wins)] =
            self.halves.map(|(slice, verdict)| Retrograde::new(Graph::new(index, slice), verdict))
        else {
            return Err(no_memory());
        };
        let ends = self.halves.iter().flat_map(|&(slice, _)| index.slices.after_a_turn(slice));
        let sizes = ends.map(|end| (index.shapes[end].orbits.rows.len(), index.shapes[end].columns));
        let (rows, columns) = sizes.max_by_key(|&(rows, columns)| rows * columns.div_ceil(64)).unwrap_or_default();
        let mut arrived = BitRows::new(rows, columns).ok_or_else(no_memory)?;
        for turns in 0.. {
            self.step(0, &losses, turns, &mut arrived)?;
            self.step(1, &wins, turns, &mut arrived)?;
            if turns as usize >= known.len() {
                report(turns, self.known_positions(turns).unwrap_or(0), false);
            }
            if self.ends_with(turns) {
                break;
            }
        }
        Ok(())
    }
}

/// Brings every position that is won or lost into `checkpoint`.
pub(super) fn solve<'a>(
    index: &'a Index<'a>,
    checkpoint: &mut Checkpoint<'a>,
    no_memory: &dyn Fn() -> TableError,
    report: &mut dyn FnMut(Progress),
) -> Result<(), TableError> {
    let (slices, stages) = (&index.slices.list, index.slices.list.len());
    let with_pieces =
        |count| (0..stages).filter(move |&slice| slices[slice].material.pieces.iter().sum::<usize>() == count);
    for (stage, winner) in (1..).zip((0..=index.slices.grid.size()).rev().flat_map(with_pieces)) {
        let halves = halves(index.slices, winner);
        let mut report =
            |turns, positions, is_restored| report(Progress { stage, stages, turns, positions, is_restored });
        Stage { index, checkpoint, halves }.solve(no_memory, &mut report)?;
    }
    Ok(())
}
