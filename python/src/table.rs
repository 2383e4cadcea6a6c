//! A table of exact values.

use std::path::PathBuf;

use nebuta::tables::{self, Value};
use pyo3::prelude::*;

use crate::error::bad_file;
use crate::state::State;

type ValueFields = (&'static str, Option<u32>);

#[pyclass(frozen, module = "nebuta._native")]
pub struct Table {
    pub table: tables::Table,
    path: PathBuf,
}

fn fields(value: Value) -> ValueFields {
    (value.word(), value.turns())
}

#[pymethods]
impl Table {
    #[new]
    #[pyo3(signature = (path))]
    fn new(py: Python<'_>, path: Option<PathBuf>) -> PyResult<Self> {
        let table = py.detach(|| path.as_deref().map_or_else(tables::Table::built_in, tables::Table::open));
        let path = path.unwrap_or_else(|| "the built-in table".into());
        Ok(Self { table: table.map_err(|error| bad_file(&path, error))?, path })
    }

    fn value(&self, state: &State) -> PyResult<Option<ValueFields>> {
        Ok(self.table.value(&state.0).map_err(|error| bad_file(&self.path, error))?.map(fields))
    }

    fn action_values(&self, state: &State) -> PyResult<Vec<(String, ValueFields)>> {
        let values = self.table.action_values(&state.0).map_err(|error| bad_file(&self.path, error))?;
        Ok(values.into_iter().map(|(action, value)| (action.to_string(), fields(value))).collect())
    }
}
