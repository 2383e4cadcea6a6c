//! Games from PGN and to it. Their annotations cross as JSON.

use std::io::BufReader;
use std::path::PathBuf;

use nebuta::formats::{self, PgnError};
use nebuta::protocol::annotations;
use pyo3::prelude::*;

use crate::error::refusal;
use crate::lines::File;
use crate::state::State;
use crate::variant::known;

#[pyclass(module = "nebuta._native")]
pub struct PgnReader(formats::PgnReader<BufReader<File>>);

#[pymethods]
impl PgnReader {
    #[new]
    fn new(file: Py<PyAny>, variant: &str, path: Option<PathBuf>) -> PyResult<Self> {
        let variants = known(path)?;
        let default = variants.get(variant).map_err(refusal)?.clone();
        Ok(Self(formats::PgnReader::new(BufReader::new(File(file)), variants).with_default_variant(default)))
    }

    /// The next game at the end of its main line, with its annotations.
    fn read(&mut self) -> PyResult<Option<(State, String)>> {
        let tree = match self.0.next() {
            None => return Ok(None),
            Some(Err(PgnError::Unreadable(error))) => return Err(error.into()),
            Some(tree) => tree.map_err(refusal)?,
        };
        Ok(Some((State(tree.end().map_err(refusal)?), annotations::of(&tree).to_string())))
    }
}

#[pyfunction]
pub fn branch(line: &str, turn: &str) -> PyResult<String> {
    Ok(annotations::branch(line, turn).map_err(refusal)?.to_string())
}

#[pyfunction]
pub fn write_pgn(game: &State, annotations: &str) -> PyResult<String> {
    annotations::write_pgn(&game.0, annotations).map_err(refusal)
}
