//! Refusals and interruptions as Python exceptions.

use std::fmt::Display;
use std::path::Path;
use std::time::Duration;

use nebuta::protocol::{ErrorCode, Failure};
use pyo3::PyErr;

pyo3::import_exception!(nebuta._error, Error);

/// How long Ctrl-C may go unnoticed.
pub const PATIENCE: Duration = Duration::from_millis(20);

pub fn refusal(error: impl Into<Failure>) -> PyErr {
    let Failure { code, message, refusal, .. } = error.into();
    Error::new_err((code.to_string(), message, refusal.map(|refusal| refusal.cause())))
}

pub fn refusal_of(code: ErrorCode, message: impl Display) -> PyErr {
    Error::new_err((code.to_string(), message.to_string()))
}

pub fn bad_file(path: &Path, error: impl Display) -> PyErr {
    refusal_of(ErrorCode::BadOption, format!("{}: {error}", path.display()))
}
