//! Reads the losses out of a table of format 1, which has a value for every entry.

use std::io::Read;

use super::checked::{checksum, take};
use super::index::Index;
use super::keys::Keys;
use super::losses::pack;
use super::slices::Slices;
use super::{Tally, Value};

/// The bytes of entries under one checksum.
const BLOCK: usize = 256;

/// The packed losses of each slice, or `None` if the file is damaged.
pub(super) fn read_losses(
    body: &mut dyn Read,
    tallies: &[Tally],
    of_header: u32,
    slices: &Slices,
) -> Option<Vec<Vec<u8>>> {
    let (index, grid) = (Index::new(slices), &slices.grid);
    let keys: Vec<_> = slices.list.iter().map(|slice| Keys::new(grid, slice, 0)).collect();
    let mut losses = vec![Vec::new(); keys.len()];
    // An entry is a place among the tallies, of which the first is the draws'.
    let width = if tallies.len() <= 256 { 1 } else { 2 };
    for (number, first_entry) in (0_u64..).zip((0..index.entries).step_by(BLOCK / width)) {
        let block = take::<BLOCK>(body).ok()?;
        take(body).ok().filter(|&found| found == checksum(of_header, number, &block))?;
        if block == [0; BLOCK] {
            continue;
        }
        for (entry, code) in (first_entry..index.entries).zip(block.chunks(width)) {
            let code = code.iter().rev().fold(0, |code, &byte| code << 8 | usize::from(byte));
            if let Value::Loss(turns @ 1..) = tallies.get(code)?.value {
                let (slice, placement) = index.locate(entry);
                losses[slice].push((keys[slice].of_placement(grid, placement), turns));
            }
        }
    }
    Some(losses.into_iter().map(pack).collect())
}
