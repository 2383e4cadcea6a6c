//! The table of `haneto` that comes with the engine.

use once_cell::sync::OnceCell;

use super::{Table, TableError};
use crate::rules::{Misfit, Variant, Variants};

#[cfg(not(target_family = "wasm"))]
fn load() -> Result<Table, TableError> {
    Table::from_bytes(include_bytes!("haneto.table"))
}

/// A page should not download it for the other variants.
#[cfg(target_family = "wasm")]
fn load() -> Result<Table, TableError> {
    Table::from_bytes(&crate::host::tablebase().map_err(TableError::Unavailable)?)
}

impl Table {
    /// The table of every position of `haneto`. It is opened at the first call, which in WebAssembly asks the
    /// [`Host`](crate::host::Host) for it, and so can fail.
    pub fn built_in() -> Result<Self, TableError> {
        static TABLE: OnceCell<Table> = OnceCell::new();
        TABLE.get_or_try_init(load).cloned()
    }

    /// The built-in table, if it is for the rules of `variant`. Else it stays unopened.
    pub(crate) fn built_in_for(variant: &Variant) -> Result<Option<Self>, TableError> {
        Misfit::between(Variants::built_in().first(), variant).is_none().then(Self::built_in).transpose()
    }
}
