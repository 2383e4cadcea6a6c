//! A table of exact values.

use std::path::{Path, PathBuf};

use nebuta::protocol::ErrorCode;
use nebuta::tables::{self, TableError, Value};
use pyo3::prelude::*;

use crate::error::refusal_of;
use crate::state::State;

type Words = (&'static str, Option<u32>);

#[pyclass(frozen, module = "nebuta._native")]
pub struct Table {
    table: tables::Table,
    path: PathBuf,
}

fn words(value: Value) -> Words {
    (value.word(), value.turns())
}

fn refusal(path: &Path, error: TableError) -> PyErr {
    refusal_of(ErrorCode::BadOption, format!("{}: {error}", path.display()))
}

#[pymethods]
impl Table {
    #[new]
    fn new(path: PathBuf) -> PyResult<Self> {
        Ok(Self { table: tables::Table::open(&path).map_err(|error| refusal(&path, error))?, path })
    }

    fn value(&self, state: &State) -> PyResult<Option<Words>> {
        Ok(self.table.value(&state.0).map_err(|error| refusal(&self.path, error))?.map(words))
    }

    fn action_values(&self, state: &State) -> PyResult<Vec<(String, Words)>> {
        let values = self.table.action_values(&state.0).map_err(|error| refusal(&self.path, error))?;
        Ok(values.into_iter().map(|(action, value)| (action.to_string(), words(value))).collect())
    }
}
