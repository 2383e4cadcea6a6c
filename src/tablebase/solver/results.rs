//! Makes the table of a finished checkpoint.

use std::fs::File;
use std::io;

use super::checkpoint::{Checkpoint, value_numbered};
use crate::rules::notation::write_fen;
use crate::tablebase::file::{self, Header};
use crate::tablebase::index::Index;
use crate::tablebase::keys::Keys;
use crate::tablebase::losses::pack;
use crate::tablebase::{Tally, Value};

fn tally(index: &Index<'_>, checkpoint: &Checkpoint<'_>, value: Value) -> Tally {
    let slices = index.slices;
    let records = (0..slices.list.len()).filter_map(|slice| Some((slice, checkpoint.records.get(&(slice, value))?)));
    let examples = records.clone().filter_map(|(slice, record)| Some((record.example?, slice)));
    let example =
        examples.min().map(|((_, placement), slice)| write_fen(&slices.game, &slices.position(slice, placement, 0)));
    Tally { value, positions: records.map(|(_, record)| record.positions).sum(), example }
}

/// The draws, then each other value that occurs.
fn tallies(index: &Index<'_>, checkpoint: &Checkpoint<'_>) -> Vec<Tally> {
    let longest = checkpoint.records.keys().filter_map(|(_, value)| value.turns()).max().unwrap_or(0);
    let decided = (0..2 * longest + 2).map(|number| tally(index, checkpoint, value_numbered(number)));
    let mut tallies: Vec<_> = decided.filter(|tally| tally.positions > 0).collect();
    let mut draws = 0;
    for (slice, shape) in index.shapes.iter().enumerate() {
        draws += (0..shape.orbits.rows.len()).map(|row| index.weight(slice, row) * shape.columns as u64).sum::<u64>();
    }
    draws -= tallies.iter().map(|tally| tally.positions).sum::<u64>();
    tallies.insert(0, Tally { value: Value::Draw, positions: draws, example: None });
    tallies
}

/// Those in which the game is over are left out, since the rules tell them.
fn packed_losses(
    index: &Index<'_>,
    checkpoint: &Checkpoint<'_>,
    slice: usize,
    tallies: &[Tally],
) -> io::Result<Vec<u8>> {
    let (grid, mut losses) = (&index.slices.grid, Vec::new());
    let keys = Keys::new(grid, &index.slices.list[slice], 0);
    for tally in tallies {
        let Value::Loss(turns @ 1..) = tally.value else { continue };
        for (row, list) in checkpoint.read(slice, tally.value)?.iter().enumerate() {
            list.for_each(|column| losses.push((keys.of_placement(grid, index.placement(slice, row, column)), turns)));
        }
    }
    Ok(pack(losses))
}

pub(super) fn write(index: &Index<'_>, checkpoint: &Checkpoint<'_>, header: Header, mut file: &File) -> io::Result<()> {
    let header = Header { tallies: tallies(index, checkpoint), ..header };
    let mut packed = (0..index.shapes.len()).map(|slice| packed_losses(index, checkpoint, slice, &header.tallies));
    file::write(&mut file, &header, &mut packed)
}
