//! Variants by name, from a file or from text.

use std::path::PathBuf;

use nebuta::protocol::{Board, Notice};
use nebuta::rules::{self, Variants};
use pyo3::prelude::*;

use crate::error::{refusal, warn};

#[pyclass(frozen, eq, module = "nebuta._native")]
#[derive(PartialEq)]
pub struct Variant(pub rules::Variant);

pub fn known(path: Option<PathBuf>) -> PyResult<Variants> {
    let mut variants = Variants::built_in().clone();
    path.map_or(Ok(()), |path| variants.load_file(&path)).map_err(refusal)?;
    Ok(variants)
}

#[pymethods]
impl Variant {
    #[staticmethod]
    fn names(py: Python<'_>, path: Option<PathBuf>) -> PyResult<Vec<String>> {
        let variants = known(path)?;
        warn(py, Notice::of_variants(&variants, Variants::built_in()), 2)?;
        Ok(variants.iter().map(|variant| variant.name().into()).collect())
    }

    #[staticmethod]
    fn named(py: Python<'_>, name: &str, path: Option<PathBuf>) -> PyResult<Self> {
        let variant = known(path)?.get(name).map_err(refusal)?.clone();
        warn(py, Notice::unwinnable(&variant), 2)?;
        Ok(Self(variant))
    }

    #[staticmethod]
    fn defined(name: &str, definition: &str) -> PyResult<Self> {
        rules::Variant::stored(name, definition).map(Self).map_err(refusal)
    }

    #[getter]
    fn name(&self) -> &str {
        self.0.name()
    }

    #[getter]
    fn definition(&self) -> String {
        self.0.to_toml()
    }

    #[getter]
    fn board_json(&self) -> String {
        serde_json::json!(Board::of(&self.0)).to_string()
    }
}
