//! Retrograde analysis: from the full centres back, a turn at a time, until nothing more is decided.

mod bits;
mod checkpoint;
mod columns;
mod graph;
mod needs;
mod results;
mod retrograde;
mod stages;

use std::path::{Path, PathBuf};
use std::{fmt, fs};

use super::file::{Header, is_table};
use super::index::Index;
use super::slices::Slices;
use super::{Scope, TableError};
use crate::free_memory;
use crate::output::{AtomicFile, Kind};
use crate::rules::Variant;
use checkpoint::Checkpoint;
use needs::Needs;
pub use stages::Progress;

/// Finds the value of every position of a two-player Haneto variant. The module's page has an example.
pub struct Solver {
    variant: Variant,
    scope: Scope,
    slices: Slices,
    needs: Needs,
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("variant", &self.variant.name()).finish_non_exhaustive()
    }
}

impl Solver {
    /// What [`run`](Self::run) may replace.
    pub const OUTPUT: Kind = Kind { name: "a Nebuta table", recognises: is_table };

    /// Only reckons what the work needs, which takes no time however large it is.
    pub fn new(variant: &Variant, scope: Scope) -> Result<Self, TableError> {
        let slices = Slices::of(variant, scope)?;
        Ok(Self { variant: variant.clone(), scope, needs: Needs::of(&slices), slices })
    }

    /// About how many positions there are after symmetry.
    pub fn entries(&self) -> u64 {
        self.slices.entries() as u64
    }

    /// About how many bytes of memory it needs.
    pub fn memory(&self) -> u64 {
        self.needs.memory as u64
    }

    /// About how many bytes of disk it needs, nearly all for the checkpoint.
    pub fn disk(&self) -> u64 {
        self.needs.disk as u64
    }

    /// Where the work for a table at `out` is kept until it is done.
    pub fn checkpoint(out: &Path) -> PathBuf {
        let mut name = out.as_os_str().to_owned();
        name.push(".checkpoint");
        name.into()
    }

    /// Solves on all cores and writes the table to `out`, which replaces a table but no other file.
    /// A run that was ended in any way goes on from its checkpoint.
    pub fn run(&self, out: &Path, report: &mut dyn FnMut(Progress)) -> Result<(), TableError> {
        let (needed, free) = (self.memory() >> 20, free_memory::mebibytes());
        // Rows are numbered in 28 bits, and no machine has the memory for more.
        if let Some(free) = free.or(Some(1 << 20)).filter(|&free| free < needed) {
            return Err(TableError::Memory(needed, free));
        }
        let table = AtomicFile::open(out, &Self::OUTPUT)?;
        let checkpoint_path = Self::checkpoint(table.path().ok_or(TableError::NoTable)?);
        let header = Header { variant: self.variant.clone(), scope: self.scope, tallies: Vec::new() };
        let index = Index::new(&self.slices);
        let mut checkpoint = Checkpoint::open(&checkpoint_path, &header, &index)?;
        stages::solve(&index, &mut checkpoint, &|| TableError::Memory(needed, free.unwrap_or(0)), report)?;
        table.write(|file| results::write(&index, &checkpoint, header, file))?;
        drop(checkpoint);
        Ok(fs::remove_file(checkpoint_path)?)
    }
}
