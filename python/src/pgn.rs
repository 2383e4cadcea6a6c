//! Games from PGN and to it. The annotated turns cross as JSON, in the form that the protocol has.

use std::io::BufReader;
use std::path::PathBuf;

use nebuta::formats::{self, GameTree, PgnError};
use nebuta::protocol::ErrorCode;
use pyo3::prelude::*;

use crate::error::{refusal, refusal_of};
use crate::lines::File;
use crate::state::State;
use crate::variant::known;

type TagList = Vec<(String, String)>;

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

    /// The next game at the end of its main line, with its tags, its first comment and its annotated turns.
    fn read(&mut self) -> PyResult<Option<(State, TagList, String, String)>> {
        let tree = match self.0.next() {
            None => return Ok(None),
            Some(Err(PgnError::Unreadable(error))) => return Err(error.into()),
            Some(tree) => tree.map_err(refusal)?,
        };
        let mut tags: TagList = tree.tags.iter().map(|(name, value)| (name.into(), value.into())).collect();
        tags.extend(tree.result.iter().map(|points| ("Result".into(), points.to_string())));
        let turns = serde_json::json!(tree.turns).to_string();
        Ok(Some((State(tree.end().map_err(refusal)?), tags, tree.comment, turns)))
    }
}

/// Without a tag `Result`, the result is that of the rules.
#[pyfunction]
pub fn write_pgn(game: &State, tags: TagList, comment: String, turns: &str) -> PyResult<String> {
    let mut tree = GameTree::from(&game.0);
    tree.comment = comment;
    tree.turns = serde_json::from_str(turns)
        .map_err(|error| refusal_of(ErrorCode::BadGame, format!("the annotated turns have a mistake: {error}")))?;
    tags.iter().for_each(|(name, value)| tree.tags.set(name, value));
    if let Some(points) = tree.tags.remove("Result").filter(|points| points != "*") {
        tree.result = Some(points.parse().map_err(refusal)?);
    }
    tree.to_pgn().map_err(refusal)
}
