//! The checkpoint: a file that gains each batch of positions as it is decided. Later steps read them back from it.
//!
//! It begins as the table will. A record is a mark, its slice and its value, then each row's length and gaps, and then
//! a checksum, all in this machine's byte order. What a killed run has left unfinished at the end is cut off.
//!
//! A record of format 1 begins with its rows. It has those of every slice, for the next value in order.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::Path;

use super::bits::ColumnList;
use super::retrograde::Batch;
use crate::output::{AppendFile, Kind, OutputError};
use crate::rules::mix;
use crate::tablebase::checked::take;
use crate::tablebase::file::{Header, MAGIC};
use crate::tablebase::index::Index;
use crate::tablebase::slices::Placement;
use crate::tablebase::{TableError, Value};

const CHECKPOINT: Kind = Kind {
    name: "a solve's checkpoint",
    recognises: |start| start.iter().zip(MAGIC).all(|(found, mark)| found == mark),
};
/// No row is so long.
const MARK: [u8; 4] = [u8::MAX; 4];

/// Values are numbered in the order in which they are found: loss 0, win 0, loss 1, and so on.
pub(super) fn value_numbered(number: u32) -> Value {
    if number.is_multiple_of(2) { Value::Loss(number / 2) } else { Value::Win(number / 2) }
}

fn number_of(value: Value) -> u32 {
    2 * value.turns().unwrap_or(0) + u32::from(value > Value::Draw)
}

/// What is kept in memory of the positions that have one value in one slice.
pub(super) struct Record {
    /// Where its rows begin in the file.
    offset: u64,
    pub positions: u64,
    /// One at random, since the first rows all look alike. The number says which slice's to take.
    pub example: Option<(u64, Placement)>,
}

impl Record {
    fn new(index: &Index<'_>, (slice, value): (usize, Value), batch: &Batch, offset: u64) -> Self {
        let positions = batch.iter().enumerate().map(|(row, list)| index.weight(slice, row) * list.count()).sum();
        let salt = mix(u64::from(number_of(value)) << 32 | slice as u64);
        let rows = (0..batch.len()).filter(|&row| !batch[row].is_empty());
        let example = rows.map(|row| (mix(salt ^ row as u64), row)).min().and_then(|(order, row)| {
            let columns = batch[row].columns();
            let column = columns.get(salt.checked_rem(columns.len() as u64)? as usize)?;
            Some((order, index.placement(slice, row, *column as usize)))
        });
        Self { offset, positions, example }
    }
}

pub(super) struct Checkpoint<'a> {
    index: &'a Index<'a>,
    output: AppendFile,
    /// The same, for reading.
    file: File,
    /// Where the last whole record ends.
    end: u64,
    pub records: HashMap<(usize, Value), Record>,
}

fn add_to_checksum(hasher: &mut crc32fast::Hasher, batch: &Batch) {
    for ColumnList(gaps) in batch {
        hasher.update(&gaps.len().to_ne_bytes());
        hasher.update(bytemuck::cast_slice(gaps));
    }
}

impl<'a> Checkpoint<'a> {
    /// Refuses a file that is in use, or that is another solve's.
    pub fn open(path: &Path, header: &Header, index: &'a Index<'a>) -> Result<Self, TableError> {
        let output = AppendFile::exclusive(path, &CHECKPOINT)?;
        let (mut file, heading) = (output.file().ok_or(TableError::NoTable)?.try_clone()?, header.to_bytes());
        let is_ours = |(found, ..): (Header, _, _)| found == *header;
        if !Header::read(&mut file).is_ok_and(is_ours) {
            let mut found = Vec::new();
            file.rewind().and_then(|()| (&file).take(heading.len() as u64).read_to_end(&mut found))?;
            let other_solve = || TableError::OtherSolve(path.display().to_string());
            output.add(heading.strip_prefix(&found[..]).ok_or_else(other_solve)?)?;
            file.seek(SeekFrom::Start(heading.len() as u64))?;
        }
        let (end, mut source) = (file.stream_position()?, BufReader::with_capacity(1 << 16, file.try_clone()?));
        let mut checkpoint = Self { index, output, file, end, records: HashMap::new() };
        for place in 0.. {
            if checkpoint.take_record(&mut source, place).is_none() {
                break;
            }
        }
        Ok(checkpoint)
    }

    fn take_rows(&self, source: &mut dyn Read, slice: usize) -> io::Result<Batch> {
        let shape = &self.index.shapes[slice];
        let row = |_| {
            let mut gaps = vec![0; (u32::from_ne_bytes(take(source)?) as usize).min(shape.columns)];
            source.read_exact(bytemuck::cast_slice_mut(&mut gaps)).map(|()| ColumnList(gaps.into()))
        };
        shape.orbits.rows.iter().map(row).collect()
    }

    /// Takes in the record at this `place` in the file, if it is whole.
    fn take_record(&mut self, source: &mut BufReader<File>, place: u32) -> Option<()> {
        let (mut hasher, mut slices, mut number) = (crc32fast::Hasher::new(), 0..self.index.shapes.len(), place);
        // Seeking empties the buffer, so that filling it reads from the start of the record.
        source.seek(SeekFrom::Start(self.end)).ok()?;
        if source.fill_buf().ok()?.starts_with(&MARK) {
            let label: [u8; 12] = take(source).ok()?;
            let [_, slice, value]: [u32; 3] = bytemuck::cast(label);
            hasher.update(&label);
            (slices, number) = (slices.find(|&known| known == slice as usize).map(|slice| slice..slice + 1)?, value);
        }
        let mut batches = Vec::new();
        for slice in slices {
            let (offset, batch) = (source.stream_position().ok()?, self.take_rows(source, slice).ok()?);
            add_to_checksum(&mut hasher, &batch);
            batches.push(((slice, value_numbered(number)), batch, offset));
        }
        take(source).ok().filter(|&checksum| checksum == hasher.finalize().to_ne_bytes())?;
        self.end = source.stream_position().ok()?;
        for (label, batch, offset) in batches {
            self.records.insert(label, Record::new(self.index, label, &batch, offset));
        }
        Some(())
    }

    /// The positions of `slice` that have `value`. There are none if it has no record.
    pub fn read(&self, slice: usize, value: Value) -> io::Result<Batch> {
        let Some(record) = self.records.get(&(slice, value)) else { return Ok(self.no_positions(slice)) };
        let mut source = BufReader::with_capacity(1 << 16, &self.file);
        source.seek(SeekFrom::Start(record.offset))?;
        self.take_rows(&mut source, slice)
    }

    pub fn no_positions(&self, slice: usize) -> Batch {
        self.index.shapes[slice].orbits.rows.iter().map(|_| ColumnList::default()).collect()
    }

    pub fn append(&mut self, slice: usize, value: Value, batch: &Batch) -> Result<(), OutputError> {
        let label = [MARK, (slice as u32).to_ne_bytes(), number_of(value).to_ne_bytes()].concat();
        let (mut hasher, offset) = (crc32fast::Hasher::new(), self.end + label.len() as u64);
        hasher.update(&label);
        add_to_checksum(&mut hasher, batch);
        self.output.keep(self.end)?;
        self.end = self.output.add_by(|file| {
            let mut writer = BufWriter::with_capacity(1 << 16, file);
            writer.write_all(&label)?;
            for ColumnList(gaps) in batch {
                writer.write_all(&(gaps.len() as u32).to_ne_bytes())?;
                writer.write_all(bytemuck::cast_slice(gaps))?;
            }
            writer.write_all(&hasher.finalize().to_ne_bytes())?;
            writer.stream_position()
        })?;
        self.records.insert((slice, value), Record::new(self.index, (slice, value), batch, offset));
        Ok(())
    }
}
