//! The passes of a solve, and their batches: the losses in 0 turns, the wins in 0, the losses in 1, and so on.

use std::fs::File;
use std::io;

use super::checkpoint::Checkpoint;
use super::retrograde::{Batch, Retrograde, Verdict};
use crate::rules::mix;
use crate::rules::notation::write_fen;
use crate::tablebase::file::{Header, Writer};
use crate::tablebase::index::{Index, Slice};
use crate::tablebase::{TableError, Tally, Value};

/// How far a solve has come.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// Every position that ends within so many turns is known, and is in the checkpoint.
    pub turns: u32,
    /// The positions that end in just so many.
    pub positions: u64,
    /// The part of all positions that is decided so far.
    pub decided: f64,
    /// Whether these come from the checkpoint of an earlier run.
    pub is_restored: bool,
}

pub(super) struct Passes<'a> {
    index: &'a Index,
    checkpoint: Checkpoint,
    /// One for each batch in the checkpoint.
    tallies: Vec<Tally>,
}

impl<'a> Passes<'a> {
    pub fn new(index: &'a Index, checkpoint: Checkpoint) -> Self {
        Self { index, checkpoint, tallies: Vec::new() }
    }

    /// The number of positions that the rows stand for, if each has so many columns.
    fn count(&self, columns: &dyn Fn(usize, usize) -> u64) -> u64 {
        let of_slice = |(place, slice): (usize, &Slice)| -> u64 {
            (0..slice.orbits.rows.len()).map(|row| slice.weight(row) * columns(place, row)).sum()
        };
        self.index.slices.iter().enumerate().map(of_slice).sum()
    }

    fn undecided(&self) -> [u64; 2] {
        let all = self.count(&|slice, _| self.index.slices[slice].columns.count as u64);
        [all - self.tallies.iter().map(|tally| tally.positions).sum::<u64>(), all]
    }

    fn tally(&mut self, batch: &Batch) {
        let (number, index) = (self.tallies.len() as u32, self.index);
        let value = if number % 2 == 0 { Value::Loss(number / 2) } else { Value::Win(number / 2) };
        let rows = batch.iter().zip(&index.slices).flat_map(|(rows, slice)| {
            (0..).zip(rows).map(|(row, frontier)| (slice.first_entry + row * slice.columns.count as u64, frontier))
        });
        // At random, since the first rows all look alike.
        let chosen =
            rows.filter(|(_, frontier)| !frontier.is_empty()).min_by_key(|(first, _)| mix(first ^ mix(number.into())));
        let example = chosen.map(|(first, frontier)| {
            let columns = frontier.columns();
            let column = columns[mix(number.into()) as usize % columns.len()];
            write_fen(&index.game, &index.position(first + u64::from(column), 0))
        });
        self.tallies.push(Tally { value, positions: self.count(&|slice, row| batch[slice][row].count()), example });
    }

    /// Whether the last turn has decided anything.
    fn report(&self, is_restored: bool, report: &mut dyn FnMut(Progress)) -> bool {
        let (positions, [left, all]) =
            (self.tallies.iter().rev().take(2).map(|tally| tally.positions).sum(), self.undecided());
        let (turns, decided) = (self.tallies.len() as u32 / 2 - 1, 1.0 - left as f64 / all.max(1) as f64);
        report(Progress { turns, positions, decided, is_restored });
        positions > 0
    }

    /// Brings `retrograde` to where the checkpoint ends, and returns the losses and wins that are still to be followed.
    fn restore(&mut self, retrograde: &Retrograde<'_>) -> Result<Option<[Batch; 2]>, TableError> {
        let mut last = None;
        while let Some(losses) = self.checkpoint.read(self.tallies.len(), self.index)
            && let Some(wins) = self.checkpoint.read(self.tallies.len() + 1, self.index)
        {
            self.tally(&losses);
            self.tally(&wins);
            last = Some([losses, wins]);
        }
        self.checkpoint.keep(self.tallies.len());
        for (first, verdict) in [(0, Verdict::Win), (1, Verdict::Loss)] {
            for number in (first..self.tallies.len().saturating_sub(2)).step_by(2) {
                let batch = self.checkpoint.read(number, self.index).ok_or(TableError::Damaged)?;
                retrograde.restore(&batch);
                retrograde.arrive(&batch);
                retrograde.propagate(verdict);
            }
        }
        last.iter().flatten().for_each(|batch| retrograde.restore(batch));
        Ok(last)
    }

    pub fn find_all(&mut self, retrograde: Retrograde<'_>, report: &mut dyn FnMut(Progress)) -> Result<(), TableError> {
        let mut last = self.restore(&retrograde)?;
        let mut goes_on = last.is_none() || self.report(true, report);
        let step = |batch: Batch, verdict| {
            retrograde.arrive(&batch);
            drop(batch);
            retrograde.decide(verdict, &retrograde.propagate(verdict))
        };
        while goes_on {
            let next = match last {
                Some([losses, wins]) => [step(wins, Verdict::Loss), step(losses, Verdict::Win)],
                None => [retrograde.terminal_positions(1), retrograde.terminal_positions(0)],
            };
            for batch in &next {
                self.checkpoint.append(batch)?;
                self.tally(batch);
            }
            (last, goes_on) = (Some(next), self.report(false, report));
        }
        Ok(())
    }

    /// Merges the batches, row by row, into the table.
    pub fn write(self, mut header: Header, file: &File) -> io::Result<()> {
        header.tallies.push(Tally { value: Value::Draw, positions: self.undecided()[0], example: None });
        let mut batches = Vec::new();
        for (number, tally) in self.tallies.iter().enumerate().filter(|(_, tally)| tally.positions > 0) {
            header.tallies.push(tally.clone());
            batches.push(self.checkpoint.rows(number));
        }
        let (mut writer, width, mut entries) = (Writer::new(file, &header)?, header.width(), Vec::new());
        for slice in &self.index.slices {
            for _ in &slice.orbits.rows {
                entries.clear();
                entries.resize(slice.columns.count * width, 0);
                for ([low, high], rows) in (1..=u16::MAX).map(u16::to_le_bytes).zip(&mut batches) {
                    rows.next(slice.columns.count)?.for_each(|column| {
                        entries[column * width + width - 1] = high;
                        entries[column * width] = low;
                    });
                }
                writer.write(&entries)?;
            }
        }
        writer.finish()
    }
}
