//! Why a table cannot be made or used.

use thiserror::Error;

use super::Value;
use crate::rules::Misfit;

/// Why a table cannot be made or used.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum TableError {
    /// The file cannot be read or written.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// The table or its checkpoint cannot be written.
    #[error(transparent)]
    Output(#[from] crate::output::OutputError),
    /// The variant of this name is not two-player Haneto.
    #[error("only Haneto for two players can be solved, and '{0}' is not that")]
    Unsolvable(String),
    /// Solving needs so many MiB of memory, and only so many are free.
    #[error("solving needs {0} MiB of memory, and {1} MiB are free")]
    Memory(u64, u64),
    /// The checkpoint at this path is another solve's.
    #[error("'{0}' belongs to another solve; let that end, or remove the file")]
    OtherSolve(String),
    /// The file is something else.
    #[error("it is no Nebuta table")]
    NoTable,
    /// The file has this version of the format.
    #[error("it has format {0}, which this release does not read")]
    Version(u32),
    /// The file was changed or cut short.
    #[error("it is damaged or cut short")]
    Damaged,
    /// The host could not give the built-in table, for this reason.
    #[error("the built-in table cannot be loaded: {0}")]
    Unavailable(String),
    /// The table was made for another variant's rules.
    #[error("{0}")]
    OtherRules(Misfit),
    /// A value does not follow from those of the legal turns.
    #[error("it has {stored} for '{fen}', but the legal turns give {derived}")]
    #[non_exhaustive]
    Wrong {
        /// The position.
        fen: String,
        /// Its value in the table.
        stored: Value,
        /// The best value of its turns.
        derived: Value,
    },
}
