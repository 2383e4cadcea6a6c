//! Retrograde analysis: from the full centres back, a turn at a time, until nothing more is decided.

mod bits;
mod checkpoint;
mod columns;
mod graph;
mod passes;
mod retrograde;

use std::fs;
use std::path::{Path, PathBuf};

use super::file::{Header, is_table};
use super::grid::Grid;
use super::index::Index;
use super::material::Material;
use super::subsets::binomial;
use super::table::solvable;
use super::{Scope, TableError};
use crate::free_memory;
use crate::output::{AtomicFile, Kind};
use crate::rules::{Haneto, Variant};
use checkpoint::Checkpoint;
use graph::{Graph, liftings};
use passes::Passes;
pub use passes::Progress;
use retrograde::Retrograde;

/// Beside its bits, each node needs at most about so many bytes for the frontier of the busiest turn.
const FRONTIER_BYTES: f64 = 0.5;
/// Of lists and indices.
const BYTES_PER_ROW: f64 = 200.0;
const MIN_BYTES: f64 = 16e6;
/// One in the table, and up to two in the checkpoint.
const DISK_BYTES_PER_ENTRY: f64 = 3.02;

/// Finds the value of every position of a two-player Haneto variant. The module's page has an example.
#[derive(Debug)]
pub struct Solver {
    variant: Variant,
    game: Haneto,
    scope: Scope,
    entries: f64,
    memory: f64,
}

impl Solver {
    /// What [`run`](Self::run) may replace.
    pub const OUTPUT: Kind = Kind { name: "a Nebuta table", recognises: is_table };

    /// Only reckons what the work needs, which takes no time however large it is.
    pub fn new(variant: &Variant, scope: Scope) -> Result<Self, TableError> {
        let (game, definition) = (solvable(variant)?, variant.definition());
        let (grid, mut entries, mut memory) = (Grid::new(definition), 0.0, MIN_BYTES);
        for material in Material::all(scope, definition, &grid) {
            let symmetries = f64::from(material.group(&grid).count_ones());
            entries += material.placements(&grid, [0; 2]) / symmetries;
            for lifted in (0..=definition.longest_jump()).flat_map(|count| liftings(&material, count)) {
                let (bits, rows) =
                    (if lifted == [0; 2] { 3.0 } else { 2.0 }, binomial(grid.size(), material.pieces[0] - lifted[0]));
                memory += (material.placements(&grid, lifted) * (bits / 8.0 + FRONTIER_BYTES)
                    + rows as f64 * BYTES_PER_ROW)
                    / symmetries;
            }
        }
        Ok(Self { variant: variant.clone(), game, scope, entries, memory })
    }

    /// About how many positions there are after symmetry.
    pub fn entries(&self) -> u64 {
        self.entries as u64
    }

    /// About how many bytes of memory it needs at most.
    pub fn memory(&self) -> u64 {
        self.memory as u64
    }

    /// About how many bytes of disk it needs at most, for the table and the checkpoint together.
    pub fn disk(&self) -> u64 {
        (self.entries * DISK_BYTES_PER_ENTRY + MIN_BYTES) as u64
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
        let checkpoint = Checkpoint::open(&checkpoint_path, &header)?;
        let index = Index::new(self.game.clone(), self.scope);
        let mut passes = Passes::new(&index, checkpoint);
        let retrograde = Retrograde::new(Graph::new(&index)).ok_or(TableError::Memory(needed, free.unwrap_or(0)))?;
        passes.find_all(retrograde, report)?;
        table.write(|file| passes.write(header, file))?;
        Ok(fs::remove_file(checkpoint_path)?)
    }
}
