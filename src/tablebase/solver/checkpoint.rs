//! The checkpoint: a file that gains each batch of positions as it is decided.
//!
//! It begins as the table will. A batch is each row's length and gaps, and then their checksum, in
//! this machine's byte order. What a killed run has left unfinished at the end is cut off.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, Write};
use std::path::Path;

use super::bits::ColumnList;
use super::retrograde::Batch;
use crate::output::{AppendFile, Kind, OutputError};
use crate::tablebase::TableError;
use crate::tablebase::file::{At, Header, MAGIC, take};
use crate::tablebase::index::{Index, Slice};

const CHECKPOINT: Kind = Kind {
    name: "a solve's checkpoint",
    recognises: |start| start.iter().zip(MAGIC).all(|(found, mark)| found == mark),
};

pub(super) struct Checkpoint {
    output: AppendFile,
    /// The same, for reading.
    file: File,
    /// Where each whole batch begins, and where the last ends.
    bounds: Vec<u64>,
}

/// Reads one batch row by row.
pub(super) struct Rows<'a>(BufReader<At<'a>>);

impl Rows<'_> {
    pub fn next(&mut self, columns: usize) -> io::Result<ColumnList> {
        let length = u32::from_ne_bytes(take(&mut self.0)?) as usize;
        let mut gaps = vec![0; length.min(columns)];
        self.0.read_exact(bytemuck::cast_slice_mut(&mut gaps)).map(|()| ColumnList(gaps.into()))
    }
}

fn checksum(batch: &Batch) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new();
    for ColumnList(gaps) in batch.iter().flatten() {
        hasher.update(&gaps.len().to_ne_bytes());
        hasher.update(bytemuck::cast_slice(gaps));
    }
    hasher.finalize().to_ne_bytes()
}

impl Checkpoint {
    /// Refuses a file that is in use, or that has another header.
    pub fn open(path: &Path, header: &Header) -> Result<Self, TableError> {
        let output = AppendFile::exclusive(path, &CHECKPOINT)?;
        let (file, heading) = (output.file().ok_or(TableError::NoTable)?.try_clone()?, header.to_bytes());
        let start = match Header::read(&file) {
            Ok((found, blocks)) if found == *header => blocks.offset(0),
            _ => {
                let mut found = Vec::new();
                At(&file, 0).take(heading.len() as u64).read_to_end(&mut found)?;
                let other_solve = || TableError::OtherSolve(path.display().to_string());
                output.add(heading.strip_prefix(&found[..]).ok_or_else(other_solve)?)?;
                heading.len() as u64
            }
        };
        Ok(Self { output, file, bounds: vec![start] })
    }

    fn end(&self) -> u64 {
        self.bounds[self.bounds.len() - 1]
    }

    pub fn rows(&self, batch: usize) -> Rows<'_> {
        Rows(BufReader::with_capacity(1 << 16, At(&self.file, self.bounds[batch])))
    }

    /// The batch of this number, if it is whole. Those before it must have been read or written.
    pub fn read(&mut self, number: usize, index: &Index) -> Option<Batch> {
        let mut rows = self.rows(number);
        let mut of_slice =
            |slice: &Slice| slice.orbits.rows.iter().map(|_| rows.next(slice.columns.count).ok()).collect();
        let batch = index.slices.iter().map(&mut of_slice).collect::<Option<Batch>>()?;
        take(&mut rows.0).ok().filter(|&sum| sum == checksum(&batch))?;
        let end = rows.0.get_ref().1 - rows.0.buffer().len() as u64;
        self.bounds.extend((number + 1 == self.bounds.len()).then_some(end));
        Some(batch)
    }

    /// Forgets all but the first `batches`.
    pub fn keep(&mut self, batches: usize) {
        self.bounds.truncate(batches + 1);
    }

    pub fn append(&mut self, batch: &Batch) -> Result<(), OutputError> {
        self.output.keep(self.end())?;
        let end = self.output.add_by(|file| {
            let mut writer = BufWriter::with_capacity(1 << 20, file);
            for ColumnList(gaps) in batch.iter().flatten() {
                writer.write_all(&(gaps.len() as u32).to_ne_bytes())?;
                writer.write_all(bytemuck::cast_slice(gaps))?;
            }
            writer.write_all(&checksum(batch))?;
            writer.stream_position()
        })?;
        self.bounds.push(end);
        Ok(())
    }
}
